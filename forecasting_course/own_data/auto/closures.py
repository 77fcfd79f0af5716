"""What the empty steps mean: a launch, closures that recur more regularly than chance allows, or a pause."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betaln

from forecasting_course.own_data.auto.dates import Calendar, lasting_steps, moving_dates

BUSY = 0.3  # where more of the steps than this are empty by chance, an empty step says little
HOLIDAYS = (101, 106, 501, 704, 714, 815, 1003, 1101, 1111, 1224, 1225, 1226, 1231)  # month and day


class Closures(NamedTuple):
    closed: np.ndarray  # for every step of the history and the forecast
    blank: np.ndarray  # those of them at which the past has no value, rather than 0
    causes: dict[str, np.ndarray]  # the closed steps by what they follow: "week" or "year"
    idle: np.ndarray  # the history's long runs of zeros that follow neither
    ending: str  # if it ends in one: "paused", "stopped" or "ended", by its length


def find_launch(y: np.ndarray, step_days: float) -> int:
    """The first step that is history. Zeros before it are too many to be the chance of a slow seller."""
    seen = np.flatnonzero(~np.isnan(y))
    sold = np.flatnonzero(y[seen])
    if len(sold) > 1 and seen[sold[0]] < np.diff(seen[sold]).max():  # a later gap is as long: a night, say
        return 0
    since, later = len(seen) - sold.min(initial=len(seen)), np.arange(len(sold))
    launched = len(sold) == since > 1 or np.prod((since - later) / (len(seen) - later)) < 0.01
    first = int(seen[sold[0] if launched else 0])
    mid_step = first and step_days > 2 and 0 < y[first] < 0.75 * y[first : first + 2][-1]
    return first + bool(mid_step)  # a launch seldom falls on the first day of a week or a month


def omits_zeros(y: np.ndarray) -> bool:
    """Whether `y` holds counts without their zeros: gaps and 1 are common, and the largest is rare."""
    seen = y[~np.isnan(y)]
    if len(seen) < 5 or seen.min() != 1 or (seen % 1).any():
        return False
    ones, twos, largest = (np.sum(seen == value) for value in (1, 2, max(seen.max(), 3)))
    return len(y) - len(seen) > 0.7 * ones > 0.25 * len(seen) and largest <= max(twos / 2, 1)


def has_gone_silent(y: np.ndarray, closed: np.ndarray, step_days: float) -> bool:
    """Whether `y` ends in more blanks than a delay explains. A value as steady as a price is only late."""
    seen = np.flatnonzero(~np.isnan(y))
    is_long = np.sum(~closed[seen[-1] + 1 : len(y)]) > max(5, 28 / step_days, np.diff(seen).max(initial=0))
    return is_long and np.abs(np.diff(y[seen])).sum() >= 0.03 * np.abs(y[seen[1:]]).sum()


def find_closures(y: np.ndarray, calendar: Calendar, total: int) -> Closures:
    """Closed steps among `total`, of which `y` is the first part. Zero and NaN both count as empty."""
    n, cycles, empty = len(y), calendar.cycles, np.isnan(y) | (y == 0)
    closed, blank = np.zeros((2, total), dtype=bool)
    causes: dict[str, np.ndarray] = {}
    if not empty.any() or empty.all():
        return Closures(closed, blank, causes, closed[:n], "")
    gap = run_lengths(empty, np.zeros(n, dtype=int))
    for name in ("week", "year"):
        if name not in cycles or n <= cycles[name].steps * (name == "year"):
            continue
        telling = gap < cycles[name].steps  # a longer gap empties the whole cycle, and singles out no part
        if name == "week":
            steps = _closed_in_week(empty, telling, calendar, total)
        else:
            long_gap = gap >= max(2, 7 / calendar.step_days)
            steps = _closed_in_year(empty, telling & (~closed[:n] | long_gap), calendar, total)
        if steps.any():
            place = cycles[name].position[:total]
            votes = np.bincount(place[:n], steps[:n] * np.where(np.isnan(y), 1, -1), place.max() + 1)
            blank |= steps & ~closed & (votes[place] + votes.sum() / (n + 1) > 0)
            closed, causes[name] = closed | steps, steps

    counted = ~closed[:n] & ~np.isnan(y)
    idle = closed_by(np.zeros(n, dtype=int), empty, counted, shortest=4)
    ending = "paused" if idle[-1] else ""
    if ending and gap[-1] > max(lasting_steps(calendar.step_days), 90 / calendar.step_days):
        ending = "ended"
    elif ending and gap[-1] > max(7 / calendar.step_days, gap[: n - gap[-1]].max()):
        ending = "stopped"
    return Closures(closed, blank, causes, idle & counted, ending)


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


def _closed_in_week(empty: np.ndarray, counted: np.ndarray, calendar: Calendar, total: int) -> np.ndarray:
    """Closed weekdays, and closed hours of any or every weekday."""
    n, cycles, closed = len(empty), calendar.cycles, np.zeros(total, dtype=bool)
    if "day" in cycles:
        # Pooling the days, or the hours, shows closures that one hour of one weekday is too quiet to show.
        day, time = cycles["day"].number[:total], cycles["day"].position[:total]
        never_open = ~np.isin(time, time[:n][~empty])
        closed = never_open & closed_by(time, empty, counted)
        empty_day = np.bincount(day[:n], ~empty) == 0
        counted_day = np.bincount(day[:n], counted) >= cycles["day"].steps - 1
        closed |= closed_by(np.arange(day[-1] + 1) % 7, empty_day, counted_day)[day]
    return closed | closed_by(cycles["week"].position[:total], empty, counted & ~closed[:n])


def _closed_in_year(empty: np.ndarray, counted: np.ndarray, calendar: Calendar, total: int) -> np.ndarray:
    """Closed months, weeks and dates, and holidays that move. Hours are judged a whole day at a time."""
    assert calendar.clock is not None
    n, year = len(empty), calendar.cycles["year"]
    days, first, day = np.unique(calendar.clock[:total].normalize(), return_index=True, return_inverse=True)
    empty = np.bincount(day[:n], ~empty) == 0
    counted = np.bincount(day[:n], counted) > 0
    place = year.position[first]

    # A few dozen months are too few to see how often an empty one follows an open one, so count them all.
    in_season = np.isin(place, place[: len(empty)][~empty])
    chance = empty[in_season[: len(empty)]].mean() if calendar.step_days > 2 else 0.0
    closed = closed_by(place, empty, counted, shortest=2, least_chance=chance)
    if chance < BUSY / 3:
        closed |= _first_off_season(place, empty) & ~in_season
    # An off-season reaches as far as the dates that were never open, though some were seen too seldom.
    stretch = np.cumsum(in_season)
    closed_days = np.bincount(stretch, closed & ~in_season) * max(calendar.step_days, 1)
    closed |= ~in_season & (closed_days[stretch] > 14)
    if calendar.step_days < 2:
        dates = pd.DatetimeIndex(days)
        counted &= ~closed[: len(empty)]
        for key in moving_dates(dates):
            closed |= closed_by(key, empty, counted & (key[: len(empty)] > 0), shortest=2)
        closed |= _closed_holidays(dates, empty, counted & ~closed[: len(empty)])
    return closed[day]


def _closed_holidays(dates: pd.DatetimeIndex, empty: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """Common holidays that came twice and were never open, even if one fell on a closed weekday."""
    key, n = np.asarray(100 * dates.month + dates.day), len(empty)
    passed = pd.date_range(dates[0], dates[n - 1])
    twice = np.flatnonzero(np.bincount(100 * passed.month + passed.day) > 1)
    alone = counted & empty & (run_lengths(empty, np.zeros(n, dtype=int)) < 7)
    found = set(HOLIDAYS).intersection(twice, key[:n][alone]).difference(key[:n][~empty])
    return np.isin(key, list(found)) & (alone.sum() < 0.03 * counted.sum())


def _first_off_season(place: np.ndarray, empty: np.ndarray) -> np.ndarray:
    """One long gap is an off-season too, if the series has now opened twice at the same time of year."""
    places = place.max() + 1
    gap = run_lengths(empty, np.zeros(len(empty), dtype=int))
    off = np.flatnonzero(gap == gap.max())
    began = place[np.argmin(empty)]
    days_apart = abs((place[off[-1]] + 1 - began + places // 2) % places - places // 2) * 365 / places
    found = days_apart <= 10 and places / 4 <= gap.max() < places and off[-1] + 1 < len(empty)
    return found & np.isin(place, place[off])
