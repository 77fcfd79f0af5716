import numpy as np
import pandas as pd
import pytest
from replies import assert_refused
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression

from forecasting_course.lessons.lesson15 import exercises as ex

pytestmark = pytest.mark.extra_pass


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.training_rows_only, lambda y, n: (y - y[:n].mean()) / y.std(), "the spread still sees"),
        (ex.training_rows_only, lambda y, n: (y[:n] - y[:n].mean()) / y[:n].std(), "Expected"),
        (ex.cost_in_bikes, 20, "Square each z"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.training_rows_only, lambda y, n: (y - y.head(n).mean()) / np.std(y.to_numpy()[:n])),
        (ex.cost_in_bikes, 2 * 200 * 2 * 0.1),
    ],
)
def test_other_right_methods_pass(exercise, answer):
    assert exercise.check(answer).passed


def level_and_z(model):
    table = pd.concat([ex.lab.history(), ex.lab.future()])
    level = table["sales"].rolling(56).mean().shift(28)
    z = np.sqrt(table["sales"] / level).dropna()
    X = pd.get_dummies(table.index.day_name()).set_index(table.index).join(table["holiday"])
    return level.tail(28), model.fit(X.loc[z.index], z).predict(X.tail(28))


@pytest.mark.parametrize("model", [LinearRegression(), HistGradientBoostingRegressor(max_iter=30)])
def test_other_models_of_the_ratio_pass_the_lab_once_it_is_undone(model):
    level, z = level_and_z(model)
    reply = ex.lab.check(level * z**2)
    assert reply.passed, reply.text
    assert_refused(ex.lab.check(z), "undo the ratio")
