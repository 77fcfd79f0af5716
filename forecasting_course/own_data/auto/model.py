"""One forecast from one history: closures, then seasons and shocks, then smoothing, then the interval."""

from typing import NamedTuple

import numpy as np

from forecasting_course.own_data.auto.breaks import find_shifts, find_shocks
from forecasting_course.own_data.auto.closures import Closures, find_closures
from forecasting_course.own_data.auto.dates import YEAR, Calendar, Cycle, usual_horizon
from forecasting_course.own_data.auto.intervals import count_bounds, half_widths, to_level
from forecasting_course.own_data.auto.seasons import find_seasons
from forecasting_course.own_data.auto.smoothing import fit_lines, fit_rate, forecast_from

SMOOTHED_STEPS = 1500  # the level has long forgotten anything older
NO_STEPS = np.array([], dtype=int)


class Forecast(NamedTuple):
    values: np.ndarray  # three rows: forecast, lower and upper
    method: str
    closures: Closures
    seasons: list[Cycle]
    shocks: np.ndarray  # the steps that were left out
    shifts: list[int]  # the steps at which the level shifted


def predict(history: np.ndarray, calendar: Calendar, horizon: int, level: float) -> Forecast:
    """Forecast from `history` alone. It has at least one value, and `calendar` starts where it does."""
    n, total = len(history), len(history) + horizon
    closures = find_closures(history, calendar, total)
    y = np.where(closures.closed[:n], np.nan, history)
    seen = y[~np.isnan(y)]
    if not seen.any():
        return Forecast(np.zeros((3, horizon)), "zero", closures, [], NO_STEPS, [])

    # Work in units of the largest value. A series with negative values is lifted far above zero,
    # where multiplying by a seasonal factor is the same as adding a seasonal amount.
    unit, negative = np.abs(seen).max(), seen.min() < 0
    lift = 1000 if negative else 0
    y = y / unit + lift
    usual = usual_horizon(calendar.step_seconds)
    recent = max(48, 6 * usual)
    intermittent = _is_intermittent(seen[-recent:], paused="pause" in closures.causes)

    cycles = list(calendar.cycles.values())
    seasons = find_seasons(y, cycles, total, intermittent)
    shocks, shifts = NO_STEPS, {}
    if not intermittent:
        shocks = find_shocks(y, seasons.factor[:n], calendar.step_seconds)
        y[shocks] = np.nan
        shifts = find_shifts(y, seasons.factor[:n], calendar.step_seconds)
        for step, ratio in shifts.items():
            y[:step] *= ratio
    if len(shocks) or shifts:
        seasons = find_seasons(y, cycles, total, intermittent)

    # Closed and missing steps are skipped, so distances are counted in open steps.
    used = np.flatnonzero(~np.isnan(y))[-SMOOTHED_STEPS:]
    steps = np.maximum(np.cumsum(~closures.closed[used[-1] + 1 :])[-horizon:], 1)
    factor, future_factor = seasons.factor[used], seasons.factor[n:]
    adjusted = y[used] / factor
    trust = np.minimum(factor / 0.7, 1)  # dividing by a small factor magnifies the noise
    if intermittent:
        method, lines = "rate", fit_rate(adjusted, trust, YEAR / calendar.step_seconds)
    else:
        method, lines = fit_lines(adjusted, trust, usual)
    point = forecast_from(lines, np.array(-1), steps) * future_factor

    if intermittent and not negative:
        past_rate = lines[0].level * factor
        lower, upper = count_bounds(y[used][-recent:], past_rate[-recent:], point, level)
    else:
        half = half_widths(adjusted, factor, lines, steps, point, recent)
        # 1.28 standard deviations of the seasons' own error make its 80% interval.
        half = np.sqrt(half**2 + 1.28**2 * seasons.doubt * point**2) * to_level(level, len(used))
        lower, upper = point - half, point + half
    values = (np.array([point, np.minimum(lower, point), np.maximum(upper, point)]) - lift) * unit
    if not negative:
        values = np.maximum(values, 0)
    values[:, closures.closed[n:]] = 0
    return Forecast(values, method, closures, seasons.found, shocks, sorted(shifts))


def _is_intermittent(y: np.ndarray, paused: bool) -> bool:
    """Whether the values are often zero, or are counts so small that they are zero now and then."""
    small_counts = (y.min() == 0 or paused and y.min() > 0) and y.mean() < 5 and not (y % 1).any()
    return bool(small_counts or np.mean(y == 0) > 0.25)
