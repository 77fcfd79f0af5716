"""Worked solutions of lesson 03. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def two_updates() -> object:
    level_after_one = 0.2 * 150 + 0.8 * 100
    level_after_both = 0.2 * 70 + 0.8 * level_after_one
    return level_after_both


def fitted_values() -> Callable:
    def fitted_values(y: np.ndarray, alpha: float) -> np.ndarray:
        level = y[0]
        fitted = []
        for y_t in y:
            fitted.append(level)
            level = alpha * y_t + (1 - alpha) * level
        return np.array(fitted)

    return fitted_values


def look_ahead() -> Callable:
    def look_ahead(level: float, slope: float, terms: list, horizon: int) -> list:
        forecast = []
        for step in range(horizon):
            h = step + 1
            term = terms[step % len(terms)]
            forecast.append(level + h * slope + term)
        return forecast

    return look_ahead


def lab(history: pd.Series) -> object:
    from statsmodels.tsa.exponential_smoothing.ets import ETSModel

    options = {  # error, trend, damped, seasonal
        "ETS(A,A,A)": ("add", "add", False, "add"),
        "ETS(M,N,M)": ("mul", None, False, "mul"),
        "ETS(M,A,M)": ("mul", "add", False, "mul"),
        "ETS(M,Ad,M)": ("mul", "add", True, "mul"),
    }
    fits, aicc = {}, {}
    for name in options:
        error, trend, damped, seasonal = options[name]
        model = ETSModel(
            history, error=error, trend=trend, damped_trend=damped, seasonal=seasonal, seasonal_periods=12
        )
        fits[name] = model.fit(disp=False)
        aicc[name] = fits[name].aicc
    best = pd.Series(aicc).idxmin()
    forecast = fits[best].forecast(12)
    return forecast


def half_widths() -> Callable:
    def half_widths(misses: np.ndarray, gamma: float, m: float, d_start: float) -> np.ndarray:
        d = [d_start] * 7
        for miss in misses:
            d.append(gamma * miss + (1 - gamma) * d[-7])
        return m * np.array(d[:-7])

    return half_widths
