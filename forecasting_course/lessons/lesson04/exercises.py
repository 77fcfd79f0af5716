"""Exercises of lesson 04."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, close, expect, tried
from forecasting_course.lessons.lesson04 import solutions
from helpers.metrics import mae
from helpers.tasks import Task


def _undo_differences(undo: Callable[..., Any]) -> None:
    for last, changes in ((100, np.array([5.0, -2, 4])), (-3, np.array([1.0, 1, 0, -6]))):
        mistakes = {
            "Each change starts from `last` again. It should start from the value before it.": last + changes,
            "Those are the total changes. They still need the value that they start from.": changes.cumsum(),
            "Return only the new values, without `last` itself.": np.r_[last, changes].cumsum(),
        }
        given = {"last": last, "changes": changes}
        expect(undo(last, changes.copy()), last + changes.cumsum(), mistakes, given=given)


undo_differences = Exercise(
    _undo_differences,
    clue="The second value is the last known one plus the first two changes.",
    worked=solutions.undo_differences,
    why="A running sum undoes a difference. It adds up the errors too, so forecasts grow less certain.",
)


def mystery_series() -> np.ndarray:
    """The series of exercise 3."""
    return np.convolve(np.random.default_rng(0).normal(size=3000), [1, 0.7, 0.6], mode="valid")


def _name_the_process(order: tuple[int, int]) -> None:
    mistakes = {
        "For an AR process the PACF would stop sharply. Which of the two plots does?": (2, 0),
        "The right kind. Count the bars of the ACF that stand clear of the band.": (0, 1),
    }
    expect(order, (0, 2), mistakes, reveal=False)


name_the_process = Exercise(
    _name_the_process,
    clue="One of the two plots drops to nothing after a few lags, and the other fades.",
    worked=solutions.name_the_process,
    why="The ACF stops after lag 2 while the PACF fades, which is the mark of MA(2).",
)


def _pick(pick: Callable[..., Any]) -> None:
    # Validation is all 10s and the test all 20s, so the two splits favour different constants.
    task = Task("Two levels", pd.Series([10.0] * 30 + [20.0] * 12), horizon=2, metric=mae)
    candidates = {f"always {c}": lambda history, horizon, c=c: np.full(horizon, c) for c in (19, 11, 3)}
    winner, score = tried(pick(candidates, task))
    if winner != "always 11":
        raise Wrong("Your winner is not the best on validation. Never choose on the test.")
    if not close(score, 20 - 11):
        raise Wrong("The right winner. Now report its score on the test split, not the one it won with.")


pick = Exercise(
    _pick,
    clue="Choosing and reporting need different splits.",
    worked=solutions.pick,
    why="The best of many scores is partly luck. Only a split with no part in the choice is a fair test.",
)


def _ar1_forecast(forecast: Callable[..., Any]) -> None:
    for last, mean, phi in ((15, 10, 0.8), (-2, 3, -0.5)):
        h = np.arange(1, 15)
        mistakes = {
            "That fades to zero. It is the distance from the mean that shrinks.": last * phi**h,
            "That starts with today's value. The first forecast is tomorrow's.": (
                mean + (last - mean) * phi ** (h - 1)
            ),
        }
        given = {"last": last, "mean": mean, "phi": phi}
        expect(forecast(last, mean, phi, 14), mean + (last - mean) * phi**h, mistakes, given=given)


ar1_forecast = Exercise(
    _ar1_forecast,
    clue="With future shocks at zero, each day keeps a fraction φ of the distance from the mean.",
    worked=solutions.ar1_forecast,
    why="After 14 days 0.8^14, about 4%, is left. Far ahead, an AR forecast is simply the mean.",
)


def _monthly_co2() -> pd.Series:
    from statsmodels.datasets import co2

    return co2.load_pandas().data["co2"].resample("MS").mean().loc["1982":]


lab = Lab(
    _monthly_co2,
    horizon=24,
    clue="Draw the ACF of history.diff().diff(12).dropna(). Which two bars stand out, and where have you "
    "seen them before? The yearly wave does not grow, so you need no logarithm.",
    worked=solutions.lab,
    share=0.3,
    why="Differences for the trend and the season, and a term for each bar of the ACF, were enough.",
    advice="The series has a trend and a 12-month season, so give both `order` and `seasonal_order` a "
    "difference. If you fitted to logs, undo them with np.exp.",
)
