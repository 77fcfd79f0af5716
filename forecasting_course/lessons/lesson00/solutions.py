"""Worked solutions of lesson 00. `.solution()` shows a function's body, without its last line."""

from pathlib import Path

import numpy as np
import pandas as pd


def summer_total(air: pd.Series) -> object:
    summer = air.loc["1955-06":"1955-08"]
    summer_total = summer.sum()
    return summer_total


def week_before(nfl_table: pd.DataFrame) -> object:
    daily = nfl_table["views"].asfreq("D")
    week_before = daily.shift(7)
    return week_before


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
