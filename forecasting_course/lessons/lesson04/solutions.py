"""Worked solutions of lesson 04. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers import tasks


def undo_differences() -> Callable:
    def undo_differences(last: float, changes: np.ndarray) -> np.ndarray:
        return last + np.cumsum(changes)

    return undo_differences


def name_the_process() -> object:
    p_and_q = (0, 2)
    return p_and_q


def pick() -> Callable:
    def pick(candidates: dict, task: tasks.Task) -> tuple[str, float]:
        scores = pd.Series(dtype=float)
        for name, forecaster in candidates.items():
            scores[name] = task.score(task.backtest(forecaster, "validation"))
        winner = scores.idxmin()
        return winner, task.score(task.backtest(candidates[winner], "test"))

    return pick


def ar1_forecast() -> Callable:
    def ar1_forecast(last: float, mean: float, phi: float, horizon: int) -> np.ndarray:
        h = np.arange(1, horizon + 1)
        return mean + (last - mean) * phi**h

    return ar1_forecast


def lab(history: pd.Series) -> object:
    from statsmodels.tsa.arima.model import ARIMA

    # After both differences the ACF has bars at lags 1 and 12: one MA term for each.
    co2_fit = ARIMA(history, order=(0, 1, 1), seasonal_order=(0, 1, 1, 12)).fit()
    # To check: acorr_ljungbox(co2_fit.resid.iloc[13:], lags=[24], model_df=2) gives a p of about 0.8.
    forecast = co2_fit.forecast(24)
    return forecast
