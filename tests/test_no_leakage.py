"""Changing the values after an origin moves no forecast made from it."""

import inspect

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import backtest, models
from helpers.backtesting import forecast_parts

# Found by signature, so that a forecaster added later is covered too.
FORECASTERS = {
    name: function
    for name, function in inspect.getmembers(models, inspect.isfunction)
    if function.__module__ == models.__name__
    and not name.startswith("_")
    and list(inspect.signature(function).parameters)[:2] == ["history", "horizon"]
}
FORECASTERS["wrapped"] = models.on_log_scale(models.with_yearly_season(models.naive, pairs=2, period=20))


def forecasts_move(forecaster, seed, horizon):
    """Whether a forecast depends on later values, which the forecaster is given every chance to see.

    It is first called on the whole series, and then on a history that shares that series' memory.
    """
    forecasts = []
    for factor in (1, 5):
        values = np.random.default_rng(seed).uniform(50, 100, 80)
        values[[10, 69]] = np.nan
        values[70:] *= factor
        whole = pd.Series(values, pd.date_range("2020", periods=80), copy=False)
        forecaster(whole, horizon)
        forecasts.append(pd.DataFrame(forecast_parts(forecaster(whole.iloc[:70], horizon))))
    return not forecasts[0].equals(forecasts[1])


@pytest.mark.parametrize("name", FORECASTERS)
@settings(max_examples=2)
@given(seed=st.integers(0, 2**32 - 1), horizon=st.integers(1, 9))
def test_a_forecaster_remembers_nothing_and_sees_only_its_history(name, seed, horizon):
    assert not forecasts_move(FORECASTERS[name], seed, horizon)


def keeps_the_scaler_of_its_longest_history(history, horizon, kept={}):  # noqa: B006
    if len(history) >= kept.get("length", 0):
        kept.update(length=len(history), mean=history.mean())
    return np.full(horizon, kept["mean"])


def reads_past_the_end(history, horizon):
    values = history.to_numpy()
    return np.full(horizon, np.nanmean(values if values.base is None else values.base))


@pytest.mark.parametrize("leaky", [keeps_the_scaler_of_its_longest_history, reads_past_the_end])
def test_the_check_catches_a_leaky_model(leaky):
    assert forecasts_move(leaky, seed=0, horizon=5)


def test_a_backtest_hands_over_no_later_value():
    series = pd.Series(np.arange(20.0))
    assert backtest(reads_past_the_end, series, 5, folds=2)["forecast"].unique().tolist() == [4.5, 7]
