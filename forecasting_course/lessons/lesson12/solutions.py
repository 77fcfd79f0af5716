"""Worked solutions of lesson 12. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def patches() -> object:
    year = {"patches": 23, "padding": 23 * 16 - 365}
    return year


def interval() -> Callable:
    def sixty_percent(predicted: pd.DataFrame) -> tuple:
        lower = np.expm1(predicted["0.2"])
        upper = np.expm1(predicted["0.8"])
        return lower, upper

    return sixty_percent


def day_ahead() -> Callable:
    def day_ahead_context(counts: np.ndarray, target: int, length: int) -> np.ndarray:
        origin = target - 24
        end = origin + 1  # a slice leaves out its end
        return counts[end - length : end]

    return day_ahead_context


def unseen() -> Callable:
    def unseen(results: pd.DataFrame, cutoff: pd.Timestamp) -> pd.DataFrame:
        return results[results["date"] > cutoff]

    return unseen


def lab(history: pd.Series) -> object:
    from helpers.pretrained import load_chronos

    model = load_chronos("amazon/chronos-bolt-tiny")  # Chronos-2 works in the same way
    table = pd.DataFrame({"item_id": "co2", "timestamp": history.index, "target": history.to_numpy()})
    predicted = model.predict_df(table, prediction_length=24, quantile_levels=[0.1, 0.5, 0.9])
    forecast = predicted.set_index("timestamp")["0.5"]
    return forecast
