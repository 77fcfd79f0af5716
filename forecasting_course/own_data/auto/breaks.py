"""Breaks in a history: shocks that passed, which are left out, and shifts in level that stayed."""

import numpy as np
from scipy.ndimage import median_filter, uniform_filter1d

from forecasting_course.own_data.auto.dates import DAY, YEAR

SHOCK = 10  # times the usual distance from the running median
SHIFT = 7  # standard deviations of the values on either side


def find_shocks(y: np.ndarray, factor: np.ndarray, step_seconds: float) -> np.ndarray:
    """Steps far from the running median. That follows a trend or a lasting shift, but not a passing one."""
    steps = np.flatnonzero(~np.isnan(y))
    if len(steps) < 12:
        return steps[:0]
    adjusted = y[steps] / factor[steps]
    change = np.median(np.abs(np.diff(adjusted)))
    # In a series that wanders, a last value that jumps is the new level. In others it needs a second one.
    wanders = len(steps) < 30 or np.median(np.abs(adjusted[4:] - adjusted[:-4])) > 1.5 * change
    last = adjusted[-1] if wanders else np.median(adjusted[-3:])
    reach = int(min(len(steps) / 3, max(2 * YEAR / step_seconds, 3), 1000))
    median = median_filter(np.append(adjusted, last), 2 * reach + 1, mode="nearest")[:-1]
    distance = np.abs(adjusted - median) * np.minimum(factor[steps], 1)
    usual = max(np.median(distance), change)
    return steps[distance > SHOCK * usual] if usual > 1e-12 else steps[:0]


def find_shifts(y: np.ndarray, factor: np.ndarray, step_seconds: float) -> dict[int, float]:
    """The first step after each sudden shift in level, and the ratio of the new level to the old."""
    steps = np.flatnonzero(~np.isnan(y))
    width = max(5, round(7 * DAY / step_seconds))  # a shift must last a week, and five steps
    if len(steps) < 4 * width:
        return {}
    adjusted = y[steps] / factor[steps]
    centred = adjusted - adjusted.mean()
    mean, square = uniform_filter1d([centred, centred**2], width, origin=-(width // 2))[:, : 1 - width]
    variance = np.maximum(square - mean**2, 0)
    # Compare the window that ends before each step with the one that starts there.
    jump = np.abs(mean[width:] - mean[:-width])
    spread = np.sqrt((variance[width:] + variance[:-width]) / 2)
    size = jump / np.maximum(spread, max(np.median(spread), 1e-9))
    mean = mean + adjusted.mean()
    shifts = {}
    while size[best := size.argmax()] > SHIFT:
        if min(mean[best], mean[best + width]) > 1e-9:
            shifts[int(steps[best + width])] = mean[best + width] / mean[best]
        size[max(0, best - width + 1) : best + width] = 0
    return shifts
