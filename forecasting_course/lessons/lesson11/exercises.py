"""Exercises of lesson 11."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Wrong, close, expect, tried
from forecasting_course.checking.held_out import TOO_GOOD
from forecasting_course.lessons.lesson11 import solutions
from helpers import load_bakery, mae

LAB_DAYS = 26 * 7
SUMS = ["total", "north", "south"]
LAB_MATRIX = np.vstack([np.ones(11), np.arange(11) < 5, np.arange(11) >= 5, np.eye(11)])


def _summing_matrix(matrix: Any) -> None:
    wanted = np.vstack([[1, 1, 1], [1, 1, 0], [0, 0, 1], np.eye(3)])
    mistakes = {
        "That is transposed: S has a row for each series and a column for each shop.": wanted.T,
        "The shops are series too. Add a row for each, which copies it.": wanted[:3],
    }
    expect(matrix, wanted, mistakes, reveal=False)


summing_matrix = Exercise(
    _summing_matrix,
    clue="Six rows of three numbers. In each row, put a 1 under every shop that the series contains.",
    worked=solutions.summing_matrix,
    why="The south has one shop, so its row and C's are the same.",
)


def _which_add_up(answers: dict[str, Any]) -> None:
    facts = {
        "seasonal naive": (True, "It copies an actual day, and actual values add up."),
        "mean of 28 days": (True, "Summing over days and summing over series can be done in either order."),
        "median of 28 days": (False, "Try the series [0, 0, 9] and [9, 0, 0], and their sum."),
        "exp of the mean log": (False, "Try the series [1, 9] and [9, 1], and their sum."),
    }
    for name, (adds_up, advice) in facts.items():
        if not close(answers[name], adds_up):
            raise Wrong(f"Look again at {name!r}. {advice}")


which_add_up = Exercise(
    _which_add_up,
    clue="For each forecaster f, ask whether f(a + b) must equal f(a) + f(b).",
    worked=solutions.which_add_up,
    why="A weighted sum of the past is coherent, so long as every series gets the same weights.",
)


def _negative_shop(tidy_up: Callable[[np.ndarray, np.ndarray], Any]) -> None:
    for bottom in (np.array([-10.0, 50]), np.array([20.0, -5, 30])):
        matrix = _total_and_parts(len(bottom))
        mistakes = {
            "The total still counts the negative value.": np.maximum(matrix @ bottom, 0),
            "That adds up, but a shop is negative.": matrix @ bottom,
            "A negative forecast should become zero, not change its sign.": matrix @ np.abs(bottom),
        }
        wanted = matrix @ np.maximum(bottom, 0)
        expect(tidy_up(matrix.copy(), bottom.copy()), wanted, mistakes, given={"bottom": bottom})


def _total_and_parts(count: int) -> np.ndarray:
    return np.vstack([np.ones(count), np.eye(count)])


negative_shop = Exercise(
    _negative_shop,
    clue="Both steps are right. Look at their order.",
    worked=solutions.negative_shop,
    why="Any change after adding up breaks the sums. Clip or round the bottom level, and multiply by S last.",
)


def _three_series(answer: dict[str, Any]) -> None:
    total, a, b = (tried(answer[name]) for name in ("total", "A", "B"))
    if not close(total, a + b, 0.002):
        raise Wrong("Reconciled forecasts add up, and your total is not A + B.")
    mistakes = {
        "That is bottom-up. MinT moves all three forecasts.": [60, 40, 20],
        "That moves all three equally. The less reliable should move further.": [80, 50, 30],
        "That is top-down. MinT moves the total too.": [90, 60, 30],
    }
    expect([total, a, b], [75, 45, 30], mistakes, 0.002, reveal=False)


three_series = Exercise(
    _three_series,
    clue="The gap is 30. Share it in the ratio 3 : 1 : 2, with the total moving down and the parts up.",
    worked=solutions.three_series,
    why="Each forecast takes a part of the gap in proportion to its error variance.",
)


@cache
def _sales_and_forecasts() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every series of the lab, and its forecasts from values that are at least a week old."""
    stores = load_bakery().pivot_table(index="date", columns="store", values="sales", aggfunc="sum")
    stores = stores.drop(columns=5).add_prefix("store ")  # store 5 opened too late to have a record
    sales = pd.DataFrame(stores.to_numpy() @ LAB_MATRIX.T, stores.index, [*SUMS, *stores])
    weeks = [sales.shift(7 * back) for back in range(1, 7)]
    forecasts = pd.DataFrame(np.median(weeks, axis=0), sales.index, sales.columns)
    forecasts[SUMS] = weeks[0][SUMS]
    return sales, forecasts


def base_forecasts() -> pd.DataFrame:
    """The lab's forecasts for the total, two made-up regions and eleven stores."""
    return _sales_and_forecasts()[1].iloc[-LAB_DAYS:].copy()


def past_errors() -> pd.DataFrame:
    """The errors of the same forecasters in the 52 weeks before."""
    sales, forecasts = _sales_and_forecasts()
    return (sales - forecasts).iloc[-3 * LAB_DAYS : -LAB_DAYS]


def _reconciled(answer: Any) -> str:
    base = base_forecasts()
    if isinstance(answer, pd.DataFrame) and set(answer.columns) == set(base.columns):
        answer = answer[base.columns]
    if np.shape(answer) != base.shape:
        raise Wrong(
            f"Your table has shape {np.shape(answer)}. Like the base forecasts, it needs {base.shape}."
        )
    values = np.asarray(answer, dtype=float)
    if not np.isfinite(values).all():
        raise Wrong("Your table holds NaN or infinity.")
    sums = values[:, len(SUMS) :] @ LAB_MATRIX.T
    for at, name in enumerate(SUMS):
        if not np.allclose(values[:, at], sums[:, at], atol=0.1):
            raise Wrong(f"{name!r} is not the sum of its stores. Check its row of S, and multiply by S last.")

    actual = _sales_and_forecasts()[0].loc[base.index].to_numpy()
    sizes = np.sqrt((past_errors() ** 2).mean().to_numpy())
    stores = np.linalg.lstsq(LAB_MATRIX / sizes[:, None], (base.to_numpy() / sizes).T)[0]
    solution = (LAB_MATRIX @ np.maximum(stores, 0)).T
    yours, before, worked = (mae(actual, table) for table in (values, base.to_numpy(), solution))
    if yours < TOO_GOOD * worked:
        raise Wrong("That is too close to the real sales. Start from the base forecasts.")
    report = f"MAE of all 14 series: yours {yours:.1f}, base {before:.1f}, the worked solution {worked:.1f}."
    if yours > (before + worked) / 2:
        raise Wrong(
            f"It adds up. {report} To pass, reach {(before + worked) / 2:.1f}.\nThe stores have the "
            "better forecasts, so they should move least. Does W hold each series' mean squared error?"
        )
    return report


lab = Exercise(
    _reconciled,
    clue="S has 14 rows and 11 columns: ones, the north's row, the south's row, and then `np.eye(11)`.",
    worked=solutions.lab,
    why="The careful forecasts of the stores have repaired the careless ones above them.",
)
