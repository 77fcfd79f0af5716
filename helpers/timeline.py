"""Regular time indexes: check one, find its seasons, continue it, and fill a history's gaps."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries import offsets
from pandas.tseries.frequencies import to_offset

DAYS_PER_YEAR = 365.25  # days


def regular(series: Any) -> pd.Series | pd.DataFrame:
    """Return `series` as floats on an evenly spaced index, or say why a row is not one step in time.

    Every helper that takes a series calls this, so all of them accept and refuse the same ones.
    """
    if not isinstance(series, pd.Series | pd.DataFrame):
        series = pd.DataFrame(series) if np.ndim(series) == 2 else pd.Series(series, dtype=float)
    if series.empty:
        raise ValueError("The series is empty. Check the dates or columns that you selected.")
    if (index := regular_index(series.index)) is not series.index:
        series = series.set_axis(index)
    types = {str(dtype) for dtype in set(series.dtypes)} if series.ndim == 2 else {str(series.dtype)}
    if types == {"float64"} or types == {"float32"} and series.ndim == 2:  # a large panel stays small
        return series
    try:
        return series.mask(series.isna(), np.nan).astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Some values are not numbers ({error}). Convert or drop them.") from None


def regular_index(index: pd.Index) -> pd.Index:
    """The index, with its `freq` set if it holds dates. It must run forward in even steps."""
    if not index.is_unique:
        raise ValueError(f"{index[index.duplicated()][0]} occurs twice. Keep one value for each date.")
    if not index.is_monotonic_increasing:
        raise ValueError("The dates are not in order. Sort them with .sort_index().")
    if isinstance(index, pd.PeriodIndex):
        step = _step_between(pd.period_range(index[0], periods=3).to_timestamp())
        index = pd.DatetimeIndex(index.to_timestamp(), freq=step if len(index) == 1 else None)
    if isinstance(index, pd.DatetimeIndex):
        return index if index.freq else pd.DatetimeIndex(index, freq=_step_between(index))
    if index.dtype.kind not in "iu" or np.diff(index, n=2).any():
        raise ValueError("The index must hold evenly spaced dates or whole numbers. Try pd.to_datetime.")
    return index


def steps_per_year(series: pd.Series | pd.DataFrame) -> float:
    """12 for months, 365.25 for days, and so on. A series without dates counts as daily."""
    step = getattr(regular_index(series.index), "freq", offsets.Day())
    start = pd.Timestamp("2001-01-01") + step
    days = (start + step - start) / pd.Timedelta(days=1)
    if isinstance(step, offsets.Tick | offsets.Day | offsets.Week):
        return DAYS_PER_YEAR / days
    if days >= 25:
        return 12 / round(12 * days / DAYS_PER_YEAR)
    # Business days differ in length, so take the mean over many whole weeks.
    return DAYS_PER_YEAR * 240 / ((start + 240 * step - start) / pd.Timedelta(days=1))


def season_length(series: pd.Series | pd.DataFrame) -> int:
    """The steps in the shortest season: 24 for hours, 7 for days, 5 for business days, 12 for months."""
    per_year = steps_per_year(series)
    for days in (1, 7):
        steps = per_year * days / DAYS_PER_YEAR
        if steps > 1.5 and abs(steps - round(steps)) < 1e-6:
            return round(steps)
    return max(round(per_year), 1)


def future_index(history: pd.Series | pd.DataFrame, horizon: int) -> pd.Index:
    """The `horizon` dates after `history`, in its own convention: month ends stay month ends."""
    index = regular(history).index
    if isinstance(index, pd.DatetimeIndex):
        return pd.date_range(index[-1], periods=horizon + 1, freq=index.freq, name=index.name)[1:]
    step = index[-1] - index[-2] if len(index) > 1 else 1
    return pd.Index(index[-1] + step * np.arange(1, horizon + 1), name=index.name)


def fill_gaps(history: pd.Series | pd.DataFrame) -> pd.Series | pd.DataFrame:
    """Bridge gaps with straight lines, and repeat the nearest value at either end.

    A bridge looks at the value after the gap. Call this on a fold's history, never on the whole series.
    """
    values = regular(history)
    if values.isna().all(axis=0).any():
        raise ValueError("A series has no observed value in this history. Use a later origin, or drop it.")
    filled = values.interpolate(limit_direction="both")
    return filled.set_axis(history.index) if isinstance(history.index, pd.PeriodIndex) else filled


def on_timestamps(values: Any) -> Any:
    """A series or a table, with any periods in its index replaced by their first days."""
    return values.to_timestamp() if isinstance(values.index, pd.PeriodIndex) else values


def label(date: object) -> str:
    """A date or another label for a message, without a time of midnight."""
    return str(date).removesuffix(" 00:00:00")


def _step_between(dates: pd.DatetimeIndex) -> pd.DateOffset:
    months = np.unique(np.diff(12 * dates.year + dates.month))
    if len(months) == 1 and months[0] > 0 and len(set(dates.time)) == 1:
        n = int(months[0])
        if len(dates) == 2 and (dates.is_month_start.all() or dates.is_month_end.all()):
            return offsets.MonthBegin(n) if dates[0].day == 1 else offsets.MonthEnd(n)
        if dates.day.nunique() == 1 and 1 < dates[0].day <= 28 and not dates.is_month_end.all():
            return pd.DateOffset(months=n)  # pandas has no name for the 15th of every month
    if len(dates) == 2:
        return to_offset(dates[1] - dates[0])
    if len(dates) == 1:
        raise ValueError('The series is too short to show its step. State it, for example with .asfreq("D").')
    if (step := pd.DatetimeIndex(dates, freq="infer").freq) is None:
        raise ValueError(
            "The dates are not evenly spaced, so a row is not one step. Put NaN in the gaps, for example "
            'with .asfreq("D") for daily data, or .resample("MS").mean() for months.'
        )
    return step
