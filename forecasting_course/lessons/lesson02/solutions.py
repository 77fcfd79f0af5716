"""Worked solutions of lesson 02. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import helpers


def one_fold() -> Callable:
    def one_fold(series: pd.Series, cut: int, horizon: int) -> tuple:
        history = series.iloc[:cut]
        actual = series.iloc[cut : cut + horizon]
        return history, actual

    return one_fold


def game_mape() -> object:
    outcomes = np.array([1000, 3000, 4000, 5000, 20000])
    for guess in outcomes:
        print(guess, helpers.mape(outcomes, np.full(5, guess)))
    best_for_mape = 1000
    return best_for_mape


def year_ago() -> Callable:
    def year_ago(history: pd.Series, horizon: int) -> np.ndarray:
        filled = helpers.fill_gaps(history)
        last_year = filled.iloc[-364:].to_numpy()
        return np.resize(last_year, horizon)

    return year_ago


def lab() -> Callable:
    from collections.abc import Callable

    def my_backtest(forecaster: Callable, series: pd.Series, horizon: int, folds: int) -> list:
        first_cut = len(series) - folds * horizon
        scores = []
        for cut in range(first_cut, len(series), horizon):
            history = series.iloc[:cut]
            actual = series.iloc[cut : cut + horizon]
            forecast = forecaster(history, horizon)
            scores.append(helpers.mae(actual, forecast))
        return scores

    return my_backtest
