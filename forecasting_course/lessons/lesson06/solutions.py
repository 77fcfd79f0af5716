"""Worked solutions of lesson 06. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def known_in_time() -> object:
    known = ["a", "c", "d"]
    return known


def too_recent() -> Callable:
    def recent_mean(y: pd.Series) -> pd.Series:
        return y.rolling(3).mean().shift(24)

    return recent_mean


def wet_hours() -> Callable:
    def wet_hours(rain: pd.Series) -> pd.Series:
        return rain.rolling(3).sum()

    return wet_hours


def rescue() -> Callable:
    from sklearn.ensemble import HistGradientBoostingRegressor

    def rescued(history: pd.Series, horizon: int) -> pd.Series:
        dates = pd.date_range(history.index[0], periods=len(history) + horizon, freq="MS")
        y = history.reindex(dates)
        table = pd.DataFrame({"year": dates.year, "month": dates.month}, index=dates)
        last_year = y.shift(12)
        target = (y / last_year).dropna()
        model = HistGradientBoostingRegressor(min_samples_leaf=5)
        model.fit(table.loc[target.index], target)
        return model.predict(table.tail(horizon)) * last_year.tail(horizon)

    return rescued


def lab() -> Callable:
    from sklearn.ensemble import HistGradientBoostingRegressor

    def demand_forecast(history: pd.Series, horizon: int, covariates: pd.DataFrame) -> np.ndarray:
        table = covariates.copy()
        table["hour"] = table.index.hour
        table["weekday"] = table.index.day_of_week
        table["yesterday"] = history.reindex(table.index).shift(24)
        table["mean temperature"] = table["temperature"].rolling(24).mean()

        model = HistGradientBoostingRegressor(early_stopping=False)
        model.fit(table.loc[history.index], history)
        return model.predict(table.tail(horizon))

    return demand_forecast
