import numpy as np
import pandas as pd
import pytest
from replies import assert_refused

from forecasting_course.lessons.lesson11 import exercises as ex
from tools.lessons import run_cells

S = [[1, 1, 1], [1, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
FORECASTERS = {
    "seasonal naive": lambda y: y[-7],
    "mean of 28 days": np.mean,
    "median of 28 days": np.median,
    "exp of the mean log": lambda y: np.exp(np.log(y).mean()),
}


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.summing_matrix, np.transpose(S), "transposed"),
        (ex.summing_matrix, S[:3], "series too"),
        (ex.which_add_up, dict.fromkeys(FORECASTERS, True), "median"),
        (ex.which_add_up, dict.fromkeys(FORECASTERS, False), "seasonal naive"),
        (ex.negative_shop, lambda S, bottom: np.maximum(S @ bottom, 0), "still counts"),
        (ex.negative_shop, lambda S, bottom: S @ bottom, "a shop is negative"),
        (ex.negative_shop, lambda S, bottom: S @ np.abs(bottom), "its sign"),
        (ex.three_series, {"total": 90, "A": 45, "B": 30}, "add up"),
        (ex.three_series, {"total": 60, "A": 40, "B": 20}, "bottom-up"),
        (ex.three_series, {"total": 80, "A": 50, "B": 30}, "equally"),
        (ex.three_series, {"total": 90, "A": 60, "B": 30}, "top-down"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


def test_other_right_methods_pass():
    a, b = np.random.default_rng(0).exponential(size=(2, 28))
    tried_out = {name: np.isclose(f(a + b), f(a) + f(b)) for name, f in FORECASTERS.items()}
    small, sd = np.array([[1, 1], [1, 0], [0, 1]]), np.sqrt([3, 1, 2])
    regression = small @ np.linalg.lstsq(small / sd[:, None], [90, 40, 20] / sd)[0]

    assert ex.summing_matrix.check(pd.DataFrame(S, dtype=bool)).passed
    assert ex.which_add_up.check(tried_out).passed
    assert ex.negative_shop.check(lambda S, bottom: list(S[:, bottom > 0] @ bottom[bottom > 0])).passed
    assert ex.three_series.check(dict(zip(["total", "A", "B"], regression, strict=True))).passed


def test_the_lab_takes_sound_repairs_and_refuses_slips():
    lesson, base, errors, matrix = run_cells(11), ex.base_forecasts(), ex.past_errors(), ex.LAB_MATRIX

    def check(G, S=matrix):
        return ex.lab.check(lesson.reconcile(base, S, G))

    assert errors.index[-1] < base.index[0]
    bottom_up, top_down = np.eye(14)[3:], np.zeros((11, 14))
    top_down[:, 0] = base.iloc[:, 3:].sum() / base.iloc[:, 3:].sum().sum()
    assert check(bottom_up).passed
    assert check(lesson.mint(matrix, np.diag(errors.var()))).passed
    assert check(lesson.mint(matrix, errors.cov().to_numpy() + np.eye(14))).passed
    assert_refused(check(top_down), "To pass")
    assert_refused(check(lesson.mint(matrix, np.eye(14))), "To pass")
    assert_refused(check(lesson.mint(matrix, np.diag(1 / errors.var()))), "To pass")
    assert_refused(check(bottom_up, matrix[[0, 2, 1, *range(3, 14)]]), "'north' is not the sum")
    assert_refused(ex.lab.check(base), "not the sum")
    assert_refused(ex.lab.check(base.iloc[:, 3:]), "shape")
    assert_refused(ex.lab.check(ex._sales_and_forecasts()[0].loc[base.index]), "too close")
