"""Worked solutions of lesson 14. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable
from types import ModuleType

import pandas as pd

import helpers


def read_the_report(ex: ModuleType) -> object:
    report = ex.shop_file()
    north = helpers.read_series(report, dayfirst=True, where={"Shop": "North"})
    return north


def whole_months() -> Callable:
    def monthly_totals(daily: pd.Series) -> pd.Series:
        months = daily.resample("MS")
        totals = months.sum()
        return totals.where(months.count() == totals.index.days_in_month)

    return monthly_totals


def lucky_winner() -> Callable:
    def reported_error(validation: pd.Series, test: pd.Series) -> float:
        return test[validation.idxmin()]

    return reported_error


def next_dates() -> Callable:
    def next_dates(series: pd.Series, horizon: int) -> pd.DatetimeIndex:
        step = series.index.freq
        return pd.date_range(series.index[-1] + step, periods=horizon, freq=step)

    return next_dates


def lab(history: pd.Series) -> object:
    from forecasting_course.lessons.lesson14 import exercises as ex

    takings = helpers.read_series(
        ex.cafe_file(), where={"Branch": "Harbour"}, missing=["power cut"], duplicates="sum"
    )
    forecast = helpers.auto_forecast(takings, horizon=28).fillna(0)  # a blank Sunday is a closed one
    return forecast
