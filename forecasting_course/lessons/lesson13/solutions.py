"""Worked solutions of lesson 13. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers import models
from helpers.tasks import Task


def t_statistic() -> Callable:
    def t_statistic(d: np.ndarray, L: int) -> float:
        n = len(d)
        z = d - d.mean()
        V = np.sum(z**2) / n
        for k in range(1, L + 1):
            c_k = np.sum(z[k:] * z[:-k]) / n
            weight = 1 - k / (L + 1)
            V = V + 2 * weight * c_k
        return d.mean() / np.sqrt(V / n)

    return t_statistic


def averaging_gain() -> object:
    rmse_of_mean = np.sqrt(10**2 * (1 + 0.8) / 2)
    return rmse_of_mean


def inverse_mse() -> Callable:
    def inverse_mse_weights(errors: np.ndarray) -> np.ndarray:
        inverse = 1 / (errors**2).mean(axis=0)
        return inverse / inverse.sum()

    return inverse_mse_weights


def skill() -> Callable:
    def skill_score(error: float, baseline_error: float) -> float:
        return 100 * (1 - error / baseline_error)

    return skill_score


def tie() -> Callable:
    def is_tie(errors_a: pd.Series, errors_b: pd.Series) -> bool:
        gaps = errors_a - errors_b
        return abs(gaps.mean()) < 2 * gaps.sem()

    return is_tie


def lab(lab_task: Task) -> object:
    def my_combination(history: pd.Series, horizon: int) -> np.ndarray:
        week_ago = models.seasonal_naive(history, horizon, season=7)
        year_ago = models.seasonal_naive(history, horizon, season=364)
        return (week_ago + year_ago) / 2

    my_errors = lab_task.score_by(lab_task.backtest(my_combination))
    rival_errors = lab_task.score_by(lab_task.backtest(models.seasonal_naive))
    my_gains = rival_errors - my_errors
    my_gain = my_gains.mean()
    my_standard_error = my_gains.sem()
    return [my_combination, my_gain, my_standard_error]
