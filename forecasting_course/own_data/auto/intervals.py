"""Prediction intervals from the errors that the same methods made on the recent history."""

import numpy as np
from scipy.special import stdtrit
from scipy.stats import nbinom

from forecasting_course.own_data.auto.smoothing import Line, forecast_from


def half_widths(
    y: np.ndarray, factor: np.ndarray, lines: list[Line], steps: np.ndarray, point: np.ndarray, recent: int
) -> np.ndarray:
    """Half the width of an 80% interval around `point`, `steps` ahead. `y` is divided by its `factor`."""
    n = len(y)
    if n < 2:
        return np.zeros(len(steps))
    # One row of errors for each of a few distances ahead, one column for each recent step.
    ahead = np.unique(np.rint(max(1, n // 3) ** np.linspace(0, 1, 9)).astype(int))
    targets = np.arange(max(1, n - recent), n)
    origins = targets - ahead[:, None]
    known = origins >= 0
    fitted = forecast_from(lines, np.maximum(origins, 0), ahead[:, None]) * factor[targets]
    errors = np.abs(y[targets] * factor[targets] - fitted)

    least = 0.05 * np.abs(fitted[0]).mean() + 1e-12
    # Errors are taken to grow with the root of the forecast, which is between staying alike and keeping pace.
    ordered = np.sort(np.where(known, errors / np.sqrt(np.maximum(fitted, least)), np.inf), axis=1)
    count = known.sum(axis=1)
    rank = np.minimum(np.ceil(0.8 * (count + 1)).astype(int), count)
    widths = np.maximum.accumulate(ordered[np.arange(len(ahead)), rank - 1])

    beyond = np.sqrt(np.maximum(steps / ahead[-1], 1))  # past the furthest distance, as in a random walk
    # The methods were fitted to these very errors, which flatters them, and more so far ahead.
    allowance = 1 + np.minimum(steps / n, 1)
    return np.interp(steps, ahead, widths) * beyond * allowance * np.sqrt(np.maximum(point, least))


def to_level(level: float, n: int) -> float:
    """How much wider than at 80% an interval is at `level`. Student's t allows for heavy tails."""
    freedom = min(max(n - 1, 2), 8)
    return stdtrit(freedom, (1 + level) / 2) / stdtrit(freedom, 0.9)


def count_bounds(y: np.ndarray, past_rate: np.ndarray, rate: np.ndarray, level: float) -> np.ndarray:
    """Bounds for intermittent sales: a negative binomial, in units of the smallest sale, around `rate`."""
    if not y.any():
        return np.zeros((2, len(rate)))
    unit = max(y[y > 0].min(), y.max() / 1000)
    spread = max(np.sum((y - past_rate) ** 2) / np.sum(past_rate) / unit, 1.001)  # variance over mean
    shape = np.maximum(rate / unit, 1e-9) / (spread - 1)
    shares = np.array([[(1 - level) / 2], [level], [(1 + level) / 2]])
    lower, one_sided, two_sided = unit * nbinom.ppf(shares, shape, 1 / spread)
    # Nothing falls below a lower bound of zero, so there all the misses may lie above.
    return np.array([lower, np.where(lower == 0, one_sided, two_sided)])
