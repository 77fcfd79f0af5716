"""Exercises of lesson 03."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, close, expect, expect_no_leak, tried
from forecasting_course.lessons.lesson03 import solutions
from helpers import data_path


def _two_updates(level: float) -> None:
    mistakes = {
        "That is the level after 150. Update it once more, with 70.": 110,
        "The new value gets the share α = 0.2, and the old level gets 0.8.": 84,
        "The second update starts from the new level, not from 100.": 94,
    }
    expect(level, 102, mistakes, reveal=False)


two_updates = Exercise(
    _two_updates,
    clue="The first update is 0.2 * 150 + 0.8 * 100. Its result is the old level of the second.",
    worked=solutions.two_updates,
    why="The level rises to 110 and falls back to 102: a small α keeps it calm while the values jump.",
)


def _fitted_values(smooth: Callable[..., Any]) -> None:
    y = pd.Series(np.random.default_rng(0).normal(10, 2, 30).round(1))
    for alpha in (0.3, 0.9):
        levels = y.ewm(alpha=alpha, adjust=False).mean().to_numpy()
        fitted = np.asarray(tried(smooth(y.to_numpy(copy=True), alpha)), dtype=float)
        if close(fitted, levels):
            raise Wrong("Each fitted value has already seen the value that it is meant to forecast.")
        if fitted.shape != y.shape:
            raise Wrong(f"Return one fitted value per step: {len(y)} here, not {fitted.size}.")
        # The first step has no past, so any value will do that does not come from a later step.
        expect(fitted, np.r_[fitted[0], levels[:-1]], given={"y": y.to_numpy(), "alpha": alpha})
    expect_no_leak(lambda series: smooth(series.to_numpy(copy=True), 0.3), y)


fitted_values = Exercise(
    _fitted_values,
    clue="Compare the order of the two lines in the loop with `single` above.",
    worked=solutions.fitted_values,
    why="The level had learnt from y_t before it was used to forecast y_t. That is a leak.",
)


def _look_ahead(look_ahead: Callable[..., Any]) -> None:
    level, slope, terms, horizon = 50, 2, [5, -1, -4], 7
    line, season = level + slope * np.arange(1, horizon + 1), np.resize(terms, horizon + 1)
    mistakes = {
        "The first forecast is one step ahead, so it needs the slope once.": line - slope + season[:-1],
        "The slope is right, but the first forecast should use terms[0].": line + season[1:],
    }
    given = {"level": level, "slope": slope, "terms": terms, "horizon": horizon}
    expect(look_ahead(level, slope, list(terms), horizon), line + season[:-1], mistakes, given=given)


look_ahead = Exercise(
    _look_ahead,
    clue="`range` counts from 0, but h in the equation counts from 1.",
    worked=solutions.look_ahead,
    why="Positions in a list count from 0, and steps ahead count from 1.",
)


def _m3_series() -> pd.Series:
    """A series on which ETS beats seasonal naive in each of the six years before the held-out one."""
    m3 = pd.read_csv(data_path("m3.csv.gz"))
    values = m3.loc[m3["series"] == "N2469", "value"].to_numpy()
    months = pd.date_range("1980", periods=len(values), freq="MS", name="month")  # the file has no dates
    return pd.Series(values, index=months, name="N2469")


lab = Lab(
    _m3_series,
    12,
    clue="Copy the loop over `candidates`, with `history` for `until_1959`. Then call `.forecast(12)`.",
    worked=solutions.lab,
    slack=0.9,
    why="The rise is steady, and the season grows with the level: AICc favours ETS(M,A,M).",
    advice="Use seasonal_periods=12. Try a trend with a multiplicative season, and compare AICc.",
)


def _half_widths(widths: Callable[..., Any]) -> None:
    misses, gamma, m, d_start, period = np.random.default_rng(0).uniform(0, 2, 35), 0.3, 2.5, 0.8, 7
    weeks = np.vstack([np.full(period, d_start), misses.reshape(-1, period)])
    d = pd.DataFrame(weeks).ewm(alpha=gamma, adjust=False).mean().to_numpy().ravel()
    mistakes = {
        "That is m d_t, which already holds today's error. Use last week's d.": m * d[period:],
        "That is d_{t-T}. Multiply it by m.": d[:-period],
    }
    given = {"misses": misses, "gamma": gamma, "m": m, "d_start": d_start}
    expect(widths(misses.copy(), gamma, m, d_start), m * d[:-period], mistakes, given=given)


half_widths = Exercise(
    _half_widths,
    clue="Start a list with 7 copies of `d_start`, and append one d a day. Entry t is then d_{t-T}.",
    worked=solutions.half_widths,
    why="Each band is known a week ahead, so a spike cannot widen its own.",
)
