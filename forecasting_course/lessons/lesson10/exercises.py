"""Exercises of lesson 10."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

import helpers
from forecasting_course.checking import Exercise, Wrong, close, expect, tried
from forecasting_course.checking.interval_lab import IntervalLab
from forecasting_course.lessons.lesson10 import solutions


def _growing_width(times_wider: Any) -> None:
    mistakes = {
        "That is how much the variance grows. The width follows its square root.": 64,
        "That is the answer for φ = 0, where each shock is forgotten at once.": 1,
    }
    expect(times_wider, 8, mistakes, 0.003, reveal=False)


growing_width = Exercise(
    _growing_width,
    clue="With φ = 1, each step adds σ² to the variance. What is the variance after 64 steps, and its root?",
    worked=solutions.growing_width,
    why="A random walk never forgets a shock, so its interval grows like √h for ever.",
)


class _Witness(BaseEstimator):
    """A model that forecasts zero and notes the rows it is given, whose first column is their number."""

    def __init__(self) -> None:
        self.trained: set[float] = set()
        self.scored: set[float] = set()

    def __sklearn_clone__(self) -> Self:
        return self  # so that it still sees the rows when an answer works on copies of the model

    def fit(self, X: Any, y: Any) -> Self:
        self.trained = set(np.asarray(X)[:, 0])
        return self

    def predict(self, X: Any) -> np.ndarray:
        rows = set(np.asarray(X)[:, 0])
        if not self.trained:
            raise Wrong("The model must be fitted before it forecasts.")
        if rows & self.trained:
            raise Wrong(
                "The scores come from rows that the model trained on, and it may have memorised those."
            )
        if min(rows) < max(self.trained):
            raise Wrong("Split by time: calibrate on rows that come after those the model trained on.")
        self.scored |= rows
        return np.zeros(len(X))


def _training_errors(fit_margin: Callable[..., Any]) -> None:
    X, y = np.arange(1000.0)[:, None], np.random.default_rng(0).normal(size=1000)
    model = _Witness()
    margin = tried(fit_margin(model, X, y.copy()))
    if len(model.scored) < 20:
        raise Wrong("Forecast a good number of held-out rows with `model`, and take the margin from those.")
    scores = np.abs(y[np.isin(X[:, 0], list(model.scored))])
    if abs((scores <= margin).mean() - 0.8) > 2 / len(scores):
        raise Wrong("The split is right, but the margin should hold 80% of the held-out absolute errors.")


training_errors = Exercise(
    _training_errors,
    clue="Which rows has the tree already seen? Train on the earlier ones, and score the later ones.",
    worked=solutions.training_errors,
    why="A deep tree memorises its training rows. Only errors on unseen rows say how wrong it will be.",
)


def _known_errors(rolling_margin: Callable[[pd.Series], Any]) -> None:
    hours = pd.date_range("2012-10-01", periods=600, freq="h")
    errors = pd.Series(np.random.default_rng(0).normal(size=600), hours)

    def margins(values: pd.Series) -> np.ndarray:
        result = tried(rolling_margin(values.copy()))
        return np.asarray(result.reindex(hours) if isinstance(result, pd.Series) else result, dtype=float)

    given = margins(errors)
    if given.shape != errors.shape:
        raise Wrong("Return one margin for each hour, with NaN where too few errors are known.")
    for t in range(200, 600, 20):
        if not close(margins(errors.where(hours <= hours[t - 24], 100))[t], given[t]):
            raise Wrong(
                "A margin uses errors from the 23 hours before its target, or later. Those are unknown."
            )
    # Any of the usual definitions of a quantile lies between these two.
    low, high = (errors.abs().rolling(168).quantile(tau).shift(24).to_numpy() for tau in (0.79, 0.81))
    if not ((low <= given) & (given <= high))[200:].all():
        raise Wrong("Nothing leaks, but use the absolute errors of the 168 hours that end 24 hours before.")


known_errors = Exercise(
    _known_errors,
    clue="Take `.abs()`, then `.rolling(...).quantile(...)`. How far must the result be shifted?",
    worked=solutions.known_errors,
    why="With shift(1), the interval would widen an hour into a surprise that nobody knew of a day before.",
)


def _bikes_ready(ready: Any) -> None:
    demand = np.array([120, 150, 180, 200, 210, 240, 260, 330, 420, 690])
    mistakes = {
        "That is the mean. The two costs differ, so aim for a quantile.": demand.mean(),
        "That is the median, which suits equal costs.": np.median(demand),
        "The costs are the wrong way round: a shortage is the dear mistake.": 180,
        "The right quantile, but interpolated. A value in the list costs less.": np.quantile(demand, 0.75),
    }
    expect(ready, 330, mistakes, reveal=False)


bikes_ready = Exercise(
    _bikes_ready,
    clue="Find τ, then the smallest value that meets demand at least that often. Or try every number.",
    worked=solutions.bikes_ready,
    why="τ = 0.75, and 330 is the smallest stock that is enough at least 75% of the time.",
)


def _one_product() -> pd.Series:
    rows = helpers.load_bakery().query("store == 2 and product == 101")
    return rows.set_index("date")["sales"].astype(float).asfreq("D")


lab = IntervalLab(
    _one_product,
    horizon=84,
    clue=(
        "The week is strong, so start from `models.seasonal_naive`. Backtest it on `history` with "
        "`folds=52, step=7`, pivot the absolute errors by origin and step, "
        "and take the 43rd smallest in each column."
    ),
    worked=solutions.lab,
    why=(
        "Your interval holds enough of the values, and is far narrower than the flat band. "
        "To narrow it further, wrap a better forecast, such as each weekday's median over eight weeks."
    ),
)
