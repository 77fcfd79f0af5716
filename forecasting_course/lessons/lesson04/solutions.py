"""Worked solutions of lesson 04. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers import tasks


def undo_differences() -> Callable:
    def undo_differences(last: float, changes: np.ndarray) -> np.ndarray:
        values = [last]
        for change in changes:
            values.append(values[-1] + change)
        return np.array(values[1:])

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


def ar2_forecast() -> Callable:
    def ar2_forecast(before: float, now: float, phi1: float, phi2: float, horizon: int) -> list:
        values = [before, now]
        for _ in range(horizon):
            values.append(phi1 * values[-1] + phi2 * values[-2])
        return values[2:]

    return ar2_forecast


def rescue(riders: pd.Series) -> object:
    from statsmodels.tsa.arima.model import ARIMA

    rail_fit = ARIMA(np.log(riders), order=(0, 1, 1), seasonal_order=(0, 1, 1, 7)).fit()
    return np.exp(rail_fit.forecast(14))


def lab() -> Callable:
    from statsmodels.tsa.arima.model import ARIMA

    from forecasting_course.lessons.lesson04 import exercises as ex

    state_fit = ARIMA(np.log(ex.lab.history()), order=(2, 0, 0)).fit()

    def state_forecast(history: pd.Series, horizon: int) -> pd.Series:
        return np.exp(state_fit.apply(np.log(history)).forecast(horizon))

    return state_forecast
