"""Worked solutions of lesson 18. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def future_season() -> Callable:
    def continue_season(pattern: np.ndarray, n: int, horizon: int) -> np.ndarray:
        return np.resize(pattern, n + horizon)[n:]

    return continue_season


def mean_of_two() -> object:
    errors = [2, 7]
    return errors


def lab() -> Callable:
    def my_method(x: np.ndarray, horizon: int, T: int) -> np.ndarray:
        n = len(x)
        steps = np.arange(n + horizon)
        slope, intercept = np.polyfit(steps[:n], x, 1)
        detrended = pd.Series(x - slope * steps[:n] - intercept)
        pattern = detrended.groupby(steps[:n] % T).mean()
        season = 0.8 * np.resize(pattern, n + horizon)  # shrunk a little
        adjusted = x - season[:n]
        level = (adjusted[-1] + adjusted[-3:].mean()) / 2
        return level + slope / 2 * np.arange(1, horizon + 1) + season[n:]

    return my_method
