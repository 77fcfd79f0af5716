"""What the dates say: the step, the rows that are absent, and the cycles that a season could follow."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from forecasting_course.own_data.reading.steps import common_gap, find_step
from helpers.timeline import on_timestamps, regular_index, steps_per_year

DAY = 86_400  # seconds
YEAR = 365.25 * DAY


class Cycle(NamedTuple):
    """A day, a week or the like. For every step: which one it falls in, and where in it."""

    name: str
    steps: int
    number: np.ndarray
    position: np.ndarray


class Calendar(NamedTuple):
    """The steps of the history and of the forecast, on the local clock. Numbered steps have no `clock`."""

    clock: pd.DatetimeIndex | None
    step_seconds: float
    cycles: dict[str, Cycle]


def with_absent_rows(data: pd.Series | pd.DataFrame) -> pd.Series | pd.DataFrame:
    """Add a row of NaN for each step that has none. Any other fault is left for `regular` to name."""
    data = on_timestamps(data)
    index = data.index
    if not isinstance(index, pd.DatetimeIndex) or index.freq is not None or len(index) < 2:
        return data
    if not (index.is_unique and index.is_monotonic_increasing):
        return data
    with suppress(ValueError):
        return data.set_axis(regular_index(index))
    # Days are counted on the local clock, and shorter steps in UTC.
    clock = index.tz_convert(None) if index.tz and len(set(index.time)) > 1 else index.tz_localize(None)
    step = find_step(clock, common_gap)
    seconds = (clock[0] + step - clock[0]).total_seconds()
    gaps = np.diff(clock) / np.timedelta64(1, "s")
    if seconds < DAY and gaps.mean() > 100 * seconds:
        raise ValueError(
            "The dates have no regular step. If each row is one sale or event, add them up first, "
            'for example with .resample("D").sum().'
        )
    if seconds < 8 * DAY and gaps.min() >= 25 * DAY:
        raise ValueError('The dates are months apart, on varying days. Use .to_period("M"), or "Q".')
    steps = pd.date_range(index[0], index[-1], freq=step, name=index.name)
    return data.reindex(steps) if index.isin(steps).all() else data


def step_seconds(index: pd.Index) -> float:
    """The mean length of a step. Numbered steps have no seasons, and are otherwise treated as months."""
    return YEAR / (steps_per_year(pd.Series(0.0, index)) if isinstance(index, pd.DatetimeIndex) else 12)


def usual_horizon(seconds: float) -> int:
    """A day of minutes, 48 hours, 28 days, 13 weeks, 12 months, 8 quarters or 5 years."""
    if seconds < 3000:
        return min(round(DAY / seconds), 1440)
    for days, horizon in {0.9: 48, 2: 28, 20: 13, 45: 12, 200: 8}.items():
        if seconds < days * DAY:
            return horizon
    return 5


def calendar_for(index: pd.Index, seconds: float, timezone: str | None) -> Calendar:
    """The cycles that hold two steps or more. With a `timezone`, naive dates are UTC."""
    if not isinstance(index, pd.DatetimeIndex):
        return Calendar(None, seconds, {})
    if timezone and index.tz is None and seconds < 0.9 * DAY:
        index = index.tz_localize("UTC").tz_convert(timezone)
    clock = index.tz_localize(None)
    cycles = {}
    for name, length in {"hour": 3600, "day": DAY, "week": 7 * DAY}.items():
        if length / seconds > 1.9 and seconds >= 1:
            since_a_monday = (clock.to_numpy() - np.datetime64("1970-01-05")) // np.timedelta64(1, "s")
            number, moment = np.divmod(since_a_monday, length)
            position = np.unique(moment, return_inverse=True)[1]
            cycles[name] = Cycle(name, round(length / seconds), number - number[0], position)
    if YEAR / seconds > 1.9:
        year = clock.year.to_numpy()
        cycles["year"] = Cycle("year", round(YEAR / seconds), year - year[0], _place_in_year(clock, seconds))
    # After the year, so that a peak on one date is not taken for a peak in every month.
    if 0.9 * DAY < seconds < 2 * DAY:
        month = np.asarray(12 * clock.year + clock.month)
        cycles["month"] = Cycle(
            "month", round(YEAR / 12 / seconds), month - month[0], clock.day.to_numpy() - 1
        )
    return Calendar(clock, seconds, cycles)


def _place_in_year(clock: pd.DatetimeIndex, seconds: float) -> np.ndarray:
    if seconds > 29 * DAY:
        return (clock.month.to_numpy() - 1) // round(12 * seconds / YEAR)
    day = clock.day_of_year.to_numpy() - 1
    day = day - (clock.is_leap_year & (day >= 59))  # 29 February counts as the 28th
    places = 365 if seconds < 2 * DAY else round(YEAR / seconds)
    return day * places // 365
