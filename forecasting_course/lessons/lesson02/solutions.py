"""Worked solutions of lesson 02. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers import models


def compromise() -> Callable:
    def compromise(history: pd.Series, horizon: int) -> np.ndarray:
        by_week = models.seasonal_naive(history, horizon, season=7)
        by_year = models.seasonal_naive(history, horizon, season=364)
        return (by_week + by_year) / 2

    return compromise


def one_fold() -> Callable:
    def one_fold(series: pd.Series, cut: int, horizon: int) -> tuple:
        history = series.iloc[:cut]
        actual = series.iloc[cut : cut + horizon]
        return history, actual

    return one_fold


def rescue() -> Callable:
    def rescued(history: pd.Series, horizon: int) -> np.ndarray:
        return models.seasonal_median(history, horizon, season=364, count=3)

    return rescued


def lab() -> Callable:
    from collections.abc import Callable

    def my_backtest(forecaster: Callable, series: pd.Series, weeks: int) -> list:
        maes = []
        for monday in range(len(series) - 7 * weeks, len(series), 7):
            history = series.iloc[: monday - 7]
            actual = series.iloc[monday : monday + 7]
            second_week = forecaster(history, 14)[7:]
            maes.append((actual - second_week).abs().mean())
        return maes

    return my_backtest
