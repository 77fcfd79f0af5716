"""Worked solutions of lesson 05. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def weekly_pairs() -> object:
    weekly_pairs = 3
    return weekly_pairs


def forecast_months() -> Callable:
    from prophet import Prophet

    def forecast_months(table: pd.DataFrame, months: int) -> pd.DataFrame:
        monthly = Prophet()
        monthly.fit(table)
        dates = monthly.make_future_dataframe(periods=months, freq="MS", include_history=False)
        return monthly.predict(dates)

    return forecast_months


def usable_events() -> Callable:
    def usable_events(listed: pd.DataFrame, origin: pd.Timestamp) -> pd.DataFrame:
        return listed[listed["known_by"] <= origin]

    return usable_events


def event_column() -> Callable:
    def event_column(dates: pd.DatetimeIndex, event_days: pd.DatetimeIndex, days_after: int) -> np.ndarray:
        column = np.zeros(len(dates))
        for offset in range(days_after + 1):
            shifted = event_days + pd.Timedelta(days=offset)
            column[dates.isin(shifted)] = 1
        return column

    return event_column


def lab(history: pd.Series) -> object:
    from prophet import Prophet

    table = pd.DataFrame({"ds": history.index, "y": history.to_numpy()})
    model = Prophet()
    model.add_country_holidays(country_name="DE")
    model.fit(table)
    dates = model.make_future_dataframe(periods=28, include_history=False)
    forecast = model.predict(dates)["yhat"]
    return forecast
