"""Forecast errors. A missing actual is left out of the score; a missing forecast is an error."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.checks import check_whole
from helpers.timeline import regular


def mae(actual: ArrayLike, forecast: ArrayLike) -> float:
    """Mean absolute error, in the units of the series."""
    y, f = _scored_pairs(actual, forecast)
    return float(np.abs(y - f).mean())


def mse(actual: ArrayLike, forecast: ArrayLike) -> float:
    """Mean squared error, in squared units."""
    y, f = _scored_pairs(actual, forecast)
    return float(np.square(y - f).mean())


def rmse(actual: ArrayLike, forecast: ArrayLike) -> float:
    """Root mean squared error, in the units of the series."""
    return mse(actual, forecast) ** 0.5


def mape(actual: ArrayLike, forecast: ArrayLike) -> float:
    """Mean absolute percentage error, in percent. No actual may be zero."""
    y, f = _scored_pairs(actual, forecast)
    if not y.all():
        raise ValueError(
            f"MAPE divides by the actual value, which is zero at {(y == 0).sum()} of {y.size} points. "
            "Use MASE or SMAPE for a series with zeros."
        )
    return float(100 * np.abs((y - f) / y).mean())


def smape(actual: ArrayLike, forecast: ArrayLike) -> float:
    """Symmetric MAPE in Kaggle's form: the mean of 200 |F - Y| / (|F| + |Y|), with 0/0 as 0."""
    y, f = _scored_pairs(actual, forecast)
    size = np.abs(y) + np.abs(f)
    return float(200 * (np.abs(y - f) / np.where(size == 0, 1, size)).mean())


def wape(actual: ArrayLike, forecast: ArrayLike) -> float:
    """Weighted absolute percentage error: the total absolute error, in percent of the total of actuals."""
    y, f = _scored_pairs(actual, forecast)
    if not y.any():
        raise ValueError("Every actual value is zero, so WAPE divides by 0. Use MAE.")
    return float(100 * np.abs(y - f).sum() / np.abs(y).sum())


def mase(actual: ArrayLike, forecast: ArrayLike, history: ArrayLike, season: int = 1) -> float:
    """MAE divided by the MAE that the seasonal naive forecast had, one season ahead, within `history`."""
    check_whole(season=season)
    past = regular(history).to_numpy()
    if past.ndim != 1:
        raise ValueError(f"The history has shape {past.shape}. MASE scales one series at a time.")
    changes = np.abs(past[season:] - past[:-season])
    changes = changes[np.isfinite(changes)]
    if changes.size == 0:
        raise ValueError(f"The history is too short for MASE: it needs two values {season} steps apart.")
    if not changes.any():
        raise ValueError(f"The history repeats exactly every {season} steps, so MASE divides by 0. Use MAE.")
    return mae(actual, forecast) / float(changes.mean())


def mean_mase(actuals: Iterable, forecasts: Iterable, histories: Iterable, seasons: Iterable[int]) -> float:
    """The mean MASE of many series, with one entry each. A constant or empty one has none, and is skipped."""
    scores = []
    for actual, forecast, history, season in zip(actuals, forecasts, histories, seasons, strict=True):
        past = _as_floats(history)
        if np.nansum(np.abs(past[season:] - past[:-season])) > 0 and not np.isnan(_as_floats(actual)).all():
            scores.append(mase(actual, forecast, history, season))
    return float(np.mean(scores)) if scores else np.nan


def bias(actual: ArrayLike, forecast: ArrayLike) -> float:
    """How much too high the forecasts are in total, in percent of the actuals. Below 0, they are too low."""
    y, f = _scored_pairs(actual, forecast)
    if not y.any():
        raise ValueError("Every actual value is zero, so a bias in percent has no meaning. Use MAE.")
    return float(100 * (f - y).sum() / np.abs(y).sum())


def coverage(actual: ArrayLike, lower: ArrayLike, upper: ArrayLike) -> float:
    """The share of actual values inside their interval, ends included, in percent."""
    y, low = _scored_pairs(actual, lower)
    _, high = _scored_pairs(actual, upper)
    if (low > high).any():
        raise ValueError("A lower bound lies above its upper bound. Pass (actual, lower, upper).")
    return float(100 * ((low <= y) & (y <= high)).mean())


def _as_floats(values: ArrayLike) -> np.ndarray:
    if isinstance(values, pd.Series | pd.DataFrame):
        return values.to_numpy(dtype=float, na_value=np.nan)
    return np.asarray(values, dtype=float)


def _scored_pairs(actual: ArrayLike, forecast: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    y, f = _as_floats(actual), _as_floats(forecast)
    if y.shape != f.shape:
        raise ValueError(
            f"The actuals have shape {y.shape} and the forecasts {f.shape}. Give one forecast per actual: "
            "check the lengths, and flatten a column with .ravel()."
        )
    if isinstance(actual, pd.Series | pd.DataFrame) and isinstance(forecast, pd.Series | pd.DataFrame):
        for ours, theirs in zip(actual.axes, forecast.axes, strict=True):
            if not ours.equals(theirs):
                raise ValueError(
                    f"The dates or labels differ: the actuals run from {ours[0]} to {ours[-1]}, the "
                    f"forecasts from {theirs[0]} to {theirs[-1]}. Select the same ones, in the same order."
                )
    if np.isinf(y).any():
        raise ValueError("An actual value is infinite. Mark a value that is unknown as NaN.")
    observed = ~np.isnan(y)
    if not observed.any():
        raise ValueError("There is no observed actual value to score against.")
    y, f = y[observed], f[observed]
    if not np.isfinite(f).all():
        raise ValueError(
            f"{(~np.isfinite(f)).sum()} of {f.size} forecasts are NaN or infinite. "
            "Fill gaps in the model's input, or score only the dates that it can forecast."
        )
    return y, f
