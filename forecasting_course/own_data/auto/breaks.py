"""Breaks in a history: shocks that passed, shifts in level that stayed, and an end that could be either."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import median_filter

from forecasting_course.own_data.auto.dates import lasting_steps
from helpers.timeline import DAYS_PER_YEAR

SHOCK = 10  # times the usual distance from the running median
SPIKE = 6  # times the usual change from one step to the next
JUMP, SHIFT = 5, 7  # standard deviations of the other changes over as many steps: at the end, and before
LARGE = 0.2  # a change by a smaller share is no typo, and may well be real


class Jump(NamedTuple):
    start: int  # the first step at the new level
    ratio: float  # of the new level to the old
    followed: bool  # whether the forecast takes the new level, or leaves it out
    familiar: bool  # whether the series often jumps like this


def find_wild(y: np.ndarray) -> np.ndarray:
    """The step, if any, that is three times as far from the median as every other."""
    distance = np.nan_to_num(np.abs(y - _median(y[~np.isnan(y)])))
    return np.flatnonzero((distance > 3 * np.sort(distance)[-2:][0]) & (np.count_nonzero(distance) >= 8))


def find_jump(y: np.ndarray, factor: np.ndarray, days: float, zero: float, at_end: bool) -> Jump | None:
    """The sharpest change in level, if it stands out: among those too recent to trust, or among the rest."""
    width = lasting_steps(days)
    steps = np.flatnonzero(~np.isnan(y))[-max(1000, 12 * width) :]
    n, adjusted, trust = len(steps), y[steps] / factor[steps], np.minimum(factor[steps], 1)
    starts = np.arange(n - min(width, n // 3), n) if at_end else np.arange(width, n - width)
    if n < 4 or not len(starts):
        return None
    x = _logs(adjusted)
    x -= _median(np.diff(x[:-1])) * np.arange(n) * (n < 150)  # few steps are long ones, where a trend tells
    totals = np.cumsum([np.append(0, x * trust), np.append(0, trust)], axis=1)

    def change(start: np.ndarray, length: np.ndarray | int) -> np.ndarray:
        """The mean of `length` values from `start` on, less the mean before, in units of their noise."""
        sums, weights = totals[:, start] - totals[:, np.maximum(start - np.maximum(length, 3), 0)]
        later_sums, later_weights = totals[:, start + length] - totals[:, start]
        return (later_sums / later_weights - sums / weights) / np.sqrt(1 / weights + 1 / later_weights)

    at = starts[np.abs(change(starts, np.minimum(n - starts, width))).argmax()]
    k = min(n - at, width)
    changes = change(np.arange(1, n - k + 1), k)
    others = np.append(changes[: max(at - k, 1)], changes[at + k + 1 :]) / (changes[at - 1] or 1e-99)
    spread = max(_median(np.abs(others)) / 0.675, np.abs(others).mean()) * (1 + 2 * k / len(others))
    after = adjusted[at : at + k]
    old, new = _median(adjusted[max(at - max(k, 3), 0) : at]), _median(after)
    suspect = k == 1 and new < 0.6 * old  # an unfinished period is common, so it needs less evidence
    if (JUMP - 1.5 * suspect if at_end else SHIFT) * spread >= 1 or old <= 0:
        return None
    moved, share = np.abs(after - new) < np.abs(after - old), abs(new - old) / max(abs(old - zero), 1e-12)
    # If the new level is nearer to that of longer ago, then it was the old one that was odd.
    now, lately, longer = _median(x[at : at + k]), x[max(at - max(k, 3), 0) : at], x[max(at - 13 * k, 0) : at]
    recovered = abs(now - _median(longer)) < abs(now - _median(lately)) / 2
    familiar = np.sum(others > 0.7) > 2 * k
    if not moved[-1] or moved.mean() < 0.8 or share < LARGE / 4 or recovered or (familiar and k > 2):
        return None
    like_a_price = _wanders(x[: at : max(width // 7, 1)]) or (k == 2 and spread < 0.05)  # from day to day
    believable = k > max(2, width / 14) or (share < LARGE * (2 if new > old else 1) and like_a_price)
    return Jump(steps[at], new / old, new > 0 and believable, familiar) if at_end or new > 0 else None


def find_shocks(y: np.ndarray, factor: np.ndarray, step_days: float) -> np.ndarray:
    """Steps far from a running median. That follows a trend or a lasting shift, but not a passing one."""
    steps = np.flatnonzero(~np.isnan(y))
    if len(steps) < 3:
        return steps[:0]
    adjusted, trust = y[steps] / factor[steps], np.minimum(factor[steps], 1)
    # A spike is judged by its ratio to its neighbours, so that a digit too few counts like one too many.
    x = _logs(adjusted)
    padded = np.concatenate([[_median(x[:3])], x, [_median(x[-3:])]])
    distance = np.abs(padded - median_filter(padded, 5, mode="nearest"))[1:-1] * trust
    change = np.sort(np.abs(np.diff(x)))[max(len(x) - 4, 0) // 2]  # the median, less the two of a spike
    spikes = distance > max(SPIKE * change, 3 * LARGE)

    reach = int(min(len(steps) / 3, max(2 * DAYS_PER_YEAR / step_days, 3), 1000))
    last = adjusted[~spikes][-1] if len(steps) < 30 or _wanders(adjusted) else _median(adjusted[-3:])
    running = median_filter(np.append(adjusted, last), 2 * reach + 1, mode="nearest")[:-1]
    distance = np.abs(adjusted - running) * trust
    usual = max(_median(distance), _median(np.abs(np.diff(adjusted))))
    return steps[spikes | ((distance > SHOCK * usual) & (len(steps) >= 12 and usual > 1e-12))]


def _median(values: np.ndarray) -> float:
    ordered = np.sort(values)  # for a few hundred values, five times as fast as np.median
    return (ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2


def _logs(adjusted: np.ndarray) -> np.ndarray:
    return np.log(adjusted + 0.05 * _median(adjusted) + 1e-12)  # raised a little, so that a zero has one


def _wanders(y: np.ndarray) -> bool:
    """Whether four steps take the series clearly further than one, as they do a price."""
    return len(y) > 8 and _median(np.abs(y[4:] - y[:-4])) >= 1.5 * _median(np.abs(np.diff(y)))
