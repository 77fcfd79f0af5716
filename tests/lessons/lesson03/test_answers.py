import numpy as np
import pandas as pd
import pytest
from replies import assert_refused
from statsmodels.tsa.exponential_smoothing.ets import ETSModel

from forecasting_course.lessons.lesson03 import exercises as ex
from helpers import mae, models


def levels(y, alpha):
    return pd.Series(y).ewm(alpha=alpha, adjust=False).mean()


def todays_band(misses, gamma, m, d_start):
    d = [d_start] * 7
    for miss in misses:
        d.append(gamma * miss + (1 - gamma) * d[-7])
    return m * np.array(d[7:])


def counting_from(first_slope, first_term):
    return lambda level, slope, terms, horizon: [
        level + (step + first_slope) * slope + terms[(step + first_term) % len(terms)]
        for step in range(horizon)
    ]


def ets(**form):
    return ETSModel(ex.lab.history(), **form).fit(disp=False).forecast(12)


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.two_updates, 110, "once more"),
        (ex.two_updates, 0.8 * 70 + 0.2 * (0.8 * 150 + 0.2 * 100), "old level gets 0.8"),
        (ex.two_updates, 0.2 * 70 + 0.8 * 100, "starts from the new level"),
        (ex.fitted_values, levels, "already seen"),
        (ex.fitted_values, lambda y, alpha: np.roll(levels(y, alpha), 1), "leaks"),
        (ex.fitted_values, lambda y, alpha: levels(y, alpha).shift().fillna(y.mean()), "leaks"),
        (ex.fitted_values, lambda y, alpha: y[:-1], "one fitted value per step"),
        (ex.fitted_values, lambda y, alpha: levels(y, 1 - alpha).shift(), "Expected"),
        (ex.look_ahead, counting_from(0, 0), "needs the slope once"),
        (ex.look_ahead, counting_from(1, 1), "terms[0]"),
        (ex.half_widths, todays_band, "today's error"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.fitted_values, lambda y, alpha: levels(y, alpha).shift()),
        (ex.fitted_values, lambda y, alpha: [y[0], *levels(y, alpha)[:-1]]),
        (ex.look_ahead, counting_from(1, 0)),
    ],
)
def test_other_right_methods_pass(exercise, answer):
    reply = exercise.check(answer)
    assert reply.passed, reply.text


@pytest.mark.parametrize(("kind", "damped"), [("add", False), ("mul", True)])
def test_the_lab_accepts_other_models_with_a_trend_and_a_season(kind, damped):
    reply = ex.lab.check(
        ets(error=kind, trend="add", damped_trend=damped, seasonal=kind, seasonal_periods=12)
    )
    assert reply.passed, reply.text


@pytest.mark.parametrize("years_back", range(1, 7))
def test_the_labs_solution_wins_on_earlier_years_too(years_back):
    series = ex.lab.history()
    history, actual = series.iloc[: -12 * years_back], series.iloc[-12 * years_back :].head(12)
    assert mae(actual, ex.lab.worked(history)) < 0.75 * mae(actual, models.seasonal_naive(history, 12))


def test_the_lab_refuses_a_missing_trend():
    assert_refused(ex.lab.check(ets(error="mul", seasonal="mul", seasonal_periods=12)), "Try a trend")


def test_the_lab_accepts_holt_winters_on_logs():
    reply = ex.lab.check(models.on_log_scale(models.holt_winters)(ex.lab.history(), 12))
    assert reply.passed, reply.text


@pytest.mark.parametrize("form", [{}, {"trend": "add"}, {"seasonal": "add", "seasonal_periods": 7}])
def test_the_lab_refuses_a_missing_or_wrong_season(form):
    assert_refused(ex.lab.check(ets(**form)), "seasonal_periods=12")
