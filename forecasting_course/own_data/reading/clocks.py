"""Timestamps: a day, a time of day, and an offset or time zone that places it."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from forecasting_course.own_data.reading.dates import CLOCK, RANGE_END, parse_days
from forecasting_course.own_data.reading.request import Request
from forecasting_course.own_data.reading.steps import DAY, HOUR, at_clock_change, keys
from forecasting_course.own_data.reading.values import LONGEST

TIME = re.compile(
    r"(?P<hour>\d\d?)(:(?P<minute>[0-5]\d))?(:(?P<second>[0-5]\d([.,]\d+)?))?\s?(?P<half>[ap]m)?\s?"
    r"(?P<zone>(z|utc|gmt)?((?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?)"
)
COUNTED = {"unix": ("s", "1970-01-01"), "unix_ms": ("ms", "1970-01-01"), "excel": ("D", "1899-12-30")}


def parse_stamps(cells: pd.Series, request: Request) -> pd.DatetimeIndex:
    """Naive timestamps on the local clock, with NaT where a cell is not a date."""
    if any(map(RANGE_END.search, cells.head(10))):
        cells = cells.str.replace(RANGE_END, "", regex=True)
    stamps, offsets = (parse_format if request.date_format else parse_spelled)(cells, request)
    known = stamps.notna() & offsets.notna()
    if not known.any():
        return stamps
    if len(lacking := cells[stamps.notna() & ~known]):
        raise ValueError(f"{lacking.iloc[0]!r} lacks the UTC offset that other dates have. Add it.")
    if request.timezone and not stamps[known].is_normalized:  # daily data stays on its own days
        return (stamps - offsets).tz_localize("UTC").tz_convert(request.timezone).tz_localize(None)
    if offsets[known].max() - offsets[known].min() > HOUR:
        raise ValueError("The times are in several zones. Pass timezone=, as in 'UTC', to put them in one.")
    request.notes.append("Kept the clock times as written. For those of another zone, pass timezone=.")
    if offsets[known].nunique() > 1 and not request.duplicates:
        request.notes.append("Where the clocks change, a repeated hour is averaged and a skipped one is NaN.")
        offsets_of = pd.Series(offsets, stamps).groupby(level=0).nunique()
        request.repeated_hours = set(offsets_of.index[offsets_of > 1])
    return stamps


def parse_format(cells: pd.Series, request: Request) -> tuple[pd.DatetimeIndex, pd.TimedeltaIndex]:
    """The times as written, and their offsets from UTC or NaT, by the format that was asked for."""
    form, texts = request.date_format or "", pd.Index(cells)
    if form in COUNTED:
        unit, origin = COUNTED[form]
        counts = pd.to_numeric(texts, errors="coerce")
        stamps = utc = pd.to_datetime(counts, unit=unit, origin=origin, errors="coerce").round("s")
    else:
        if re.fullmatch("(%[dmyYHMS])+", form):  # a spreadsheet drops the 0 of 01012018
            texts = texts.str.zfill(len(form) + 2 * form.count("Y"))
        try:
            stamps = utc = pd.to_datetime(texts, format=form, errors="coerce", utc=True).tz_localize(None)
        except re.error:
            raise ValueError(f"date_format={form!r} names a field twice. Describe one date.") from None
    if form.endswith("%z"):
        stamps = pd.to_datetime(texts, format=form[:-2], errors="coerce", exact=False).where(utc.notna())
    return stamps, (stamps - utc) * (1 if re.search("unix|%z", form) else np.nan)


def parse_spelled(cells: pd.Series, request: Request) -> tuple[pd.DatetimeIndex, pd.TimedeltaIndex]:
    """The same in any spelling."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d([ T][\d:]+)?", cells.iloc[0]):  # pandas reads these many times faster
        with suppress(ValueError):
            form = guess_datetime_format(cells.iloc[0]) or "%Y-%m-%d"
            stamps = pd.DatetimeIndex(pd.to_datetime(cells, format=form, cache=False))
            return stamps, (stamps - stamps) * np.nan

    # Days and times repeat, so each distinct one is parsed once.
    parts = [tuple(CLOCK.split(cell[: 2 * LONGEST], maxsplit=1)) for cell in cells.tolist()]
    day_of, days = pd.factorize(np.array([part[0] for part in parts], dtype=object))
    time_of, times = pd.factorize(np.array([part[1] if part[1:] else "0" for part in parts], dtype=object))
    dates = parse_days(pd.Series(days, name=cells.name, dtype=object), request).to_numpy()[day_of]
    seconds = np.array([parse_time(time) for time in times]).T
    clock, offsets = (pd.to_timedelta(part, unit="s").round("us").as_unit("us")[time_of] for part in seconds)
    lengths = (-offsets - clock).dropna() % DAY
    is_range = offsets.nunique() > 2 and lengths.nunique() == 1  # 09:00-10:00 ends in no offset
    return pd.DatetimeIndex(dates + clock), offsets * np.nan if is_range else offsets


def parse_time(text: str) -> tuple[float, float]:
    """Seconds since midnight and seconds ahead of UTC, each NaN if unknown. 24:00 ends the day."""
    if not (match := TIME.fullmatch(text.lower())):
        return np.nan, np.nan
    hour = int(match["hour"])
    if match["half"] and hour <= 12:
        hour = hour % 12 + 12 * (match["half"] == "pm")
    seconds = 3600 * hour + 60 * int(match["minute"] or 0) + float((match["second"] or "0").replace(",", "."))
    offset = 3600 * int(match["hours"] or 0) + 60 * int(match["minutes"] or 0)
    offset = -offset if match["sign"] == "-" else offset
    return seconds if seconds <= 86400 else np.nan, offset if match["zone"] else np.nan


def local_to_utc(values: pd.DataFrame, series: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Steps under a day in UTC. Of an hour that the clocks repeat, the one recorded first is summer time."""
    stamps, step = values.index, request.step
    midnight = stamps[0].normalize()
    if stamps.is_normalized or step is not None and midnight + step >= midnight + DAY:
        return values
    newest_first = (np.diff(stamps) < np.timedelta64(0)).mean() > 0.5
    summer = ~keys(stamps, series).duplicated(keep="last" if newest_first else "first")
    filled = values.notna().any(axis=1).to_numpy()  # the hour that is skipped may have an empty row
    for shift in 0 * HOUR, HOUR:  # meters often stamp an hour with its end
        utc = (stamps - shift).tz_localize(request.timezone, summer, "NaT").tz_convert(None) + shift
        repeated = stamps[keys(utc, series).duplicated() & filled]
        if not utc[filled].hasnans and not at_clock_change(repeated).any():
            request.notes.append(f"Converted the times from {request.timezone} to UTC.")
            return values.set_axis(utc.where(utc.notna(), utc.min()))
    raise ValueError(
        f"The skipped and repeated times do not match the clock changes of {request.timezone}. "
        "Check the zone, or leave timezone= out and pass duplicates='mean'."
    )
