"""What the dates say: the step, the rows that are absent, and the cycles that a season could follow."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
from dateutil.easter import easter

from forecasting_course.own_data.reading.steps import common_gap, find_step
from helpers.timeline import DAYS_PER_YEAR, on_timestamps, regular_index, steps_per_year


class Cycle(NamedTuple):
    """A day, a week or the like. For every step: which one it falls in, and where in it."""

    name: str
    steps: int
    number: np.ndarray
    position: np.ndarray


class Calendar(NamedTuple):
    """The steps of the history and of the forecast, on the local clock. Numbered steps have no `clock`."""

    clock: pd.DatetimeIndex | None
    step_days: float
    cycles: dict[str, Cycle]
    moving_dates: list[np.ndarray]  # for daily steps: see `moving_dates`

    def since(self, start: int) -> "Calendar":
        """The part from the step `start` on, with its cycles numbered from 0."""
        cycles = {
            name: Cycle(name, steps, number[start:] - number[start], position[start:])
            for name, steps, number, position in self.cycles.values()
        }
        clock = None if self.clock is None else self.clock[start:]
        return Calendar(clock, self.step_days, cycles, [key[start:] for key in self.moving_dates])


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
    days = (clock[0] + step - clock[0]) / pd.Timedelta(days=1)
    gaps = np.diff(clock) / np.timedelta64(1, "D")
    if days < 1 and gaps.mean() > 100 * days:
        raise ValueError(
            "The dates have no regular step. If each row is one sale or event, add them up first, "
            'for example with .resample("D").sum().'
        )
    if days < 8 and gaps.min() >= 25:
        raise ValueError('The dates are months apart, on varying days. Use .to_period("M"), or "Q".')
    steps = pd.date_range(index[0], index[-1], freq=step, name=index.name)
    return data.reindex(steps) if index.isin(steps).all() else data


def step_days(index: pd.Index) -> float:
    """The mean length of a step. Numbered steps have no seasons, and are otherwise treated as months."""
    has_dates = isinstance(index, pd.DatetimeIndex)
    return DAYS_PER_YEAR / (steps_per_year(pd.Series(0.0, index)) if has_dates else 12)


def usual_horizon(days: float) -> int:
    """A day of minutes, 48 hours, 28 days, 13 weeks, 12 months, 8 quarters or 5 years."""
    horizons = {0.035: min(round(1 / days), 1440), 0.9: 48, 2: 28, 20: 13, 45: 12, 200: 8, np.inf: 5}
    return next(horizon for longest_step, horizon in horizons.items() if days < longest_step)


def lasting_steps(days: float) -> int:
    """A change is taken to last once it has held for a week, and for five steps."""
    return max(5, round(7 / days))


def calendar_for(index: pd.Index, days: float, timezone: str | None, origin: int) -> Calendar:
    """The cycles that hold two steps or more. With a `timezone`, naive dates are UTC."""
    if not isinstance(index, pd.DatetimeIndex):
        return Calendar(None, days, {}, [])
    if timezone and index.tz is None and days < 0.9:
        index = index.tz_localize("UTC").tz_convert(timezone)
    clock, cycles, daily = index.tz_localize(None), {}, 0.9 < days < 2
    for name, hours in {"hour": 1, "day": 24, "week": 168}.items():
        if 1.9 < (steps := hours / 24 / days) < 3601 * hours:  # steps under a second have no cycles
            since_a_monday = clock.to_numpy() - np.datetime64("1970-01-05")
            number, moment = np.divmod(since_a_monday, np.timedelta64(hours, "h"))
            cycles[name] = Cycle(name, round(steps), number, np.unique(moment, return_inverse=True)[1])
    if daily:
        months = np.asarray(12 * clock.year + clock.month)
        for name, position in zip(("month", "business month"), _places_in_month(clock), strict=True):
            cycles[name] = Cycle(name, round(30.4 / days), months, position)
    if (steps := DAYS_PER_YEAR / days) > 1.9:
        position = _place_in_year(clock, steps, origin)
        cycles["year"] = Cycle("year", round(steps), clock.year.to_numpy(), position)
    return Calendar(clock, days, cycles, moving_dates(clock) if daily else [])


def moving_dates(days: pd.DatetimeIndex) -> list[np.ndarray]:
    """Keys for Good Friday, the last Monday in May, the fourth Thursday in November and the like, or 0."""
    easter_day = {year: easter(year).timetuple().tm_yday for year in days.year.unique()}
    from_easter = np.asarray(days.day_of_year - days.year.map(easter_day))
    follows_easter = (from_easter >= -48) & (from_easter <= 60)  # Carnival to Corpus Christi
    weekday_in_month = np.asarray(7 * days.month + days.day_of_week)
    week = np.asarray(days.day - 1) // 7
    # Late Mondays count from the month's end, so that the fourth is not taken for the last.
    week = np.where((days.day_of_week == 0) & (week >= 3), 4 - (days.days_in_month - days.day) // 7, week)
    return [np.where(follows_easter, from_easter + 49, 0), 5 * weekday_in_month + week]


def _places_in_month(clock: pd.DatetimeIndex) -> tuple[np.ndarray, np.ndarray]:
    """By date and by business day. The last few count from the end, so that every month has a last one."""
    day, month = clock.to_numpy().astype("M8[D]"), clock.to_numpy().astype("M8[M]")
    first, following = month.astype("M8[D]"), (month + 1).astype("M8[D]")
    gone, to_go = (day - first).astype(int), (following - day).astype(int)
    worked, to_work = np.busday_count(first, day), np.busday_count(day, following)
    business_day = np.where(to_work > 10, worked, 23 - to_work)
    return np.where(to_go > 2, gone, 31 - to_go), np.where(np.is_busday(day), business_day, 23)


def _place_in_year(clock: pd.DatetimeIndex, per_year: float, origin: int) -> np.ndarray:
    if per_year < 12.5:
        return (clock.month.to_numpy() - 1) // round(12 / per_year)
    if per_year < 180:
        # Weeks slide through the calendar. Each is matched with the nearest of the year that is to come.
        return np.rint((np.arange(len(clock)) - origin) % per_year).astype(int) % round(per_year)
    day = clock.day_of_year.to_numpy() - 1
    return day - (clock.is_leap_year & (day >= 59))  # 29 February counts as the 28th
