"""Four kinds of exponential smoothing on a series without seasons, and their mean.

One pass of the recursion tries every setting at once. It also gives the forecast from every past step,
and the interval is made from the errors of those.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

# The settings to try: first those of simple smoothing, which has no slope, then those of a damped trend.
ALPHAS = (0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 0.9, 1.0)
SIMPLE = [(alpha, 0.0, 0.0) for alpha in ALPHAS]
DAMPED = list(product(ALPHAS[1:], (0.01, 0.1, 0.3), (0.88, 0.95, 0.99)))
ALPHA, BETA, PHI = np.array(SIMPLE + DAMPED).T


class Line(NamedTuple):
    """One part of a forecast: a level and a slope after each step, and the damping of that slope."""

    level: np.ndarray
    slope: np.ndarray
    phi: float


def forecast_from(lines: list[Line], origins: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """The sum of the parts, `steps` ahead of `origins`."""
    total = np.zeros(1)
    for level, slope, phi in lines:
        reach = steps if phi == 1 else phi * (1 - phi**steps) / (1 - phi)
        total = total + level[origins] + reach * slope[origins]
    return total


def smooth(y: np.ndarray, trust: np.ndarray, start: float) -> tuple[np.ndarray, np.ndarray]:
    """Holt's damped recursion. Levels and slopes have a row for each step and a column for each setting."""
    levels, slopes = np.empty((2, len(y), len(ALPHA)))
    level, slope = np.full(len(ALPHA), start), np.zeros(len(ALPHA))
    for t, (value, weight) in enumerate(zip(y.tolist(), trust.tolist(), strict=True)):
        slope = PHI * slope
        level = level + slope
        correction = (ALPHA if weight == 1 else ALPHA * weight) * (value - level)
        levels[t] = level = level + correction
        slopes[t] = slope = slope + BETA * correction
    return levels, slopes


def fit_lines(y: np.ndarray, trust: np.ndarray, usual_horizon: int) -> tuple[str, list[Line]]:
    """The name of what was chosen, and its parts. A step with less `trust` moves the level less."""
    n, flat = len(y), np.zeros(len(y))
    if n < 4 or np.ptp(y) < 1e-12:
        return "naive", [Line(y, flat, 1)]
    levels, slopes = smooth(y, trust, start=_straight_line(y[:10])[0])
    near = _losses(y, trust, levels, slopes, ahead=max(1, min(usual_horizon // 4, n // 16)))
    far = _losses(y, trust, levels, slopes, ahead=max(1, min(usual_horizon // 2, n // 4)))

    simple_near, simple_far = near[: len(SIMPLE)].argmin(), far[: len(SIMPLE)].argmin()
    damped_near, best_far = len(SIMPLE) + near[len(SIMPLE) :].argmin(), far.argmin()
    # Theta is simple smoothing plus half of the long-run slope (Hyndman and Billah, 2003).
    half_slope, alpha = _straight_line(y)[1] / 2, ALPHA[simple_near]
    lag = (1 - alpha) * (1 - (1 - alpha) ** np.arange(1, n + 1)) / alpha
    drift = (levels[-1, simple_far] - levels[0, simple_far]) / (n - 1)
    methods = [
        Line(levels[:, simple_near] + half_slope * lag, flat + half_slope, 1),
        Line(levels[:, simple_far], flat + drift, 1),
        Line(levels[:, damped_near], slopes[:, damped_near], PHI[damped_near]),
        Line(levels[:, best_far], slopes[:, best_far], PHI[best_far]),
    ]
    sloped = n >= usual_horizon or abs(np.corrcoef(y, np.arange(n))[0, 1]) > 0.9  # a few values may be chance
    lines = [Line(level / len(methods), sloped * slope / len(methods), phi) for level, slope, phi in methods]
    return "combination", lines + _pulls(y, trust, lines, usual_horizon)


def _pulls(y: np.ndarray, trust: np.ndarray, lines: list[Line], usual: int) -> list[Line]:
    """Corrections that a long history can teach: the last value lingers, and a level returns to its mean."""
    origins = np.arange(max(10, len(y) - 1000), len(y) - usual)
    if len(origins) < 100:
        return []
    level, flat = sum(line.level for line in lines), np.zeros(len(y))
    ahead = np.unique(np.rint(usual ** np.linspace(0, 1, 6)).astype(int))[:, None]
    errors = (y[origins + ahead] - forecast_from(lines, origins, ahead)).ravel()
    weight = (trust[origins + ahead] * np.gradient(ahead, axis=0) ** 0.5).ravel()
    typical, left = np.abs(errors).mean() + 1e-12, (y - level) * trust
    pulls = [Line(left, -left / 4, 0.8)]  # this comes to left * 0.8 ** steps
    gaps = [_running_mean(y, trust, 1 - rate / usual) - level for rate in (0.1, 1)] + [flat + typical]
    for gap, phi in zip(gaps, np.exp(-np.array([2, 5, 5]) / usual), strict=True):
        pulls.append(Line(flat, gap * (1 - phi) / phi, phi))  # it closes the gap little by little
    inputs = np.array([forecast_from([pull], origins, ahead).ravel() for pull in pulls])
    shares = np.zeros(len(pulls))
    for _ in range(4):  # least absolute errors, by reweighting, and shrunk where the history is short
        weighted = inputs * weight / np.maximum(np.abs(errors - shares @ inputs), typical / 5)
        both = weighted @ inputs.T
        shrinkage = np.diag(np.diag(both) * usual / len(origins) + 1e-30)
        shares = np.linalg.solve(both + shrinkage, weighted @ errors)
    pairs = zip(shares, pulls, strict=True)
    return [Line(share * pull.level, share * pull.slope, pull.phi) for share, pull in pairs]


def _running_mean(y: np.ndarray, trust: np.ndarray, memory: float) -> np.ndarray:
    total, count = lfilter([1], [1, -memory], [y * trust, trust])
    return total / count


def _losses(
    y: np.ndarray, trust: np.ndarray, levels: np.ndarray, slopes: np.ndarray, ahead: int
) -> np.ndarray:
    """Each setting's total absolute error, so many steps `ahead`."""
    reach = PHI * (1 - PHI**ahead) / (1 - PHI)
    errors = y[ahead:, None] - levels[:-ahead] - reach * slopes[:-ahead]
    return trust[ahead:] @ np.abs(errors)


def _straight_line(y: np.ndarray) -> tuple[float, float]:
    """The first value and the slope of the least-squares line."""
    t = np.arange(len(y)) - (len(y) - 1) / 2
    slope = t @ y / (t @ t)
    return y.mean() + slope * t[0], slope


def fit_rate(y: np.ndarray, trust: np.ndarray, steps_per_year: float) -> list[Line]:
    """The mean of two running means: one that remembers about a year, and the one that did best.

    Few sales say little about how fast to forget, so the choice gets only half the weight. It is made by
    squared errors, as absolute ones would favour zero.
    """
    a_year = 1 - 2 / (max(steps_per_year, 12) + 1)
    rates = [_running_mean(y, trust, memory) for memory in (a_year, 1.0, 0.99, 0.97, 0.93, 0.88, 0.8)]
    best = min(rates, key=lambda rate: trust[1:] @ (y[1:] - rate[:-1]) ** 2)
    return [Line((rates[0] + best) / 2, np.zeros(len(y)), 1)]
