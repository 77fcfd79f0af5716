"""Worked solutions of lesson 10. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import helpers


def growing_width() -> object:
    times_wider = np.sqrt(64)
    return times_wider


def training_errors() -> Callable:
    from sklearn.tree import DecisionTreeRegressor

    def fit_margin(model: DecisionTreeRegressor, X: np.ndarray, y: np.ndarray) -> float:
        split = len(y) * 3 // 4
        model.fit(X[:split], y[:split])
        errors = y[split:] - model.predict(X[split:])
        return np.quantile(np.abs(errors), 0.8)

    return fit_margin


def known_errors() -> Callable:
    def rolling_margin(errors: pd.Series) -> pd.Series:
        return errors.abs().rolling(168).quantile(0.8).shift(24)

    return rolling_margin


def bikes_ready() -> object:
    # The quantile is 9 / (9 + 3) = 0.75.
    ready = 330  # enough on 8 of the 10 days; 260 is enough on only 7
    return ready


def lab(history: pd.Series) -> object:
    past = helpers.backtest(helpers.models.seasonal_naive, history, horizon=84, folds=52, step=7)
    errors = past["actual"] - past["forecast"]
    past["score"] = errors.abs()
    scores = past.pivot(index="origin", columns="step", values="score")
    margin = np.sort(scores, axis=0)[42]  # k = 43, and positions count from 0

    forecast = helpers.models.seasonal_naive(history, 84)
    dates = helpers.future_index(history, 84)
    interval = pd.DataFrame({"lower": forecast - margin, "upper": forecast + margin}, index=dates)
    return interval
