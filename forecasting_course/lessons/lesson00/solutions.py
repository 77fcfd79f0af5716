"""Worked solutions of lesson 00. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd


def other_shop(their_sales: Any) -> object:
    four_weeks = their_sales.iloc[-28:]
    their_open_days = four_weeks.loc[four_weeks > 0]
    their_usual = their_open_days.groupby(their_open_days.index.day_name()).mean()
    return their_usual


def new_till(export: Any) -> object:
    last_28 = export.sort_index().iloc[-28:]
    trading = last_28.loc[last_28 > 0]
    from_export = trading.groupby(trading.index.day_name()).mean()
    return from_export


def rescue() -> Callable:
    def rescued(visits: pd.Series) -> pd.Series:
        latest = visits.shift(1)
        latest_change = visits.diff().shift(1)
        return latest + 0.5 * latest_change

    return rescued


def quarters(months: np.ndarray) -> object:
    one_row_per_quarter = months.reshape(-1, 3)
    quarter_totals = one_row_per_quarter.sum(axis=1)
    return quarter_totals


def lab(bakery_file: Path) -> object:
    bakery = pd.read_csv(bakery_file, parse_dates=["date"], index_col="date")
    in_store = bakery["store"] == 5
    is_product = bakery["product"] == 109
    chosen = bakery.loc[in_store & is_product]

    totals = chosen["sales"].resample("MS").sum()
    monthly_sales = totals.loc["2016-02":]  # the file starts on 2 January
    return monthly_sales
