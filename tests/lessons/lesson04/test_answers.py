import numpy as np
import pytest
from replies import assert_refused
from statsmodels.tsa.arima.model import ARIMA

from forecasting_course.lessons.lesson04 import exercises as ex


def report_the_validation_score(candidates, task):
    scores = {name: task.score(task.backtest(forecaster)) for name, forecaster in candidates.items()}
    return min(scores.items(), key=lambda item: item[1])


def ar2(step):
    def forecast(before, now, phi1, phi2, horizon):
        values = [before, now]
        for _ in range(horizon):
            values.append(step(values, phi1, phi2))
        return values[2:]

    return forecast


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.undo_differences, lambda last, changes: changes.cumsum(), "total changes"),
        (ex.undo_differences, lambda last, changes: np.cumsum([last, *changes]), "only the new values"),
        (ex.ar2_forecast, ar2(lambda v, a, b: a * v[-2] + b * v[-1]), "newest value"),
        (ex.ar2_forecast, ar2(lambda v, a, b: a * v[1] + b * v[0]), "first one again"),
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
    ("order", "seasonal_order", "passes"),
    [((0, 1, 1), (0, 1, 0, 7), True), ((1, 0, 0), (1, 0, 0, 7), True), ((2, 0, 1), (0, 0, 0, 0), False)],
)
def test_a_rescue_needs_the_season(order, seasonal_order, passes):
    fit = ARIMA(np.log(ex.rail_history()), order=order, seasonal_order=seasonal_order).fit()
    assert ex.rescue.check(np.exp(fit.forecast(14))).passed == passes


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("order", "there", "back", "passes"),
    [
        ((3, 0, 0), np.log, np.exp, True),
        ((1, 0, 1), np.log, np.exp, True),
        ((2, 0, 0), np.positive, np.positive, True),
        ((1, 0, 0), np.log, np.exp, False),
        ((2, 0, 0), np.log, np.positive, False),
    ],
    ids=["three lags", "an MA term", "without logs", "one lag", "left on logs"],
)
def test_the_lab_passes_sound_models_only(order, there, back, passes):
    fit = ARIMA(there(ex.lab.history()), order=order).fit(cov_type="none")
    reply = ex.lab.check(lambda history, horizon: back(fit.apply(there(history[-60:])).forecast(horizon)))
    assert reply.passed == passes, reply.text
