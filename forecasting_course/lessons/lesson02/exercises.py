"""Exercises of lesson 02."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Wrong, expect, tried
from forecasting_course.lessons.lesson02 import solutions
from helpers import models
from helpers.backtesting import Forecaster, backtest
from helpers.data import load_air_passengers, load_bakery, load_nfl_views
from helpers.metrics import mape
from helpers.timeline import label


def _one_fold(one_fold: Callable[..., Any]) -> None:
    series = load_air_passengers()
    for cut, horizon in ((84, 12), (100, 3)):
        history, actual = tried(one_fold(series.copy(), cut, horizon))
        call = f"With cut={cut} and horizon={horizon}"
        if len(shared := history.index.intersection(actual.index)):
            raise Wrong(
                f"{call}, {label(shared[0])} is both in the history and among the values to forecast."
            )
        if len(actual) != horizon:
            raise Wrong(f"{call}, `actual` has {len(actual)} values. It should have {horizon}.")
        # Whether `cut` is the last value seen or the first one hidden is a matter of taste.
        if len(history) not in (cut, cut + 1):
            raise Wrong(f"{call}, the history has {len(history)} values. It should have the first {cut}.")
        if not pd.concat([history, actual]).equals(series.iloc[: len(history) + horizon]):
            raise Wrong(f"{call}, a value is skipped. `actual` should start right after the history ends.")


one_fold = Exercise(
    _one_fold,
    clue="Which is the last position in `history`, and which is the first in `actual`?",
    worked=solutions.one_fold,
    why="The history held the first value to be forecast. Distrust a score that looks too good.",
)


def _game_mape(forecast: float) -> None:
    outcomes = np.array([1000, 3000, 4000, 5000, 20000])
    lowest = min(mape(outcomes, np.full(5, guess)) for guess in outcomes)
    yours = mape(outcomes, np.full(5, float(forecast)))
    if not yours <= lowest + 0.1:
        raise Wrong(
            f"That has a MAPE of {yours:.1f}, and {lowest:.1f} is possible. Which outcome hurts most?"
        )


game_mape = Exercise(
    _game_mape,
    clue="Score each of the five outcomes as the forecast, with `helpers.mape(outcomes, np.full(5, guess))`.",
    worked=solutions.game_mape,
    why="The lowest outcome wins, far below the median: MAPE divides by the truth, so quiet days count most.",
)


def _year_ago(forecaster: Forecaster) -> None:
    views = load_nfl_views()
    complete = views.loc[:"2013-10-01"]
    values = complete.to_numpy()
    mistakes = {
        # The year before this origin has one gap, so both slips give the same values.
        "That is 365 days back, so weekdays differ. Use 364, and drop no missing day.": values[-365:][:60],
        "That is one day late: the first target is the day after the origin.": values[-363:][:60],
        "That is a year before the history's end. Start 364 days before tomorrow.": values[:-364][-60:],
    }
    expect(forecaster(complete.copy(), 60), values[-364:][:60], mistakes)
    if np.shape(forecaster(complete.copy(), 7)) != (7,):
        raise Wrong("Right for 60 days, but it should return `horizon` values, whatever that is.")
    across_gaps = np.asarray(forecaster(views.loc[:"2009-06-20"].copy(), 60), dtype=float)
    if np.isnan(across_gaps).any():
        raise Wrong("Right without gaps, but a gap a year ago gives NaN. Fill the history first.")
    if (across_gaps == 0).any():
        raise Wrong("A missing day is not a day with no views. Fill it from its neighbours.")


year_ago = Exercise(
    _year_ago,
    clue="It is the seasonal naive forecast with another period, on a history whose gaps are filled.",
    worked=solutions.year_ago,
    why="It knows the football year, but it also repeats last year's spikes. Later lessons average them out.",
)


def bakery_sales() -> pd.Series:
    """One store's daily sales of all three products, up to November 2018."""
    table = load_bakery()
    sales = table[table["store"] == 24].groupby("date")["sales"].sum()
    return sales.astype(float).asfreq("D").loc[:"2018-11-30"]


def _errors(forecaster: Forecaster, series: pd.Series, horizon: int, folds: int) -> np.ndarray:
    """A row for each fold, and a column for each step ahead."""
    rows = backtest(forecaster, series, horizon, folds)
    return (rows["actual"] - rows["forecast"]).to_numpy().reshape(folds, horizon)


def _check_histories(histories: list[pd.Series], series: pd.Series, horizon: int, folds: int) -> None:
    """Name the slip in the cuts, from what the learner's loop handed to the forecaster."""
    call = f"With horizon={horizon} and folds={folds}"
    if not histories:
        raise Wrong("Your function never called `forecaster`. Use the one that is passed in.")
    if any(len(history) == len(series) for history in histories):
        raise Wrong(f"{call}, the forecaster saw the whole series. Give it only the values before the cut.")
    if len(histories) != folds:
        raise Wrong(
            f"{call}, the forecaster was called {len(histories)} time(s). Check the start, stop and step "
            "of your range, and that `return` comes after the loop."
        )
    cuts = list(range(len(series) - folds * horizon, len(series), horizon))
    lengths = sorted(len(history) for history in histories)
    if lengths != cuts:
        raise Wrong(
            f"{call}, your histories have {lengths} values, and should have {cuts}. Each starts at the "
            "beginning, stops just before its cut, and is one horizon longer than the one before."
        )


def _check_backtest(my_backtest: Callable[..., Any], series: pd.Series, horizon: int, folds: int) -> None:
    histories = []

    def watched(history: pd.Series, horizon: int) -> np.ndarray:
        histories.append(history)
        return models.seasonal_naive(history, horizon)

    try:
        scores = tried(my_backtest(watched, series.copy(), horizon, folds))
    except ValueError as error:
        raise Wrong(
            f"With horizon={horizon} and folds={folds}: {error}\nAre there `horizon` actual values in every "
            "fold, starting at the cut? Use the function's arguments, and no fixed numbers."
        ) from error
    _check_histories(histories, series, horizon, folds)
    errors = _errors(models.seasonal_naive, series, horizon, folds)
    wanted = np.abs(errors).mean(axis=1)
    mistakes = {
        "That is the mean over all folds. Return a list with one MAE for each.": wanted.mean(),
        "The folds are newest first. Put the oldest first.": wanted[::-1],
        "Those are sums. Take the mean of each fold's absolute errors.": horizon * wanted,
        "High and low errors cancel. Take their absolute values.": errors.mean(axis=1),
        "That is only the last fold. Make the list before the loop, and append inside it.": wanted[-1:],
    }
    expect(scores, wanted, mistakes, given={"horizon": horizon, "folds": folds})


def _lab(my_backtest: Callable[..., Any]) -> str:
    sales = bakery_sales()
    _check_backtest(my_backtest, sales, horizon=14, folds=8)
    _check_backtest(my_backtest, sales.iloc[:500], horizon=10, folds=3)
    weekly = np.abs(_errors(models.seasonal_naive, sales, 14, 8)).mean(axis=1)
    flat = np.abs(_errors(models.median, sales, 14, 8)).mean(axis=1)
    gain = pd.Series(flat - weekly)
    return (
        f"On 8 folds of 14 days, the MAE is {weekly.mean():.0f} for seasonal naive and {flat.mean():.0f} for "
        f"the median. Seasonal naive wins {(gain > 0).sum()} folds, with a mean gain of {gain.mean():.0f} "
        f"and a standard error of {gain.sem():.0f}."
    )


lab = Exercise(
    _lab,
    clue="Start from the airline loop. Replace 12 by `horizon`, 5 by `folds`, and `passengers` by `series`.",
    worked=solutions.lab,
    why="Each forecast saw only its own past, and was scored on the days that came next.",
)
