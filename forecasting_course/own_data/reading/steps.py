"""Find the step between timestamps, and lay the values on a regular index."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries import offsets
from pandas.tseries.frequencies import to_offset

from forecasting_course.own_data.reading.request import Request
from helpers.timeline import label

MAX_STEPS = 5_000_000
MAX_VALUES = 200_000_000  # steps times series
DAY, HOUR = pd.Timedelta(days=1), pd.Timedelta(hours=1)
FEW = 0.05  # the share of rows that may repeat a date by mistake
SALES = "For the daily totals of single sales, pass freq='D', duplicates='sum'."


def usual_gap(points: pd.Index) -> np.generic:
    """The smallest gap that is common: longer ones are missing data, and rare short ones are slips."""
    distinct, counts = np.unique(np.diff(points), return_counts=True)
    return distinct[counts >= counts.max() / 4][0]


def common_gap(points: pd.Index) -> np.generic:
    """The longest gap that divides all of them."""
    gaps = np.diff(points)
    return np.gcd.reduce(gaps.astype("int64")).astype(gaps.dtype)


def find_step(stamps: pd.DatetimeIndex, gap_of: Callable[[pd.Index], Any] = usual_gap) -> pd.DateOffset:
    """The step between sorted, distinct stamps. pandas infers one only if nothing is missing."""
    gap, first = pd.Timedelta(gap_of(stamps)), stamps[0]
    if usual_gap(stamps) >= 28 * DAY and (months := int(gap_of(12 * stamps.year + stamps.month))):
        for month in offsets.MonthBegin, offsets.MonthEnd:
            if (stamps == stamps + month(0)).mean() >= 0.9:  # pandas names quarters and years as such
                return pd.DatetimeIndex([*pd.date_range(first, periods=3, freq=month(months))], "infer").freq
        if (stamps.day == first.day).mean() >= 0.9 and first.day <= 28:
            return pd.DateOffset(months=months)
        for month in offsets.BusinessMonthEnd, offsets.BusinessMonthBegin:
            if (stamps == stamps + month(0)).mean() >= 0.9:
                return month(months)
    if gap == DAY and (stamps.day_of_week < 5).all() and (np.diff(stamps.day_of_week) < 0).any():
        return offsets.BusinessDay()
    if not gap % (7 * DAY):
        return offsets.Week(gap.days // 7, weekday=int(np.bincount(stamps.day_of_week).argmax()))
    return to_offset(gap) if gap % DAY else offsets.Day(gap.days)


def fullness(dates: pd.Series | pd.DatetimeIndex) -> float:
    """Roughly what share of a regular index the dates would fill."""
    stamps = pd.DatetimeIndex(dates.dropna().unique()).sort_values()
    return (len(stamps) - 1) * (usual_gap(stamps) / (stamps[-1] - stamps[0])) if len(stamps) > 1 else 0.0


def is_even(stamps: pd.DatetimeIndex) -> bool:
    """Whether the stamps are those of regular readings, and not of single sales."""
    return len(stamps) > 12 and fullness(stamps) > 0.4


def keys(stamps: pd.DatetimeIndex, labels: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays([stamps, *labels.to_numpy().T])


def repeats(stamps: pd.DatetimeIndex, labels: pd.DataFrame | None = None) -> float:
    """The share of rows with the stamp and the labels of an earlier one."""
    return (stamps if labels is None else keys(stamps, labels)).duplicated().mean()


def labelled_by_end(step: pd.DateOffset) -> bool:
    return isinstance(step, offsets.Week) or type(step).__name__.endswith("End")


def snap(stamps: pd.DatetimeIndex, step: pd.DateOffset | None) -> pd.DatetimeIndex:
    """Move each stamp to the label of the period that holds it."""
    if step is None:
        return stamps
    if isinstance(step, offsets.Tick | offsets.Day):
        return stamps.floor(step)
    day_of, days = pd.factorize(stamps.normalize())
    return days.map(step.rollforward if labelled_by_end(step) else step.rollback)[day_of]


def make_regular(values: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Rows without repeats, on every step from the first value to the last, with the request's notes."""
    values = values if values.index.is_monotonic_increasing else values.sort_index()
    observed = values.index[values.notna().to_numpy().any(axis=1)]
    if len(observed) < (1 if request.known and request.step else 2):  # a plan may name one day
        raise ValueError(f"A series needs at least two whole steps with a value, not {len(observed)}.")
    stamps = values.index[values.index.slice_indexer(observed[0], observed[-1])]
    if empty := len(values) - len(stamps):
        request.notes.append(f"Left out {empty:,} dates without a value at the start or the end.")
    step = request.step or find_step(stamps)

    span, gaps = stamps[-1] - stamps[0], np.diff(stamps, prepend=stamps[:1])
    long_ago = pd.Timestamp("1800") + step
    length = 5 * (span / (long_ago + 5 * step - long_ago))  # near enough, without building the index
    jump = f"The dates jump from {show(stamps[gaps.argmax() - 1])} to {show(stamps[gaps.argmax()])}"
    if length > (limit := min(MAX_STEPS, MAX_VALUES // values.shape[1])):
        raise ValueError(
            f"{jump}, and steps of {step.freqstr} would make {length:,.0f} rows; the limit is {limit:,}. "
            f"Correct a stray date, or pass a longer step. {SALES}"
        )
    index = pd.date_range(stamps[0], stamps[-1], freq=step, name="date")
    if len(stray := observed.difference(index)):
        raise ValueError(
            f"The dates are not evenly spaced: {show(stray[0])} is off the usual step of {step.freqstr} "
            f"({len(stray):,} such dates). Correct them, or pass freq='h', 'D', 'W' or 'MS' to move each "
            f"date to its hour, day, week or month. {SALES}"
        )
    if length > 30 and not request.freq and (gaps.max() > 0.75 * span or len(stamps) < 0.05 * length):
        raise ValueError(
            f"{jump}, and most of the series would be empty. Correct a stray date, "
            f"or pass freq={'MS' if 'months' in step.kwds else step.freqstr!r} to keep the gap. {SALES}"
        )
    if length > 30 and gaps.max() > 0.25 * span:
        request.notes.append(f"{jump}. Check that neither is a slip.")
    if step == offsets.BusinessDay():
        request.notes.append("There are no weekends, so a step is a business day; if not, pass freq='D'.")
    values = values.reindex(index, fill_value=0.0 if request.is_log else np.nan)
    values.attrs["notes"] = list(dict.fromkeys(request.notes))
    if request.timezone and not index.is_normalized:
        values.attrs["timezone"] = request.timezone
    return values


def at_clock_change(stamps: pd.DatetimeIndex) -> np.ndarray:
    """Most countries change their clocks early on a Sunday in spring or autumn."""
    return (stamps.day_of_week == 6) & stamps.hour.isin([1, 2, 3]) & stamps.month.isin([3, 4, 9, 10, 11])


def show(at: pd.Timestamp | tuple[pd.Timestamp, str]) -> str:
    """A stamp, or a stamp and its series."""
    return f"{at[1]!r} on {show(at[0])}" if isinstance(at, tuple) else label(at)
