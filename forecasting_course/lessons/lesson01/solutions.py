"""Worked solutions of lesson 01. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import helpers


def best_constant(five_values: np.ndarray) -> object:
    best = {"mse": np.mean(five_values), "mae": np.median(five_values)}
    return best


def choose_window(usage: pd.Series) -> object:
    scores = pd.Series(dtype=float)
    for window in range(1, 31):
        attempt = usage.rolling(window).mean().shift(1)
        scores.loc[window] = helpers.mae(usage.loc[635:999], attempt.loc[635:999])

    best_window = scores.idxmin()
    return best_window


def rescue() -> Callable:
    def rescued(history: pd.Series) -> np.ndarray:
        usual = history.groupby(pd.DatetimeIndex(history.index).month).mean()
        shape = usual - usual.mean()  # how far each month lies above or below its year
        level = history.iloc[-12:].mean()
        return shape.to_numpy() + level

    return rescued


def centred_window() -> Callable:
    def salesman(usage: pd.Series) -> pd.Series:
        return usage.rolling(5).mean().shift(1)

    return salesman


def lab(co2: pd.Series) -> object:
    differences = co2.diff(12)
    yearly_rise = differences.iloc[-12:].mean()
    last_12_months = co2.iloc[-12:].to_numpy()
    my_forecast = last_12_months + yearly_rise
    return my_forecast
