"""Lesson 03's checks accept other right answers, and name the typical slips."""

import numpy as np
import pytest
from replies import assert_refused
from statsmodels.tsa.exponential_smoothing.ets import ETSModel

from forecasting_course.lessons.lesson03 import exercises as ex
from helpers import models


def todays_band(misses, gamma, m, d_start):
    d = [d_start] * 7
    for miss in misses:
        d.append(gamma * miss + (1 - gamma) * d[-7])
    return m * np.array(d[7:])


def ets(logs=True, **changes):
    form = {"trend": "add", "damped_trend": True, "seasonal": "add", "seasonal_periods": 4} | changes

    def forecast(history, horizon):
        model = ETSModel(np.log(history) if logs else history, initialization_method="heuristic", **form)
        values = model.fit(disp=False).forecast(horizon)
        return np.exp(values) if logs else values

    return forecast


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.next_july, 254.2, "twelve times"),
        (ex.next_july, 276, "slope learns"),
        (ex.next_july, 272.4, "term learns"),
        (ex.next_july, 232.4, "Add July's term"),
        (ex.bad_year, lambda futures: futures.sum().quantile(0.2), "200 fall below"),
        (ex.bad_year, lambda futures: futures.quantile(0.1), "one number"),
        (ex.half_widths, todays_band, "today's error"),
        (ex.lab, ets(logs=False), "grow with the sales"),
        (ex.lab, ets(seasonal=None), "How long is the season"),
        (ex.lab, ets(seasonal_periods=12), "How long is the season"),
        (ex.lab, lambda history, horizon: np.log(ets()(history, horizon)), "too low"),
    ],
)
def test_a_slip_is_named(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.bad_year, lambda futures: sorted(futures.sum())[100]),
        (ex.lab, ets(damped_trend=False)),
        (ex.lab, ets(trend=None, damped_trend=False)),
        (ex.lab, ets(logs=False, error="mul", seasonal="mul")),
        (ex.lab, models.on_log_scale(models.holt_winters)),
    ],
)
def test_another_right_answer_passes(exercise, answer):
    reply = exercise.check(answer)
    assert reply.passed, reply.text


@pytest.mark.parametrize(
    ("changes", "passes"),
    [({}, True), ({"logs": False, "damped_trend": False}, True), ({"seasonal": None}, False)],
)
def test_a_rescue_needs_the_yearly_season(changes, passes):
    months = ex.births_history().resample("MS").sum()
    reply = ex.rescue.check(ets(seasonal_periods=12, **changes)(months, 12))
    assert reply.passed == passes, reply.text
