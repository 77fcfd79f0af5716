"""Worked solutions of lesson 17. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import pandas as pd


def absent_rows() -> Callable:
    def daily_mean(sold: pd.Series, first: str, last: str) -> float:
        days = pd.date_range(first, last)
        return sold.reindex(days, fill_value=0).mean()

    return daily_mean


def how_many_cakes() -> object:
    cakes = 5
    return cakes


def lab(history: pd.DataFrame, future: pd.DataFrame) -> object:
    from sklearn.ensemble import HistGradientBoostingRegressor

    level = history.groupby("sku")["units"].mean().rename("level")
    train = history.join(level, on="sku").assign(weekday=history.index.day_of_week)
    ahead = future.join(level, on="sku").assign(weekday=future.index.day_of_week)

    features = ["weekday", "promo"]
    model = HistGradientBoostingRegressor(loss="poisson", early_stopping=False)
    model.fit(train[features], train["units"] / train["level"], sample_weight=train["level"])
    forecast = ahead["level"] * model.predict(ahead[features])
    return forecast
