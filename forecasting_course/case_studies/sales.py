"""Lesson 17's plumbing: a long file of daily sales becomes a table with a row for every product and day."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from forecasting_course.case_studies.long_table import LongTable

KEYS = ["date", "store", "product"]
WORDS = {"true": "1", "yes": "1", "false": "0", "no": "0", "closed": "0"}
# The columns that this module and the lesson add, which would overwrite a known column of the same name.
TAKEN = {
    *KEYS, "sales", "series", "open", "open_before", "closed", "weekday", "day_of_year", "public_holiday",
    "occasion", "origin", "step", "level", "profile", "normal", "last_week", "last_two_weeks", "sundays",
    "weekday_median", "forecast", "lower", "upper", "bake",
}  # fmt: skip
BUSY = 5  # a store that sells fewer units a day may well sell nothing on a day when it is open


def read_sales(
    path: str | Path, columns: Mapping[str, str], known: Sequence[str] = (), **options: Any
) -> pd.DataFrame:
    """Every product on every day, with the columns date, store, product, sales, `known`, series and open.

    `columns` gives the file's names for date, product, sales and, if it has one, store. Rows of one product
    and day are added up, and a total below 0 becomes 0. An absent row is 0, in `known` too; an empty cell
    is unknown. `open` is 0 if the whole store sold nothing, and NaN before a product's first sale.
    `options` answer the reader's questions about the spelling, as in `dayfirst=True`.
    """
    if not {"date", "product", "sales"} <= set(columns) <= {*KEYS, "sales"}:
        raise ValueError('COLUMNS needs the keys "date", "product" and "sales", and may have "store".')
    if taken := sorted(TAKEN & set(known)):
        raise ValueError(f"The lesson makes its own column {taken}. Rename yours, or take it out of KNOWN.")
    rows = _read(path, columns, known, options, needed=[*columns.values(), *known])
    rows = rows[rows["date"] <= rows.dropna(subset="sales")["date"].max()]
    if rows["date"].drop_duplicates().sort_values().diff().min() != pd.Timedelta(days=1):
        raise ValueError(f"{Path(path).name} has no sales on two days in a row. Other steps suit lesson 14.")
    if "store" not in columns:
        rows = rows.assign(store="all")
    groups = rows.groupby(KEYS)
    days = groups[list(known)].max().assign(sales=groups["sales"].sum(min_count=1).clip(lower=0))
    grid = _every_product_on(pd.date_range(rows["date"].min(), rows["date"].max()), rows)
    table = days.reindex(pd.MultiIndex.from_frame(grid[KEYS]), fill_value=0).reset_index()
    table = table[[*KEYS, "sales", *known]].assign(series=grid["series"])
    return table.assign(open=_open(table))


def future_rows(
    table: pd.DataFrame,
    horizon: int,
    path: str | Path | None,
    columns: Mapping[str, str],
    known: Sequence[str] = (),
    **options: Any,
) -> pd.DataFrame:
    """A row for each product and each of the next `horizon` days, with what the file at `path` says of it.

    A file without the store's or the product's column holds for all of them. What it leaves out is NaN.
    """
    future = _every_product_on(pd.date_range(table["date"].max(), periods=horizon + 1)[1:], table)
    if path is None:
        return future
    plan = _read(path, columns, known, options, needed=[columns["date"], *known])
    plan = plan[plan["date"].isin(future["date"])]
    keys = [key for key in KEYS if key in plan]
    if "product" in plan and (new := sorted(set(plan["product"]) - set(table["product"]))):
        print(f"These products have no history, so they get no forecast: {', '.join(new)}")
    return future.join(plan.groupby(keys)[list(known)].max(), on=keys)


def require_known(rows: pd.DataFrame, known: Sequence[str]) -> None:
    """Refuse rows that lack a value of a `known` column, and name them. Closed days need none."""
    faults = []
    for name in known:
        lacking = rows[rows[name].isna() & ~rows["closed"]]
        if len(lacking):
            dates = _some(lacking["date"].dt.strftime("%Y-%m-%d"))
            where = f"products {_some(lacking['product'])}; stores {_some(lacking['store'])}"
            faults.append(f"{name!r} is missing for {len(lacking)} future rows (dates {dates}; {where}).")
    if faults:
        remedy = "Add them to the FUTURE file, with 0 for none, or set FUTURE = None to forecast without."
        raise ValueError(" ".join([*faults, remedy]))


def split_origins(table: pd.DataFrame, horizon: int, folds: int) -> tuple[pd.DatetimeIndex, pd.DatetimeIndex]:
    """The validation and the test origins: `folds` of each, or fewer, to leave half the days to train on."""
    days = table["date"].nunique()
    if days < max(4 * horizon, 112):
        raise ValueError(f"{days} days are too few: this needs 16 weeks, and 4 horizons. Try lesson 14.")
    folds = min(folds, days // (4 * horizon))
    origins = pd.date_range(end=table["date"].max(), periods=2 * folds + 1, freq=f"{horizon}D")
    return origins[:folds], origins[folds:-1]


def with_own_names(rows: pd.DataFrame, columns: Mapping[str, str]) -> pd.DataFrame:
    """The rows, indexed and sorted by store, product and date under the names that the file gave them."""
    keys = [key for key in ("store", "product", "date") if key in columns]
    named = rows.set_index(keys).sort_index().rename_axis([columns[key] for key in keys])
    return named.drop(columns="store", errors="ignore")


def _read(
    path: str | Path,
    columns: Mapping[str, str],
    known: Sequence[str],
    options: Mapping[str, Any],
    needed: list[str],
) -> pd.DataFrame:
    table = LongTable(path, options)
    if absent := [name for name in needed if not table.find(name)]:
        raise ValueError(
            f"{Path(path).name} has no column {absent}, only {list(table.cells)}. "
            "Correct COLUMNS, KNOWN or the file."
        )
    wanted = {**columns, **{name: name for name in known}}
    theirs = {ours: found for ours, name in wanted.items() if (found := table.find(name))}
    labels = [ours for ours in ("store", "product") if ours in theirs]
    numbers = [ours for ours in theirs if ours not in KEYS]
    dates = table.keep_dated(theirs["date"], [theirs[ours] for ours in numbers]).normalize()
    rows = table.labels([theirs[ours] for ours in labels], dates).set_axis(labels, axis=1).assign(date=dates)
    return rows.assign(**{ours: table.numbers(theirs[ours], WORDS) for ours in numbers})


def _every_product_on(dates: pd.DatetimeIndex, rows: pd.DataFrame) -> pd.DataFrame:
    products = rows[["store", "product"]].drop_duplicates().sort_values(["store", "product"])
    return pd.DataFrame({"date": dates}).merge(products.assign(series=range(len(products))), how="cross")


def _open(table: pd.DataFrame) -> pd.Series:
    """Each day is judged from that day and earlier ones alone, so a backtest may use the column."""
    total = table.groupby(["store", "date"])["sales"].transform("sum")
    sold = total > 0
    on_selling_days = total.groupby(table["series"]).cumsum() / sold.groupby(table["series"]).cumsum()
    started = (table["sales"] > 0).groupby(table["series"]).cummax()
    return (sold | (on_selling_days < BUSY)).astype(float).where(started)


def _some(values: pd.Series, shown: int = 5) -> str:
    names = list(values.unique())
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if len(names) > shown else "")
