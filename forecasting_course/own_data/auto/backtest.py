"""Test the whole procedure on the end of the history, beside a baseline. Nothing is chosen by the result."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.own_data.auto.model import Forecast
from helpers.metrics import coverage, mae, rmse
from helpers.models import seasonal_naive


def run_backtest(y: np.ndarray, predict: Callable, horizon: int, final: Forecast) -> dict[str, Any]:
    """Forecast again from dates in the last third of `y`, finding everything afresh, and score open steps."""
    when_open = np.where(final.closures.closed[: len(y)] | final.closures.idle, np.nan, y)
    origins, horizon = _origins(np.flatnonzero(~np.isnan(when_open)), horizon)
    found = {cycle.name: cycle.steps for cycle in final.seasons.found}
    season = next((found[name] for name in ("week", "day", "hour", *found) if name in found), 1)
    intermittent, folds = final.method == "rate", []
    for origin in origins:
        actual = when_open[origin : origin + horizon]
        if np.isnan(actual).all():
            continue
        values = np.nan_to_num(predict(y[:origin], horizon).values)
        if intermittent:
            baseline = np.full(horizon, np.nanmean(when_open[:origin]))
        else:
            baseline = seasonal_naive(pd.Series(when_open[:origin]), horizon, min(season, origin))
        folds.append(np.vstack([actual, values, baseline])[:, ~np.isnan(actual)])

    metric = rmse if intermittent else mae  # MAE would reward an intermittent series for forecasting zero
    figures = {
        "method": final.method,
        "metric": metric.__name__.upper(),
        "error": np.nan,
        "baseline": "the mean so far" if intermittent else "seasonal naive" if season > 1 else "naive",
        "baseline_error": np.nan,
        "coverage": np.nan,
        "origins": len(folds),
        "steps_ahead": horizon,
        "tested": sum(fold.shape[1] for fold in folds),
    }
    if folds:
        unit = float(np.nanmax(np.abs(y))) or 1  # keeps the squares of huge values finite
        actual, forecast, lower, upper, baseline = np.hstack(folds) / unit
        # Rounding in the last digits is neither an error nor a miss.
        figures["error"] = unit * round(metric(actual, forecast), 12)
        figures["baseline_error"] = unit * round(metric(actual, baseline), 12)
        figures["coverage"] = coverage(actual, lower - 1e-12, upper + 1e-12)
    return figures


def _origins(observed: np.ndarray, horizon: int) -> tuple[list[int], int]:
    """Where to forecast from, and how far there is room to look. A short horizon gets more origins."""
    if len(observed) < 6:
        return [], 0
    end = observed[-1] + 1
    room = int(end - observed[0]) // 3
    horizon = min(horizon, room)
    folds = min(max(48 // horizon, 4), 12, 2 * room // horizon - 1)  # half a horizon apart at least
    origins = np.linspace(end - min(room, folds * horizon), end - horizon, folds)
    return sorted(set(origins.astype(int))), horizon
