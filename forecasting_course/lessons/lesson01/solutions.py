"""Worked solutions of lesson 01. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import helpers


def best_constant(values: np.ndarray) -> object:
    best = {"mse": np.mean(values), "mae": np.median(values)}
    return best


def choose_window(series: pd.Series) -> object:
    scores = {}
    for w in range(1, 31):
        forecast = series.rolling(w).mean().shift(1)
        scores[w] = helpers.mae(series.loc[635:999], forecast.loc[635:999])

    best_window = pd.Series(scores).idxmin()  # the label of the smallest value
    return best_window


def centred_window() -> Callable:
    def mean_of_five(y: pd.Series) -> pd.Series:
        return y.rolling(5).mean().shift(1)

    return mean_of_five


def copied_noise() -> object:
    expected_mse = {"naive": 25 + 25, "mean of 10": 25 + 25 / 10}
    return expected_mse


def lab(history: pd.Series) -> object:
    differences = history.diff(12)
    yearly_rise = differences.iloc[-12:].mean()
    last_12_months = history.iloc[-12:].to_numpy()
    forecast = last_12_months + yearly_rise
    return forecast
