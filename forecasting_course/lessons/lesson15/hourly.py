"""Any hourly series with covariates, in the form that case study 15 works on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers import models, read_series, read_table, tasks
from helpers.bikes import WEEK, calendar_features, weather_features
from helpers.checks import check_whole
from helpers.data import load_bikes
from helpers.metrics import mae
from helpers.windows import make_windows

DAY = 24
MONTH = 30 * DAY
SHORTEST = 12 * WEEK


@dataclass(frozen=True, eq=False)
class Hourly:
    """A series and its covariates, on one index that runs on for a day after the last observed value."""

    values: pd.Series
    working_day: pd.Series
    calendar: pd.DataFrame  # flags that are certain in advance
    weather: pd.DataFrame  # readings that would have to be forecast; NaN where the future's are not given
    notes: Sequence[str] = ()
    test_month: str | None = None  # of the course's bikes

    @property
    def observed(self) -> pd.Series:
        """The values, without the day to come."""
        return self.values.iloc[:-DAY]

    @property
    def has_future_weather(self) -> bool:
        """Whether every weather column is filled in for the day to come."""
        return bool(self.weather.tail(DAY).notna().all(axis=None))

    def without_weather(self) -> "Hourly":
        """The same data, with no weather columns."""
        return replace(self, weather=self.weather[[]])

    def task(self, lead: int) -> tasks.Task:
        """Test on the last month and choose on the one before; in a short file, on a sixth each."""
        if self.test_month:
            return tasks.bikes(lead, self.test_month)
        hours = min(MONTH, len(self.observed) // 6)
        name = f"Your series, {lead} h ahead"
        baselines = {"Same hour last week": partial(models.seasonal_naive, season=WEEK)}
        return tasks.Task(name, self.observed, lead, mae, DAY, hours, hours, True, baselines=baselines)


def bike_example(test_month: str = "2012-12") -> Hourly:
    """The course's bikes. The day to come, 1 January 2013, has a calendar and no weather."""
    bikes = load_bikes()
    weather = weather_features(bikes, DAY)[["temperature", "rain", "feels_like", "humidity", "wind", "mist"]]
    bikes = bikes.reindex(_with_next_day(bikes.index)).fillna({"workingday": 0, "holiday": 1})
    calendar = calendar_features(bikes)[["holiday", "festive"]].astype(float)
    weather = weather.astype(float).reindex(bikes.index)
    return Hourly(bikes["cnt"].rename("rentals"), bikes["workingday"], calendar, weather, (), test_month)


def read_hourly(
    path: str | Path,
    target: str | None = None,
    working_day: str | None = None,
    calendar: Sequence[str] = (),
    weather: Sequence[str] = (),
    **options: Any,
) -> Hourly:
    """Read an hourly series, and only the covariates that are named. `options` are `read_series`'s.

    Rows after the last value of `target` give the covariates of the day to come. `working_day` names a
    column of 0 and 1; without it, Monday to Friday are the working days.
    """
    calendar, weather = ([names] if isinstance(names, str) else names for names in (calendar, weather))
    covariates = list(dict.fromkeys([*filter(None, [working_day]), *calendar, *weather]))
    if covariates:
        rows = read_table(path, target, known=covariates, **options)
        *labels, target = rows.columns[1 : -len(covariates)]
        if labels:
            raise ValueError(
                f"The file holds several series. Pass where={rows[labels].iloc[0].to_dict()}, say."
            )
        columns = rows.set_index("date").asfreq(rows.attrs["freq"]).set_axis([target, *covariates], axis=1)
        values, notes = columns[target], list(rows.attrs["notes"])
    else:
        values = read_series(path, target, **options)
        columns, notes = values.to_frame(), list(values.attrs["notes"])
    values = _checked(values)
    dates = _with_next_day(values.index)

    def table(names: Sequence[str]) -> pd.DataFrame:
        return columns[list(names)].reindex(dates)

    flags, readings = _filled_within_days(table(calendar)), table(weather)
    readings.iloc[:-DAY] = readings.iloc[:-DAY].ffill()
    working = pd.Series(dates.day_of_week < 5, dates, dtype=float)
    if working_day:
        given = _filled_within_days(table([working_day]))[working_day]
        if not given.dropna().isin([0, 1]).all():
            raise ValueError(f"{working_day!r} must hold only 0 and 1. Recode it, or name it as calendar.")
        if given.isna().any():
            notes.append(f"Where {working_day!r} is not given, Monday to Friday count as working days.")
        working = given.fillna(working)
    if flags.isna().any(axis=None):
        notes.append("Where a calendar flag is not given, it counts as 0.")
    if weather and readings.tail(DAY).notna().all(axis=None):
        notes.append("The rows after the last value give the covariates of the next day.")
    if not (calendar or weather):
        notes.append("No calendar or weather columns were named, so none are used.")
    return Hourly(values.reindex(dates), working, flags.fillna(0), readings, notes)


def trailing_windows(rows: pd.DataFrame | pd.Series, window: int) -> np.ndarray:
    """For each row, the `window` rows that end with it. Zeros stand in for rows before the first.

    A table gives the shape (rows, window, columns), and a Series (rows, window).
    """
    check_whole(window=window)
    array = rows.to_numpy("float32")
    before, after = (np.zeros((count, *array.shape[1:]), "float32") for count in (window - 1, 1))
    return make_windows(np.concatenate([before, array, after]), window)[0]


def _checked(values: pd.Series) -> pd.Series:
    if values.index.freq != "h":
        raise ValueError(
            f"The dates are {values.index.freqstr!r} apart, and not an hour. For finer data pass "
            "freq='h', duplicates='sum'; if the hour has its own column, pass date=['day', 'hour'] with "
            "their names. Lesson 14 forecasts any other step."
        )
    values = values.loc[values.first_valid_index() : values.last_valid_index()]
    if values.count() < SHORTEST:
        raise ValueError(
            f"A network needs {SHORTEST:,} hours (12 weeks) or more, and {values.name!r} has "
            f"{values.count():,}. Use lesson 14 for a shorter series."
        )
    if values.min() < 0 or values.max() == 0:
        raise ValueError(
            f"{values.name!r} is negative somewhere, or always 0, and this model works on ratios. Correct "
            "it, add a constant to it, or use lesson 14."
        )
    return values


def _with_next_day(dates: pd.Index) -> pd.DatetimeIndex:
    return pd.date_range(dates[0], periods=len(dates) + DAY, freq="h", name="date")


def _filled_within_days(flags: pd.DataFrame) -> pd.DataFrame:
    """An absent hour has the calendar of the rest of its day."""
    return flags.fillna(flags.groupby(flags.index.normalize()).transform("first"))
