"""Exercises of lesson 05."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, column_of, expect, tried
from forecasting_course.lessons.lesson05 import solutions
from helpers.data import load_air_passengers, load_bakery
from helpers.timeline import label

# `known_by` is a date by which the event was certain.
LISTED_EVENTS = pd.DataFrame(
    {
        "holiday": ["manning_plays", "manning_plays", "super_bowl", "manning_plays"],
        "ds": pd.to_datetime(["2014-01-19", "2014-02-02", "2015-02-01", "2015-01-11"]),
        "known_by": pd.to_datetime(["2014-01-13", "2014-01-20", "2014-01-01", "2015-01-05"]),
    }
)


def _weekly_pairs(pairs: int) -> None:
    mistakes = {
        "Each pair brings two weights, and the constant one more.": 7,
        "That is the number of columns. Each pair has two.": 6,
        "On whole days, the fourth pair repeats the third.": 4,
    }
    expect(pairs, 3, mistakes, reveal=False)


weekly_pairs = Exercise(
    _weekly_pairs,
    clue="Each pair is a sine and a cosine. How many columns are still missing?",
    worked=solutions.weekly_pairs,
    why="Three pairs and a constant are seven weights, one for each weekday. That is Prophet's default.",
)


def _forecast_months(forecast_months: Callable[..., Any]) -> None:
    passengers = load_air_passengers()
    table = pd.DataFrame({"ds": passengers.index, "y": passengers.to_numpy()})
    for months in (12, 5):
        result = tried(forecast_months(table.copy(), months))
        if not {"ds", "yhat"} <= set(getattr(result, "columns", ())):
            raise Wrong("Return the table that `predict` gives, with its columns `ds` and `yhat`.")
        wanted = pd.date_range("1961-01-01", periods=months, freq="MS")
        if list(result["ds"]) != list(wanted):
            raise Wrong(
                f"The history ends on 1960-12-01, so {months} months should run from 1961-01-01 to "
                f"{label(wanted[-1])}. Your {len(result)} dates run from {label(result['ds'].min())} to "
                f"{label(result['ds'].max())}."
            )


forecast_months = Exercise(
    _forecast_months,
    clue='How far apart are the new dates, unless you say? pandas writes the start of each month as `"MS"`.',
    worked=solutions.forecast_months,
    why="Prophet does not take the step from your data. Without `freq` it adds days.",
)


def _usable_events(usable: Callable[..., Any]) -> None:
    for origin in pd.to_datetime(["2014-01-15", "2014-01-20", "2014-11-26"]):
        kept = set(column_of(usable(LISTED_EVENTS.copy(), origin), "ds"))
        known = set(LISTED_EVENTS.loc[LISTED_EVENTS["known_by"] <= origin, "ds"])
        if kept - known:
            raise Wrong(f"On {origin:%Y-%m-%d} nobody knew of the game on {min(kept - known):%Y-%m-%d}.")
        if known - kept:
            raise Wrong(f"On {origin:%Y-%m-%d} the event of {min(known - kept):%Y-%m-%d} was known. Keep it.")


usable_events = Exercise(
    _usable_events,
    clue="What matters is when an event became known, and not when it takes place.",
    worked=solutions.usable_events,
    why="Whether a team reaches a game is itself a forecast. Listing it leaks the answer.",
)


def _event_column(column: Callable[..., Any]) -> None:
    dates = pd.date_range("2020-01-03", periods=20)
    events = pd.to_datetime(["2020-01-02", "2020-01-10", "2020-01-11"])
    since = (dates.to_numpy()[:, None] - events.to_numpy()) / np.timedelta64(1, "D")
    for days_after in (2, 0):
        inside = (since >= 0) & (since <= days_after)
        mistakes = {
            "Where two windows overlap, the column should still be 1.": inside.sum(axis=1),
            "The window is one day short: it holds the day and `days_after` more.": (
                inside & (since < days_after)
            ).any(axis=1),
            "An event just before the first date still reaches into it.": inside[:, 1:].any(axis=1),
        }
        given = {"dates": "20 days from 2020-01-03", "event_days": ", ".join(map(label, events))}
        wanted = pd.Series(inside.any(axis=1).astype(float), dates)
        expect(column(dates, events, days_after), wanted, mistakes, given=given | {"days_after": days_after})


event_column = Exercise(
    _event_column,
    clue="Shift `event_days` by 0, 1, ... days with `pd.Timedelta`, and use `dates.isin`.",
    worked=solutions.event_column,
    why="One column gives the whole window one weight. Prophet gives each day of it its own.",
)


def _store_sales() -> pd.Series:
    sales = load_bakery().query("store == 27").groupby("date")["sales"].sum()
    return sales.astype(float).asfreq("D")


lab = Lab(
    _store_sales,
    28,
    clue="Follow the recipe without its logarithms: a table of `ds` and `y`, the holidays, then `fit`.",
    worked=solutions.lab,
    why="Easter moves, so neither last week nor a smooth year can place it. Its own columns can.",
    advice='Call `add_country_holidays(country_name="DE")` before `fit`, and model the sales as they are.',
    share=0.6,
)
