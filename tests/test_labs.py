"""How a lab takes an answer and scores it, from one origin or from many."""

import numpy as np
import pandas as pd
import pytest
from replies import assert_refused

import helpers
from forecasting_course.checking import Lab, Wrong
from forecasting_course.checking.answers import as_forecast
from helpers import models

MONTHS = pd.Series([1.0, 2.0, 4.0], pd.date_range("2024-01-31", periods=3, freq="ME"))
T = np.arange(120)
BENDING = pd.Series(200 + 0.05 * T**2, pd.date_range("2010", periods=120, freq="MS"))
BENDING += np.random.default_rng(0).normal(0, 2, 120)


def curve(history, horizon):
    steps = np.arange(len(history) + horizon)
    return np.polyval(np.polyfit(steps[:-horizon], history, 2), steps[-horizon:])


def lab_on(data=BENDING, **options):
    worked = (lambda: curve) if options.get("folds") else (lambda history: curve(history, 12))
    return Lab(lambda: data, 12, **{"clue": "", "worked": worked, "why": "", "advice": "Bend."} | options)


@pytest.mark.parametrize(
    "answer",
    [
        MONTHS,
        MONTHS[::-1],
        MONTHS.to_frame("mine"),
        MONTHS.to_numpy().reshape(-1, 1),
        MONTHS.to_period(),
        pd.DataFrame({"model": "mine", "date": MONTHS.index.astype(str), "forecast": [1, 2, 4]}),
        MONTHS.set_axis(MONTHS.index.astype(str)),
        MONTHS.set_axis(MONTHS.index.date),
        MONTHS.groupby([MONTHS.index.year, MONTHS.index.month]).sum(),
        MONTHS.set_axis([90, 91, 92]),
        MONTHS.to_frame("rain").assign(rain=0, forecast=MONTHS),
        pd.DataFrame({"ds": MONTHS.index, "yhat": MONTHS.to_numpy()}),
    ],
)
def test_a_forecast_is_taken_in_any_form(answer):
    assert as_forecast(answer, MONTHS).tolist() == [1, 2, 4]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (MONTHS.set_axis(["2023-01-31", "2023-02-28", "2023-03-31"]), "from 2023-01-31"),
        (MONTHS.to_period().shift(-120, freq="M"), "from 2014-01-01"),
        (pd.DataFrame({"ds": MONTHS.index.shift(1), "forecast": MONTHS.to_numpy()}), "from 2024-02-29"),
        (pd.DataFrame({"ds": MONTHS.index.shift(1).astype(str), "forecast": [1, 2, 4]}), "from 2024-02-29"),
        (pd.DataFrame({"ds": MONTHS.to_period().index + 1, "forecast": [1, 2, 4]}), "from 2024-02-29"),
        (pd.DataFrame({"a": MONTHS, "b": MONTHS}), "several columns"),
        (MONTHS.to_numpy()[1:], r"shape \(2,\)"),
        (MONTHS.shift(1), "NaN"),
        (["a", "b", "c"], "only numbers"),
    ],
)
def test_a_wrong_forecast_is_refused_for_its_true_reason(answer, reason):
    with pytest.raises(Wrong, match=reason):
        as_forecast(answer, MONTHS)


def test_the_rival_is_the_best_cheap_baseline():
    lab = lab_on()
    assert lab.check(curve(lab.history()[-80:], 12)).passed
    assert "baseline (last year times growth)" in lab.check(curve(lab.history(), 12)).text
    assert_refused(lab.check(models.seasonal_naive(lab.history(), 12)), "too low.\nBend.")
    assert_refused(lab.check(curve), "That is a function")


def test_a_forecaster_is_scored_from_every_origin_on_its_past_alone():
    lab, seen = lab_on(folds=3), []

    def watched(history, horizon):
        seen.append(len(history))
        return pd.DataFrame(curve(history, horizon))

    results = helpers.backtest(curve, BENDING, 12, folds=3)
    reply = lab.check(watched)
    assert reply.passed and seen == [84, 96, 108] and len(lab.history()) == 84
    assert f"on 3 origins: yours {helpers.mae(results['actual'], results['forecast']):.3g}" in reply.text
    assert_refused(lab.check(np.zeros(36)), "Pass your function itself")
    assert_refused(lab.check(lambda history, horizon: ...), "Not tried yet")
    assert_refused(lab.check(lambda history, horizon: history.tail(horizon)), "It should cover")


def test_a_forecaster_gets_a_panel_one_series_at_a_time_or_its_covariates():
    assert (
        lab_on(pd.DataFrame({"a": BENDING, "b": 2 * BENDING}), folds=2, each_series=True).check(curve).passed
    )

    def from_square(history, horizon, covariates):
        assert list(covariates) == ["square"]
        return 200 + 0.05 * covariates["square"].tail(horizon)

    table = pd.DataFrame({"y": BENDING, "square": T**2})
    assert lab_on(table, folds=2, target="y", worked=lambda: from_square).check(from_square).passed


@pytest.mark.parametrize("trains", [True, False])
def test_a_lab_says_once_that_it_is_training_a_network(trains, capsys):
    lab = lab_on(trains=trains)
    lab.check(...)
    lab.check([60])
    assert capsys.readouterr().out == ""
    for _ in range(2):
        assert lab.check(curve(lab.history(), 12)).passed
    assert capsys.readouterr().out.count("Training the worked solution") == trains
