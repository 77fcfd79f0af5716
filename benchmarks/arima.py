"""The 16-order grid, then the winner's forecasts: lesson 04 against statsmodels and statsforecast.

All three fit the same orders to the same values: the last days of the log series, less its yearly season.
"""

import argparse
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.tsa.arima.model import ARIMA

from benchmarks.classical import baselines, figures, has_two_years, run_peer, task_for
from helpers import fill_gaps, models
from tools.lessons import run_cells


def contenders(options: argparse.Namespace) -> dict[str, Callable[[int], Any]]:
    task, lesson = task_for(options), run_cells(4)
    yearly = has_two_years(task.before("validation"))

    def score(forecaster: Any, split: str = "validation") -> dict[str, Any]:
        return figures(task, task.backtest(forecaster, split))

    def course(seed: int) -> dict[str, Any]:
        winner = lesson.best_order(lesson.search(task, lesson.orders, yearly))
        return score(lesson.views_forecaster(winner, yearly), options.split)

    def statsmodels_score(order: tuple[int, ...], split: str = "validation") -> dict[str, Any]:
        def forecaster(history: pd.Series, horizon: int) -> np.ndarray:
            y = fill_gaps(history).to_numpy()[-lesson.WINDOW :]
            # A forecast needs no standard errors of the coefficients, which take time.
            return ARIMA(y, order=order).fit(cov_type="none").forecast(horizon)

        on_logs = models.with_yearly_season(forecaster) if yearly else forecaster
        try:
            with warnings.catch_warnings(action="ignore"):
                return score(models.on_log_scale(on_logs), split)
        except ValueError:
            return {"error": np.inf}  # an order that cannot be fitted loses

    def reference(seed: int) -> dict[str, Any]:
        winner = min(lesson.orders, key=lambda order: statsmodels_score(order)["error"])
        return statsmodels_score(winner, options.split)

    def statsforecast(seed: int) -> dict[str, Any]:
        return run_peer(task, options.split, yearly, orders=lesson.orders, window=lesson.WINDOW)

    return {
        "course": course,
        "reference": reference,
        "statsforecast": statsforecast,
        **baselines(task, options.split),
    }
