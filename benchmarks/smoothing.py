"""Choose α, β and γ by rolling origins, then forecast: lesson 03's loop against statsmodels' ETSModel.

`course` and `reference` are one model, ETS(A,Ad,A), with the same inputs, start, loss and search.
`course-capped` adds the lesson's cap on surprises, which statsmodels lacks.
"""

import argparse
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from statsmodels.tsa.exponential_smoothing.ets import ETSModel

from benchmarks.classical import baselines, figures, has_two_years, run_peer, task_for
from helpers import mse
from helpers.backtesting import Forecaster
from tools.lessons import run_cells


def library_model(
    lesson: ModuleType, history: pd.Series, horizon: int, yearly: bool
) -> Callable[[np.ndarray], np.ndarray]:
    """Build statsmodels' model of one fold once, and return its log forecast as a function of α, β and γ."""
    recent, curve = lesson.prepare(history, horizon, yearly)
    level, season = lesson.starting_state(recent)
    form = {"trend": "add", "damped_trend": True, "seasonal": "add", "seasonal_periods": lesson.WEEK}
    start = {"initial_level": level, "initial_trend": 0, "initial_seasonal": season}
    model = ETSModel(recent, initialization_method="known", **form, **start)

    def forecast_logs(parameters: np.ndarray) -> np.ndarray:
        alpha, beta, gamma = parameters
        return model.smooth([alpha, alpha * beta, gamma, lesson.PHI]).forecast(horizon) + curve

    return forecast_logs


def library_forecaster(lesson: ModuleType, folds: list, yearly: bool) -> Forecaster:
    """The lesson's search, with statsmodels inside the loss."""
    built = [library_model(lesson, history, len(actual), yearly) for history, actual in folds]
    actual_logs = np.log1p([actual for _, actual in folds])

    def loss(parameters: np.ndarray) -> float:
        return mse(actual_logs, [forecast_logs(parameters) for forecast_logs in built])

    found = minimize(loss, lesson.FIRST_GUESS, method="TNC", bounds=lesson.BOUNDS, tol=lesson.TOLERANCE)

    def forecaster(history: pd.Series, horizon: int) -> np.ndarray:
        logs = library_model(lesson, history, horizon, yearly)(found.x.round(3))
        return np.maximum(np.expm1(logs), 0)

    return forecaster


def contenders(options: argparse.Namespace) -> dict[str, Callable[[int], Any]]:
    task, lesson = task_for(options), run_cells(3)
    yearly = has_two_years(task.before("validation"))
    # A short file has room for fewer folds: each needs two years behind it, or else four weeks.
    possible = task.folds(min(lesson.MOST_FOLDS, (len(task.before("test")) - 28) // task.horizon))
    folds = [(history, actual) for history, actual in possible if not yearly or has_two_years(history)]

    def score(forecaster: Forecaster) -> dict[str, Any]:
        return figures(task, task.backtest(forecaster, options.split))

    def course(capped: bool) -> dict[str, Any]:
        parameters = lesson.choose(folds, yearly, capped)
        return score(partial(lesson.forecast_views, parameters=parameters, yearly=yearly, capped=capped))

    return {
        "course": lambda seed: course(capped=False),
        "course-capped": lambda seed: course(capped=True),
        "reference": lambda seed: score(library_forecaster(lesson, folds, yearly)),
        "statsforecast": lambda seed: run_peer(task, options.split, yearly),
        **baselines(task, options.split),
    }
