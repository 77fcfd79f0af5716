"""Lesson 05's checks accept other right answers, and name the typical slips."""

import pandas as pd
import pytest
from prophet import Prophet
from replies import assert_refused

from forecasting_course.lessons.lesson05 import exercises as ex


def on_dates(freq):
    def forecast_months(table, months):
        dates = pd.date_range(table["ds"].max(), periods=months + 1, freq=freq)[1:]
        return pd.DataFrame({"ds": dates, "yhat": 1.0})

    return forecast_months


def prophet(country=None, last=10_000, include_history=False, **settings):
    def forecast(history, horizon):
        model = Prophet(uncertainty_samples=0, **settings)
        if country:
            model.add_country_holidays(country_name=country)
        model.fit(pd.DataFrame({"ds": history.index, "y": history}).tail(last))
        return model.predict(model.make_future_dataframe(horizon, include_history=include_history))["yhat"]

    return forecast


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.forecast_months, on_dates("MS")),
        (ex.usable_events, lambda listed, origin: listed.query("known_by <= @origin")[::-1]),
        (ex.neighbour_column, lambda dates, events, n: (dates - pd.Timedelta(days=n)).isin(events)),
        (ex.lab, prophet("DE")),
        (ex.lab, prophet("DE", last=730, seasonality_mode="multiplicative")),
        (ex.lab, prophet("DE", changepoint_prior_scale=0.01)),
    ],
)
def test_another_right_answer_passes(exercise, answer):
    reply = exercise.check(answer)
    assert reply.passed, reply.text


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.neighbour_column, lambda dates, events, n: dates.isin(events), "the event itself"),
        (ex.forecast_months, on_dates("ME"), "from 1961-01-31"),
        (ex.forecast_months, lambda table, months: table["y"], "Return the table"),
        (ex.usable_events, lambda listed, origin: listed, "nobody knew"),
        (ex.usable_events, lambda listed, origin: listed[listed["ds"] <= origin], "was known"),
        (ex.usable_events, lambda listed, origin: listed["known_by"] <= origin, "rows themselves"),
        (ex.lab, prophet(seasonality_mode="multiplicative"), "German spring"),
        (ex.lab, prophet("US"), "German spring"),
        (ex.lab, prophet("DE", include_history=True), "the 28 steps from 2019-02-06"),
    ],
)
def test_a_slip_is_named(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    ("settings", "passes"),
    [
        ({"last": 170}, True),
        ({"changepoint_range": 1, "seasonality_mode": "multiplicative"}, True),
        ({"last": 730}, False),
    ],
)
def test_a_rescue_must_deal_with_the_fall(settings, passes):
    reply = ex.rescue.check(prophet(**settings)(ex.rail_history(), 28))
    assert reply.passed == passes, reply.text


def test_the_lab_has_the_marks_that_the_lesson_states():
    reply = ex.lab.check(prophet()).text
    assert "seasons) 73." in reply and "To pass, reach 60." in reply
