"""Worked solutions of lesson 05. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def neighbour_column() -> Callable:
    def neighbour_column(dates: pd.DatetimeIndex, event_dates: pd.DatetimeIndex, offset: int) -> np.ndarray:
        moved = event_dates + pd.Timedelta(days=offset)
        return dates.isin(moved).astype(int)

    return neighbour_column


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


def rescue(riders: pd.Series) -> object:
    from prophet import Prophet

    since_the_fall = riders.loc["2020-05":]
    rescued = Prophet(seasonality_mode="multiplicative")
    rescued.fit(pd.DataFrame({"ds": since_the_fall.index, "y": since_the_fall}))
    four_weeks = rescued.make_future_dataframe(periods=28, include_history=False)
    return rescued.predict(four_weeks)["yhat"]


def lab() -> Callable:
    from prophet import Prophet

    def bakery_forecast(history: pd.Series, horizon: int) -> pd.Series:
        model = Prophet(seasonality_mode="multiplicative")
        model.add_country_holidays(country_name="DE")
        model.fit(pd.DataFrame({"ds": history.index, "y": history}))
        future = model.make_future_dataframe(periods=horizon, include_history=False)
        return model.predict(future)["yhat"]

    return bakery_forecast
