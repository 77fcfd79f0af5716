"""One forecast from one history: closures, then seasons and breaks, then smoothing, then the interval."""

from typing import NamedTuple

import numpy as np

from forecasting_course.own_data.auto.breaks import Jump, find_jump, find_shocks, find_wild
from forecasting_course.own_data.auto.closures import Closures, find_closures
from forecasting_course.own_data.auto.dates import Calendar, usual_horizon
from forecasting_course.own_data.auto.intervals import count_bounds, half_widths, to_level
from forecasting_course.own_data.auto.peaks import with_peaks
from forecasting_course.own_data.auto.seasons import Seasons, find_seasons
from forecasting_course.own_data.auto.smoothing import fit_lines, fit_rate, forecast_from
from helpers.timeline import DAYS_PER_YEAR

SMOOTHED_STEPS = 1500  # the level has long forgotten anything older


class Forecast(NamedTuple):
    values: np.ndarray  # three rows: forecast, lower and upper
    method: str
    closures: Closures
    seasons: Seasons
    shocks: np.ndarray  # the steps that were left out
    shift: Jump | None = None  # one that has lasted
    end: Jump | None = None  # one that is too recent to trust


def predict(history: np.ndarray, calendar: Calendar, horizon: int, level: float) -> Forecast:
    """Forecast from `history` alone. It has at least one value, and `calendar` starts where it does."""
    if np.nanmin(history) < 0 and np.nanmax(history) <= 0:  # costs, say, written as negative amounts
        mirrored = predict(-history, calendar, horizon, level)
        return mirrored._replace(values=0 - mirrored.values[[0, 2, 1]])
    n, total = len(history), len(history) + horizon
    closures = find_closures(history, calendar, total)
    y = np.where(closures.closed[:n] | closures.idle, np.nan, history)
    seen = y[~np.isnan(y)]
    if not seen.any():
        return Forecast(np.zeros((3, horizon)), "zero", closures, Seasons(np.ones(total), [], 0), seen[:0])

    # Work in units of the largest value. A series with negative values is lifted far above zero,
    # where multiplying by a seasonal factor is the same as adding a seasonal amount.
    unit, negative = np.abs(seen).max(), seen.min() < 0
    lift = 1000 if negative else 0
    usual = usual_horizon(calendar.step_days)
    recent = max(48, usual * (6 if usual < 28 else 14))
    intermittent = _is_intermittent(seen[-max(48, 6 * usual) :])
    y = y / unit + lift

    shocks, tame, end, shift = find_wild(y), y.copy(), None, None
    tame[shocks] = np.nan  # a doubtful value would distort the seasons by which it is to be judged
    year = round(DAYS_PER_YEAR / calendar.step_days)
    if not intermittent and n > year + 1 and y[-1] < 0.75 * np.fmax(y[-2], y[-1 - year]):
        tame[-1] = np.nan
    seasons = find_seasons(tame, calendar, total, intermittent)
    if intermittent:
        y = tame
    else:
        seasons = with_peaks(seasons, y, calendar)
        end = _settled(y, find_jump(y, seasons.factor, calendar.step_days, lift, at_end=True))
        shocks = find_shocks(y, seasons.factor, calendar.step_days)
        y[shocks] = np.nan
        shift = _settled(y, find_jump(y, seasons.factor, calendar.step_days, lift, at_end=False))
        if not np.array_equal(y, tame, equal_nan=True):
            seasons = with_peaks(find_seasons(y, calendar, total, intermittent), y, calendar)
    if negative and np.isin(np.flatnonzero(history < 0), shocks).all():  # so the minus signs were slips
        return predict(np.maximum(history, 0), calendar, horizon, level)

    # Closed and missing steps are skipped, so distances are counted in open steps.
    used = np.flatnonzero(~np.isnan(y))[-SMOOTHED_STEPS:]
    steps = np.maximum(np.cumsum(~closures.closed[used[-1] + 1 :])[-horizon:], 1)
    factor, future_factor = seasons.factor[used], seasons.factor[n:]
    adjusted = y[used] / factor
    trust = np.minimum(factor / 0.7, 1)  # dividing by a small factor magnifies the noise
    if intermittent:
        method, lines = "rate", fit_rate(adjusted, trust, DAYS_PER_YEAR / calendar.step_days)
    else:
        method, lines = fit_lines(adjusted, trust, usual)
    # A falling trend stops short of a zero that the series has never shown.
    point = np.maximum(forecast_from(lines, np.array(-1), steps), adjusted.min() / 4) * future_factor

    if intermittent and not negative:
        past_rate = lines[0].level * factor
        lower, upper = count_bounds(y[used][-recent:], past_rate[-recent:], point, level)
    else:
        half = half_widths(adjusted, factor, lines, steps, point, recent)
        # 1.28 standard deviations of the seasons' own error make its 80% interval.
        half = np.sqrt(half**2 + 1.28**2 * seasons.doubt * point**2) * to_level(level, len(used))
        lower, upper = point - half, point + half
    if end and not end.familiar:
        other = 1 / end.ratio if end.followed else end.ratio
        lower, upper = np.minimum(lower, lower * other), np.maximum(upper, upper * other)
    values = (np.array([point, np.minimum(lower, point), np.maximum(upper, point)]) - lift) * unit
    values = values if negative else np.maximum(values, 0)
    if closures.ending:  # the longer the zeros have lasted, the more of the three rows are zero
        values[1], values[2] = np.minimum(values[1], 0), np.maximum(values[2], 0)
        values[{"paused": [], "stopped": [0], "ended": [0, 1, 2]}[closures.ending]] = 0
    values[:, closures.closed[n:]] = 0
    values[:, closures.blank[n:]] = np.nan
    return Forecast(values, method, closures, seasons, shocks, shift, end)


def _settled(y: np.ndarray, jump: Jump | None) -> Jump | None:
    """Put `y` on one level, in place: scale what came before the `jump`, or leave out what came after."""
    if jump and jump.followed:
        y[: jump.start] *= jump.ratio
    elif jump:
        y[jump.start :] = np.nan
    return jump


def _is_intermittent(y: np.ndarray) -> bool:
    """Whether the values are often zero, or are counts so small that they are zero now and then."""
    small_counts = (y.min() == 0 or y.min() > 0 and len(y) < 12) and y.mean() < 5 and not (y % 1).any()
    return bool(small_counts or np.mean(y == 0) > 0.25)
