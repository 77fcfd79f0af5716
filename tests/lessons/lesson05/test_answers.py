"""Lesson 05's checks accept other right answers, and name the typical slips."""

import numpy as np
import pandas as pd
import pytest
from prophet import Prophet
from replies import assert_refused

from forecasting_course.lessons.lesson05 import exercises as ex


def windows(dates, events, offsets):
    return [dates.isin(events + pd.Timedelta(days=offset)) for offset in offsets]


def on_dates(freq):
    def forecast_months(table, months):
        dates = pd.date_range(table["ds"].max(), periods=months + 1, freq=freq)[1:]
        return pd.DataFrame({"ds": dates, "yhat": 1.0})

    return forecast_months


def bakery_forecast(country, include_history=False, **settings):
    history = ex.lab.history()
    model = Prophet(uncertainty_samples=0, **settings)
    if country:
        model.add_country_holidays(country_name=country)
    model.fit(pd.DataFrame({"ds": history.index, "y": history.to_numpy()}))
    return model.predict(model.make_future_dataframe(28, include_history=include_history))["yhat"]


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.forecast_months, on_dates("MS")),
        (ex.usable_events, lambda listed, origin: listed.query("known_by <= @origin")[::-1]),
        (ex.event_column, lambda d, e, n: np.any(windows(d, e, range(n + 1)), axis=0)),
    ],
)
def test_another_right_answer_passes(exercise, answer):
    reply = exercise.check(answer)
    assert reply.passed, reply.text


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.weekly_pairs, 7, "two weights"),
        (ex.forecast_months, on_dates("ME"), "from 1961-01-31"),
        (ex.forecast_months, lambda table, months: table["y"], "Return the table"),
        (ex.usable_events, lambda listed, origin: listed, "nobody knew"),
        (ex.usable_events, lambda listed, origin: listed[listed["ds"] <= origin], "was known"),
        (ex.usable_events, lambda listed, origin: listed["known_by"] <= origin, "rows themselves"),
        (ex.event_column, lambda d, e, n: np.sum(windows(d, e, range(n + 1)), axis=0), "overlap"),
        (ex.event_column, lambda d, e, n: np.any(windows(d, e, range(n)), axis=0), "short"),
    ],
)
def test_a_slip_is_named(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    "settings",
    [{"seasonality_mode": "multiplicative"}, {"changepoint_prior_scale": 0.01, "yearly_seasonality": 4}],
)
def test_the_lab_passes_other_models_with_german_holidays(settings):
    reply = ex.lab.check(bakery_forecast("DE", **settings))
    assert reply.passed, reply.text


@pytest.mark.parametrize("country", [None, "US"])
def test_the_lab_needs_german_holidays(country):
    assert_refused(ex.lab.check(bakery_forecast(country)), "add_country_holidays")


def test_the_lab_refuses_a_forecast_that_includes_the_history():
    assert_refused(ex.lab.check(bakery_forecast("DE", include_history=True)), "the 28 steps from 2019-04-03")
