import numpy as np
import pytest
from replies import assert_refused
from statsmodels.tsa.arima.model import ARIMA

from forecasting_course.lessons.lesson04 import exercises as ex


def report_the_validation_score(candidates, task):
    scores = {name: task.score(task.backtest(forecaster)) for name, forecaster in candidates.items()}
    return min(scores.items(), key=lambda item: item[1])


def arima(history, order, seasonal_order=(0, 0, 0, 0), steps=24):
    return ARIMA(history, order=order, seasonal_order=seasonal_order).fit().forecast(steps)


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.undo_differences, lambda last, changes: last + changes, "the value before it"),
        (ex.undo_differences, lambda last, changes: changes.cumsum(), "total changes"),
        (ex.undo_differences, lambda last, changes: np.cumsum([last, *changes]), "only the new values"),
        (ex.ar1_forecast, lambda y, mean, phi, h: y * phi ** np.arange(1, h + 1), "zero"),
        (ex.ar1_forecast, lambda y, mean, phi, h: mean + (y - mean) * phi ** np.arange(h), "tomorrow"),
        (ex.name_the_process, (2, 0), "PACF"),
        (ex.name_the_process, (0, 1), "Count the bars"),
        (ex.pick, report_the_validation_score, "test split"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


def test_other_right_answers_pass():
    assert ex.name_the_process.check([0, 2]).passed
    assert ex.undo_differences.check(lambda last, changes: list(np.cumsum([last, *changes]))[1:]).passed


@pytest.mark.filterwarnings("ignore")  # a learner's model need not converge neatly
@pytest.mark.parametrize(
    "method",
    [
        lambda history: arima(history, (1, 1, 0), (1, 1, 0, 12)),
        lambda history: np.exp(arima(np.log(history), (0, 1, 1), (0, 1, 1, 12))),
    ],
    ids=["AR terms", "on logs"],
)
def test_the_lab_passes_other_right_models(method):
    reply = ex.lab.check(method(ex.lab.history()))
    assert reply.passed, reply.text


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("method", "advice"),
    [
        (lambda history: arima(history, (1, 1, 1)), "12-month season"),
        (lambda history: arima(np.log(history), (0, 1, 0), (0, 1, 0, 12)), "np.exp"),
        (lambda history: arima(history, (0, 1, 0), (0, 1, 0, 12), steps=12), "24 steps"),
    ],
    ids=["no season", "left on logs", "one year"],
)
def test_the_lab_refuses_typical_slips(method, advice):
    assert_refused(ex.lab.check(method(ex.lab.history())), advice)
