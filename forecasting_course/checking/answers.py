"""Take a forecast in whatever form a learner hands it in, or say what is wrong with it."""

import contextlib
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking.exercise import Wrong
from helpers.backtesting import forecast_parts
from helpers.timeline import label


def as_forecast(answer: Any, wanted: pd.Series | pd.DataFrame) -> np.ndarray:
    """The answer's values in the shape of `wanted`. Any dates that it carries must be those of `wanted`."""
    span = f"{len(wanted)} steps from {label(wanted.index[0])} to {label(wanted.index[-1])}"
    if isinstance(answer, pd.DataFrame):
        answer = _on_date_column(answer, wanted.index)
    forecast = forecast_parts(answer)["forecast"]
    if isinstance(forecast, pd.Series | pd.DataFrame):
        dates = as_dates(forecast.index, wanted.index)
        if dates is not None and len(dates):
            if list(dates.sort_values()) != list(wanted.index):
                given = f"{len(dates)} dates from {label(dates.min())} to {label(dates.max())}"
                raise Wrong(f"Your forecast has {given}. It should cover the {span}.")
            forecast = forecast.iloc[dates.argsort()]
        if forecast.ndim == wanted.ndim == 2 and set(forecast.columns) == set(wanted.columns):
            forecast = forecast[wanted.columns]
        elif forecast.ndim == 2 and wanted.ndim == 1 and forecast.shape[1] > 1:
            columns = ", ".join(map(str, forecast.columns[:5]))
            raise Wrong(f'Your table has several columns ({columns}). Pass one, or name it "forecast".')
    try:
        values = np.asarray(forecast, dtype=float)
    except (TypeError, ValueError):
        raise Wrong(f"Your forecast should hold only numbers, and it is {str(forecast)[:200]}") from None
    if wanted.ndim == 1 and values.shape in [(len(wanted), 1), (1, len(wanted))]:
        values = values.ravel()
    if values.shape != wanted.shape:
        shapes = f"Your forecast has shape {values.shape}, and should have shape {wanted.shape}"
        raise Wrong(f"{shapes}: one {'row' if wanted.ndim == 2 else 'value'} for each of the {span}.")
    if not np.isfinite(values).all():
        raise Wrong("Your forecast holds NaN or infinity. Look for gaps in what the model was given.")
    return values


def as_dates(index: pd.Index, wanted: pd.Index) -> pd.DatetimeIndex | None:
    """Dates, periods, text or (year, month) as dates in the manner of `wanted`. None for row numbers."""
    if not isinstance(wanted, pd.DatetimeIndex) or pd.api.types.is_numeric_dtype(index):
        return None
    try:
        if isinstance(index, pd.MultiIndex):
            index = pd.PeriodIndex([pd.Period(year=year, month=month, freq="M") for year, month in index])
        if isinstance(index, pd.PeriodIndex):
            # A period stands for the wanted date inside it, be that its first day or its last.
            inside = dict(zip(wanted.tz_localize(None).to_period(index.freq), wanted, strict=True))
            starts = index.to_timestamp().tz_localize(wanted.tz)
            return pd.DatetimeIndex([inside.get(*pair) for pair in zip(index, starts, strict=True)])
        return pd.DatetimeIndex(index)
    except (TypeError, ValueError):
        raise Wrong(f"Your answer is labelled {index[0]!r} and so on. Label it with its dates.") from None


def _on_date_column(table: pd.DataFrame, wanted: pd.Index) -> pd.DataFrame:
    """A table on row numbers may carry its dates in a column, as Prophet's does."""
    if pd.api.types.is_numeric_dtype(table.index):
        for name in table.select_dtypes(exclude=["number", "bool"]):
            with contextlib.suppress(Wrong):  # a column of other text
                if as_dates(pd.Index(table[name]), wanted) is not None:
                    return table.set_index(name)
    return table
