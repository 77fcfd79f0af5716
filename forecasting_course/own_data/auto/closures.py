"""Find the steps at which a business is closed: those that are empty more regularly than chance allows."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from dateutil.easter import easter
from scipy.special import betaln

from forecasting_course.own_data.auto.dates import DAY, Calendar, Cycle

BUSY = 0.3  # where more of the steps than this are empty by chance, an empty step says little


class Closures(NamedTuple):
    closed: np.ndarray  # for every step of the history and the forecast
    causes: dict[str, np.ndarray]  # the same, by what they follow: "week", "holiday", "end" and so on


def find_closures(y: np.ndarray, calendar: Calendar, total: int) -> Closures:
    """Closed steps among `total`, of which `y` is the first part. Zero and NaN both count as empty."""
    empty = np.isnan(y) | (y == 0)
    closed = np.zeros(total, dtype=bool)
    causes: dict[str, np.ndarray] = {}
    if not empty.any() or empty.all():
        return Closures(closed, causes)
    n, cycles = len(y), calendar.cycles
    gap = run_lengths(empty, np.zeros(n, dtype=int))

    if "week" in cycles:
        causes["week"] = _closed_in_week(empty, gap, cycles, total)
        if calendar.step_seconds == DAY and _is_a_market(y, causes["week"], calendar):
            del causes["week"]  # a price keeps over the weekend
        closed |= causes.get("week", False)

    if "year" in cycles and n > cycles["year"].steps:
        long_gap = gap >= max(2, 7 * DAY / calendar.step_seconds)
        causes["year"] = _closed_in_year(y, calendar, total, ~closed[:n] | long_gap, gap)
        closed |= causes["year"]

    # What is left: a start, a pause or an end, written as a long run of zeros.
    counted = ~closed[:n] & ~np.isnan(y)
    idle = closed_by(np.zeros(total, dtype=int), empty, counted, shortest=4)
    causes["end" if idle[-1] else "pause"] = idle
    return Closures(closed | idle, {cause: steps for cause, steps in causes.items() if steps.any()})


def closed_by(
    key: np.ndarray, empty: np.ndarray, counted: np.ndarray, shortest: int = 3, least_chance: float = 0
) -> np.ndarray:
    """Runs of empty steps with the same `key`, such as the weekday, that are too long to be chance.

    A run that is still going at the end of the history continues through the forecast.
    """
    closed = np.zeros(len(key), dtype=bool)
    steps = np.flatnonzero(counted)
    steps = steps[np.argsort(key[steps], kind="stable")]  # all Mondays, then all Tuesdays, ...
    keys, is_empty = key[steps], empty[steps]
    if is_empty.all() or not is_empty.any():
        return closed
    n_keys = key.max() + 1
    seen = np.bincount(keys, minlength=n_keys)
    n_open = np.bincount(keys[~is_empty], minlength=n_keys)
    is_last = np.append(keys[1:] != keys[:-1], True)

    # The chance of an empty step is how often one follows an open step: overall, or for this key.
    after_open = np.flatnonzero(~is_empty & ~is_last) + 1
    stops = np.bincount(keys[after_open], is_empty[after_open], minlength=n_keys)
    empties, others = stops.sum() + 0.5, len(after_open) - stops.sum() + 0.5
    overall = empties / (empties + others)
    own = np.maximum((stops - 1) / np.maximum(n_open, 1), least_chance)

    # How often chance would give such a run, at any key. The beta function allows for a short record.
    run = run_lengths(is_empty, keys)
    chance = np.maximum(np.exp(betaln(empties + run, others) - betaln(empties, others)), own[keys] ** run)
    by_luck = np.count_nonzero(seen) * chance
    never_open = n_open[keys] == 0
    if overall < BUSY:
        found = ((run >= shortest) & (by_luck < 0.002)) | (never_open & (run >= 2) & (by_luck < 0.15))
    else:
        found = (by_luck < 1e-7) | (never_open & (by_luck < 0.002))
    if overall < BUSY / 3 and n_keys > 1:
        # A shop that opens on the odd Sunday is still closed on Sundays, unless it did so twice just now.
        seldom_open = (seen >= 8) & (n_open <= 0.2 * seen)
        open_twice = ~is_empty & ~np.roll(is_empty, 1)
        found |= seldom_open[keys] & ~open_twice

    closed[steps] = found
    still_closed = np.isin(key, keys[found & is_last])
    latest = np.zeros(n_keys, dtype=int)
    latest[keys[is_last]] = steps[is_last]
    return closed | (still_closed & (np.arange(len(key)) > latest[key]))


def run_lengths(flag: np.ndarray, key: np.ndarray) -> np.ndarray:
    """For each true `flag`, the length of the unbroken run with one `key` that it is in. Else 0."""
    starts = np.append(True, (flag[1:] != flag[:-1]) | (key[1:] != key[:-1]))
    run = np.cumsum(starts)
    return np.bincount(run)[run] * flag


def _closed_in_week(empty: np.ndarray, gap: np.ndarray, cycles: dict[str, Cycle], total: int) -> np.ndarray:
    """Closed weekdays, and closed hours of any or every weekday."""
    n, week = len(empty), cycles["week"]
    counted = gap < week.steps  # one long gap empties every weekday in it, and says nothing about any
    closed = np.zeros(total, dtype=bool)
    if "day" in cycles:
        # Pooling the days, or the hours, shows closures that one hour of one weekday is too quiet to show.
        day, time = cycles["day"].number[:total], cycles["day"].position[:total]
        never_open = ~np.isin(time, time[:n][~empty])
        closed = never_open & closed_by(time, empty, counted)
        empty_day = np.bincount(day[:n], ~empty) == 0
        counted_day = np.bincount(day[:n], counted) >= cycles["day"].steps - 1
        closed |= closed_by(np.arange(day[-1] + 1) % 7, empty_day, counted_day)[day]
    return closed | closed_by(week.position[:total], empty, counted & ~closed[:n])


def _closed_in_year(
    y: np.ndarray, calendar: Calendar, total: int, counted: np.ndarray, gap: np.ndarray
) -> np.ndarray:
    """Closed months, weeks and dates, and holidays that move. Hours are judged a whole day at a time."""
    assert calendar.clock is not None
    n, year = len(y), calendar.cycles["year"]
    days, first, day = np.unique(calendar.clock[:total].normalize(), return_index=True, return_inverse=True)
    empty = np.bincount(day[:n], gap == 0) == 0
    counted = np.bincount(day[:n], counted) > 0
    place = year.position[first]

    # A few dozen months are too few to see how often an empty one follows an open one, so count them all.
    chance = _share_empty_in_season(place, empty) if calendar.step_seconds > 2 * DAY else 0.0
    closed = closed_by(place, empty, counted, shortest=2, least_chance=chance)
    if chance < BUSY / 3:
        closed |= _first_off_season(place, empty)
    if calendar.step_seconds < 2 * DAY and not _is_a_price(y):
        counted &= ~closed[: len(empty)]
        for key in _moving_dates(pd.DatetimeIndex(days)):
            closed |= closed_by(key, empty, counted & (key[: len(empty)] > 0), shortest=2)
    elif calendar.step_seconds < 2 * DAY:
        closed &= run_lengths(closed, np.zeros(len(closed), dtype=int)) > 7  # a price keeps over a holiday
    return closed[day]


def _share_empty_in_season(place: np.ndarray, empty: np.ndarray) -> float:
    """The share of empty steps since the start, at the places in the year that were ever open."""
    place = place[: len(empty)]
    started = np.cumsum(~empty) > 0
    return empty[started & np.isin(place, place[~empty])].mean()


def _first_off_season(place: np.ndarray, empty: np.ndarray) -> np.ndarray:
    """One long gap is an off-season too, if the history began at the time of year at which it ended."""
    places = place.max() + 1
    gap = run_lengths(empty, np.zeros(len(empty), dtype=int))
    off = np.flatnonzero(gap == gap.max())
    began = place[np.argmin(empty)]
    days_apart = abs((place[off[-1]] + 1 - began + places // 2) % places - places // 2) * 365 / places
    ever_open = np.isin(place, place[: len(empty)][~empty])
    mostly_open = empty.sum() - len(off) < (~empty).sum()
    if mostly_open and places / 6 <= gap.max() < places and days_apart <= 10:
        return np.isin(place, place[off]) & ~ever_open
    return np.zeros(len(place), dtype=bool)


def _moving_dates(days: pd.DatetimeIndex) -> list[np.ndarray]:
    """Keys for Good Friday, the last Monday in May, the fourth Thursday in November and the like, or 0."""
    easter_day = {year: easter(year).timetuple().tm_yday for year in days.year.unique()}
    from_easter = np.asarray(days.day_of_year - days.year.map(easter_day))
    follows_easter = (from_easter >= -48) & (from_easter <= 60)  # Carnival to Corpus Christi
    weekday_in_month = np.asarray(7 * days.month + days.day_of_week)
    last = np.asarray(days.days_in_month - days.day) < 7
    return [
        np.where(follows_easter, from_easter + 49, 0),
        np.where(last, weekday_in_month, 0),
        5 * weekday_in_month + np.asarray(days.day - 1) // 7,
    ]


def _is_a_market(y: np.ndarray, closed: np.ndarray, calendar: Calendar) -> bool:
    """Whether the values are like a price, and are missing on just the days that markets close."""
    assert calendar.clock is not None
    return set(calendar.clock[: len(closed)][closed].day_of_week) == {5, 6} and _is_a_price(y)


def _is_a_price(y: np.ndarray) -> bool:
    """Whether the values are never zero and wander: 20 steps take them much further than one does."""
    seen = y[~np.isnan(y)]
    if len(seen) < 40 or not seen.all():
        return False
    return np.median(np.abs(seen[20:] - seen[:-20])) > 3 * np.median(np.abs(np.diff(seen)))
