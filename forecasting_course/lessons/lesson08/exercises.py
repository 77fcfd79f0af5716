"""Lesson 08: WaveNet on web traffic."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, close, expect, tried
from forecasting_course.lessons.lesson08 import solutions
from helpers import load_bakery


def _back_to_views(to_views: Callable[..., Any]) -> None:
    z, level = np.array([0.0, 0.7, -0.7]), np.log1p(100.0)
    mistakes = {
        "That is still a logarithm. Undo it with np.expm1.": z + level,
        "Each value is one view too high: np.exp leaves in the 1 that log1p added.": np.exp(z + level),
        "The level is a logarithm too, so add it before you undo the logarithm.": np.expm1(z) + level,
        "The level was subtracted on the way in, so add it on the way out.": np.expm1(z - level),
    }
    expect(to_views(z.copy(), level), np.expm1(z + level), mistakes, given={"z": z, "level": level})


back_to_views = Exercise(
    _back_to_views,
    clue="Undo the two steps in reverse order. `np.expm1` undoes `np.log1p`.",
    worked=solutions.back_to_views,
    why="With a level of 100 views, z = 0 gives 100, z = 0.7 about twice that, and z = -0.7 about half.",
)


def _wider_filters(field: Callable[[list[int], int], Any]) -> None:
    for dilations, width in (([1, 2, 4], 3), ([1, 2, 4, 8, 1, 2, 4, 8], 2), ([1, 1, 5], 4), ([1], 1)):
        reach = sum(dilations)
        mistakes = {
            "Count today as well.": (width - 1) * reach,
            "That is the field for width 2. A wider filter reaches further.": 1 + reach,
            "A filter that reads k days has only k - 1 spaces between them.": 1 + width * reach,
        }
        given = {"dilations": dilations, "width": width}
        expect(field(dilations, width), 1 + (width - 1) * reach, mistakes, given=given)


wider_filters = Exercise(
    _wider_filters,
    clue="How many days lie between the first and the last day that one filter reads?",
    worked=solutions.wider_filters,
    why="Each layer reaches (width - 1) × dilation days further back, and today makes one more.",
)


def _own_level(centre: Callable[[np.ndarray], Any]) -> None:
    windows = np.array([[1.0, 2, 6], [7, 8, 9], [11, 15, 12]])
    mistakes = {
        "That subtracts one level from all the windows. Each row needs its own.": windows
        - np.median(windows),
        "That is a level for each day. Take the median along each row.": windows - np.median(windows, axis=0),
        "The levels are right, but they lie in a row, so each was subtracted from a column. Keep them in a "
        "column.": windows - np.median(windows, axis=1),
    }
    wanted = windows - np.median(windows, axis=1, keepdims=True)
    expect(centre(windows.copy()), wanted, mistakes, given={"windows": windows})


own_level = Exercise(
    _own_level,
    clue="How many numbers does `np.median` return here, and how many windows are there?",
    worked=solutions.own_level,
    why="Without `axis=1` there is one median for all the pages, so busy pages stay high and quiet ones low.",
)


def _bakery() -> pd.DataFrame:
    rows = load_bakery().query("product == 101 and date < '2019-04-01'")
    return rows.pivot(index="date", columns="store", values="sales").astype(float).asfreq("D")


lab = Lab(
    _bakery,
    28,
    trains=True,
    clue="Copy the recipe, and put `table = history` in place of the two lines that make `table`. Windows of "
    "64 days need the dilations 1 to 32.",
    worked=solutions.lab,
    slack=0.3,
    why="Your forecast follows each store's week. So do cheap baselines: compare the scores below.",
    advice="Check that you added each store's level back and undid the logarithm, and that the forecast has "
    "a row for each day. If it is flat, train for more epochs, on windows that start on all the weekdays.",
)


def _quiet_page(guess: Any) -> None:
    mistakes = {
        "The median is best for MAE. What does it cost on the three days without views?": 2,
        "That is near the mean, which is best for MSE. Try each number with helpers.smape.": 8,
    }
    expect(guess, 0, mistakes, reveal=False)


quiet_page = Exercise(
    _quiet_page,
    clue="Score `np.full(7, guess)` with `helpers.smape` for each guess from 0 to 40.",
    worked=solutions.quiet_page,
    why="Any other guess pays the full 200 on three days, and is still far off on most of the rest. A model "
    "trained on SMAPE forecasts 0 for such pages, so do not add its forecasts up to plan capacity.",
)


def _forced_decoder(roll_forward: Callable[..., Any]) -> None:
    def next_day(known: np.ndarray) -> float:
        return known[-1] + 2 * known[-2]

    series = np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5])
    forecast = tried(roll_forward(next_day, series.copy(), 3, 4))
    if not close(roll_forward(next_day, np.append(series[:4], series[4:] + 100), 3, 4), forecast):
        raise Wrong("Changing the values after the origin changes your forecast, so it reads them.")
    expect(forecast, [9, 11, 29, 51], {"Each forecast must become an input of the next one.": [9, 9, 9, 9]})


forced_decoder = Exercise(
    _forced_decoder,
    clue="On the day of the origin, which of the values in `known` could you really know?",
    worked=solutions.forced_decoder,
    why="The loop appended the true value, so it made 64 one-day forecasts. Teacher forcing is for training.",
)
