"""Worked solutions of lesson 03. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def next_july(july_error: float, july_level: float) -> object:
    july_slope = 2 + 0.01 * july_error
    july_term = 40 + 0.3 * july_error
    next_july = july_level + 12 * july_slope + july_term
    return next_july


def bad_year() -> Callable:
    def bad_year(futures: pd.DataFrame) -> float:
        years = futures.sum()
        return years.quantile(0.1)

    return bad_year


def rescue(known: pd.Series) -> object:
    from statsmodels.tsa.exponential_smoothing.ets import ETSModel

    months = np.log(known.resample("MS").sum())
    rescued = ETSModel(months, seasonal="add", seasonal_periods=12)
    months_ahead = np.exp(rescued.fit(disp=False).forecast(12))
    return months_ahead


def lab() -> Callable:
    from statsmodels.tsa.exponential_smoothing.ets import ETSModel

    def shop_forecast(history: pd.Series, horizon: int) -> pd.Series:
        model = ETSModel(np.log(history), trend="add", damped_trend=True, seasonal="add", seasonal_periods=4)
        return np.exp(model.fit(disp=False).forecast(horizon))

    return shop_forecast


def half_widths() -> Callable:
    def half_widths(misses: np.ndarray, gamma: float, m: float, d_start: float) -> np.ndarray:
        d = [d_start] * 7
        for miss in misses:
            d.append(gamma * miss + (1 - gamma) * d[-7])
        return m * np.array(d[:-7])

    return half_widths
