"""Exercises of lesson 06."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, expect, expect_no_leak, tried
from forecasting_course.lessons.lesson06 import solutions
from helpers.data import load_bakery, load_bikes


def _rows_are_not_hours(lagged: Callable[[pd.Series, int], Any]) -> None:
    regular = load_bikes()["cnt"].loc["2011-01"]
    counts = regular.dropna()
    for hours in (24, 5):
        got = tried(lagged(counts.copy(), hours))
        got = got.reindex(counts.index) if isinstance(got, pd.Series) else got
        mistakes = {
            "That moves by rows, so after each absent hour it fetches the wrong one.": counts.shift(hours),
            "That fills the absent hours. Leave them NaN.": regular.ffill().shift(hours)[counts.index],
            "That fetches later counts, not earlier ones.": regular.shift(-hours)[counts.index],
        }
        expect(got, regular.shift(hours)[counts.index], mistakes, given={"hours": hours})


rows_are_not_hours = Exercise(
    _rows_are_not_hours,
    clue='Either put the absent rows back with `.asfreq("h")`, or give `shift` a `freq`.',
    worked=solutions.rows_are_not_hours,
    why="On a regular index a row is an hour. Without one, a lag silently points at the wrong time of day.",
)


def _known_in_time(letters: Iterable[str]) -> None:
    chosen = {letter.lower() for letter in letters}
    if not chosen <= set("abcde"):
        raise Wrong('Give a list of letters from a to e, such as ["a", "b"].')
    verdicts = {
        "a": (True, "Monday's 8:00 count is exactly 24 hours older than the target: the newest one allowed."),
        "b": (False, "Most of Monday has not happened yet, so its total is unknown."),
        "c": (True, "The calendar is known ahead, even beyond the target."),
        "d": (True, "The last four Tuesdays are all at least a week older than the target."),
        "e": (False, "This month's mean includes hours still to come."),
    }
    for letter, (known, reason) in verdicts.items():
        if (letter in chosen) != known:
            raise Wrong(reason)


known_in_time = Exercise(
    _known_in_time,
    clue="For each, find the newest count that goes into it. Has that hour happened yet?",
    worked=solutions.known_in_time,
    why="Totals and means by day or month reach past the origin, though they look like history in a table.",
)


def _too_recent(recent_mean: Callable[[pd.Series], Any]) -> None:
    y = load_bikes()["cnt"].loc["2012-10-01":"2012-10-07"].ffill()
    expect_no_leak(recent_mean, y, lead=24)
    mean = y.rolling(3).mean()
    mistakes = {
        "Nothing leaks, but the count of exactly 24 hours ago is allowed too.": mean.shift(25).iloc[48:]
    }
    # The first two days are left out, since right answers differ on where they start.
    got = pd.Series(recent_mean(y.copy()), index=y.index)
    expect(got, mean.shift(24).iloc[48:], mistakes)


too_recent = Exercise(
    _too_recent,
    clue="Write down the three hours that go into the mean. How old is the newest? How old must it be?",
    worked=solutions.too_recent,
    why="The window held the target itself. A shift of 1 would still leak: a rolling mean moves by the lead.",
)


def _beyond_the_last_leaf(prediction: Any) -> None:
    mistakes = {
        "A line would say that. A tree can only return the mean of one of its leaves.": 400,
        "That is the mean of all rows, or the last t. Which leaf does t = 200 reach, and what is its y?": 99,
    }
    expect(pd.Series(prediction).squeeze(), 198, mistakes, reveal=False)


beyond_the_last_leaf = Exercise(
    _beyond_the_last_leaf,
    clue='Every question has the form "is t above some threshold?". Which row answers them as t = 200 does?',
    worked=solutions.beyond_the_last_leaf,
    why="Every t from 99 on lands in the last leaf, so the forecast stays at 198 for ever.",
)


def _one_product() -> pd.DataFrame:
    bakery = load_bakery()
    rows = bakery[(bakery["store"] == 2) & (bakery["product"] == 109)]
    return rows.set_index("date").drop(columns=["store", "product"]).asfreq("D")


lab = Lab(
    _one_product,
    horizon=28,
    target="sales",
    clue="Build the features of both tables at once. Fit on `history.index`, and predict `future.index`.",
    worked=solutions.lab,
    slack=0.4,
    why="The weekday and the holidays carry most of the forecast, and the lags tell it the recent level.",
    advice="Give the trees the weekday and the holiday flag. Is every lag at least 28 days? A shorter one is "
    "NaN on the days that you forecast.",
)
