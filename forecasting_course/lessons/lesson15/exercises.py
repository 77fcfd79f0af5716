"""Exercises of case study 15."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from forecasting_course.checking import Exercise, Lab, close, expect
from forecasting_course.lessons.lesson15 import solutions
from helpers.data import load_bakery


def _training_rows_only(standardise: Callable[[pd.Series, int], Any]) -> None:
    column, n = pd.Series([2.0, 4.0, 6.0, 20.0, 30.0]), 3
    known = column.iloc[:n]
    mistakes = {
        "The later rows take part in the mean and the spread, so the future leaks into training.": (
            (column - column.mean()) / column.std()
        ),
        "The mean is right, but the spread still sees the later rows.": (column - known.mean())
        / column.std(),
    }
    got = standardise(column.copy(), n)
    if not close(got, (column - known.mean()) / known.std(ddof=0)):  # NumPy's spread is right too
        expect(got, (column - known.mean()) / known.std(), mistakes, given={"column": column, "n": n})


training_rows_only = Exercise(
    _training_rows_only,
    clue="The function never uses `n`. Which rows should the mean and the spread come from?",
    worked=solutions.training_rows_only,
    why="Every row is scaled, but only the training rows decide how.",
)


def _cost_in_bikes(bikes: Any) -> None:
    mistakes = {"That multiplies by the level alone. Square each z first.": 20}
    if not close(bikes, 80):  # the rule of thumb, 2 × level × z × error
        expect(bikes, 82, mistakes, reveal=False)


cost_in_bikes = Exercise(
    _cost_in_bikes,
    clue="Turn both values of z into bikes with level * z**2, and subtract.",
    worked=solutions.cost_in_bikes,
    why="The same error in z costs 82 bikes in the rush hour, and 10 at night, when z is 0.2.",
)


def _whole_chain() -> pd.DataFrame:
    bakery = load_bakery()
    days = bakery[bakery["product"] == 109].groupby("date")
    return days.agg({"sales": "sum", "holiday": "max", "school_holiday": "mean"}).asfreq("D")


lab = Lab(
    _whole_chain,
    horizon=28,
    trains=True,
    target="sales",
    clue="The level is a rolling mean, shifted by 28 days. Train on z - 1, and forecast level * z**2.",
    worked=solutions.lab,
    slack=0.25,
    why="The level gives the size, and the network only has to learn how each kind of day differs from it.",
    advice="These four weeks hold Easter, so the network needs the holiday flag as well as the weekday. "
    "Did you undo the ratio, with level * z**2?",
)
