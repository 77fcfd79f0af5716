import numpy as np
import pandas as pd
import pytest
from replies import assert_refused
from sklearn.linear_model import LinearRegression

import helpers
from forecasting_course.lessons.lesson07 import exercises as ex

pytestmark = pytest.mark.extra_pass


def circle(period):
    return lambda hours: np.column_stack(
        [np.sin(2 * np.pi * hours / period), np.cos(2 * np.pi * hours / period)]
    )


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.window_shape, (100, 10, 3), "never a target"),
        (ex.window_shape, (91, 10, 3), "no row after it"),
        (ex.window_shape, (90, 30), "three numbers"),
        (ex.undo_scaling, lambda z, mean, std: z * std + mean, "One step is left"),
        (ex.undo_scaling, lambda z, mean, std: z**2 * std + mean, "undone last"),
        (ex.swapped_gates, lambda c, f, i, g: i * c + f * g, "throws the old state away"),
        (ex.swapped_gates, lambda c, f, i, g: f * c + (1 - f) * g, "GRU"),
        (ex.swapped_gates, lambda c, f, i, g: (1 - f) * c + i * g, "share that is kept"),
        (ex.count_weights, 51_800, "one block"),
        (ex.count_weights, 155_400, "candidate"),
        (ex.count_weights, 206_400, "biases"),
        (ex.count_weights, 47_200, "Add U"),
        (ex.count_weights, 207_401, "Dense"),
        (ex.clock_face, circle(23), "same point"),
        (ex.clock_face, circle(12), "once a day"),
        (ex.clock_face, circle(2 * np.pi), "equally far"),
        (ex.clock_face, np.sin, "2 columns"),
        (ex.lucky_seed, lambda errors: errors.mean().idxmin(), "test month"),
        (ex.lucky_seed, lambda errors: errors[:"2012-12-01"].mean().idxmin(), "test month"),
        (ex.lucky_seed, lambda errors: 0, "lowest mean error in November"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.window_shape, [90, 10, 3]),
        (ex.undo_scaling, lambda z, mean, std: np.square(mean + std * z)),
        (ex.swapped_gates, lambda c, f, i, g: np.add(g * i, c * f)),
        (
            ex.clock_face,
            lambda h: pd.DataFrame({"x": np.cos(np.radians(15 * h)), "y": np.sin(np.radians(15 * h))}),
        ),
        (ex.lucky_seed, lambda errors: np.argmin(errors.to_numpy()[:30].sum(axis=0))),
    ],
)
def test_other_right_methods_pass(exercise, answer):
    assert exercise.check(answer).passed


def test_a_gru_on_the_logs_passes_the_lab():
    code = ex.lab.code.replace("LSTM(32)", "GRU(16)").replace("epochs=20", "epochs=5")
    names = {"history": np.log(ex.lab.history()), "helpers": helpers}
    exec(code, names)
    reply = ex.lab.check(np.exp(names["forecast"]))
    assert reply.passed, reply.text


def test_a_linear_model_passes_the_lab_but_not_from_a_stale_window_or_unscaled():
    history = ex.lab.history().to_numpy()
    model = LinearRegression().fit(*helpers.make_windows(history, 28, 14))
    forecast, stale = model.predict([history[-28:], history[-31:-3]])
    assert ex.lab.check(forecast).passed
    assert_refused(ex.lab.check(stale), "wrong days")
    assert_refused(ex.lab.check((forecast - history.mean()) / history.std()), "undo the scaling")
