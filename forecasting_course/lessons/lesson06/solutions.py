"""Worked solutions of lesson 06. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import pandas as pd


def rows_are_not_hours() -> Callable:
    def lagged(counts: pd.Series, hours: int) -> pd.Series:
        return counts.asfreq("h").shift(hours).reindex(counts.index)

    return lagged


def known_in_time() -> object:
    known = ["a", "c", "d"]
    return known


def too_recent() -> Callable:
    def recent_mean(y: pd.Series) -> pd.Series:
        return y.rolling(3).mean().shift(24)

    return recent_mean


def beyond_the_last_leaf() -> object:
    from sklearn.tree import DecisionTreeRegressor

    table = pd.DataFrame({"t": range(100)})
    deep_tree = DecisionTreeRegressor()
    deep_tree.fit(table, 2 * table["t"])
    prediction = deep_tree.predict(pd.DataFrame({"t": [200]}))
    return prediction


def lab(history: pd.DataFrame, future: pd.DataFrame) -> object:
    from sklearn.ensemble import HistGradientBoostingRegressor

    table = pd.concat([history, future])
    features = table[["promotion", "holiday", "school_holiday"]].copy()
    features["weekday"] = table.index.day_of_week
    features["four_weeks_ago"] = table["sales"].shift(28)
    features["recent_mean"] = table["sales"].rolling(28).mean().shift(28)

    model = HistGradientBoostingRegressor(max_iter=50, early_stopping=False)
    model.fit(features.loc[history.index], history["sales"])
    forecast = model.predict(features.loc[future.index])
    return forecast
