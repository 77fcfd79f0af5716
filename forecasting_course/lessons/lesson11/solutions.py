"""Worked solutions of lesson 11. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable
from types import ModuleType

import numpy as np


def summing_matrix() -> object:
    shop_matrix = np.vstack([[1, 1, 1], [1, 1, 0], [0, 0, 1], np.eye(3)])
    return shop_matrix


def which_add_up() -> object:
    adds_up = {
        "seasonal naive": True,
        "mean of 28 days": True,
        "median of 28 days": False,
        "exp of the mean log": False,
    }
    return adds_up


def negative_shop() -> Callable:
    def tidy_up(S: np.ndarray, bottom: np.ndarray) -> np.ndarray:
        bottom = np.maximum(bottom, 0)
        return S @ bottom

    return tidy_up


def three_series() -> object:
    answer = {"total": 90 - 30 * 3 / 6, "A": 40 + 30 * 1 / 6, "B": 20 + 30 * 2 / 6}
    return answer


def lab(ex: ModuleType) -> object:
    north = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0]
    south = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1]
    S_bakery = np.vstack([np.ones(11), north, south, np.eye(11)])
    W_bakery = np.diag((ex.past_errors() ** 2).mean())

    # The next lines are what the lesson's mint and reconcile do.
    weighted = S_bakery.T @ np.linalg.inv(W_bakery)
    G_bakery = np.linalg.inv(weighted @ S_bakery) @ weighted
    stores = np.maximum(ex.base_forecasts().to_numpy() @ G_bakery.T, 0)
    bakery_reconciled = stores @ S_bakery.T
    return bakery_reconciled
