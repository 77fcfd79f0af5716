"""Layouts other than one long run of dates: years down and months across, or one table below another."""

import re

import numpy as np
import pandas as pd

from forecasting_course.own_data.reading.dates import DIGIT_DATE, MONTHS, in_order, looks_like_date
from forecasting_course.own_data.reading.request import Request
from forecasting_course.own_data.reading.values import is_word, key, looks_like_number

SHORT_NAME = r"[^\s\d:]*( [^\s\d:]+)?"  # up to two words, where a note would have more


def one_table(grid: pd.DataFrame, header: int, request: Request) -> tuple[pd.DataFrame, int]:
    """The grid up to the end of the table to read, and its header. Between dated ones, `column` chooses."""
    later = later_headers(grid, header)
    if not later:
        return grid, header
    dated = [header, *(row for row in later if has_date(grid.loc[row + 1 :].iloc[0].tolist()))]
    named = [row for row in dated if request.column and key(request.column) in map(key, grid.loc[row])]
    header, *rivals = named or dated
    if rivals:
        names = [name for row in dated for name in grid.loc[row].tolist()[1:20] if name]
        raise ValueError(
            f"Row {rivals[0]} starts another table with dates. Pass column= with a name that only one table "
            f"has, among {names}. Or delete that row, if the first table goes on below it."
        )
    if below := [row for row in later if row > header]:
        request.notes.append(f"Skipped another table, from row {below[0]} on.")
        grid = grid.loc[: below[0] - 1]
    return grid, header


def later_headers(grid: pd.DataFrame, header: int) -> list[int]:
    """Rows with names that the header lacks, below an empty row or a title, and above numbers."""
    if grid.shape[1] < 2:
        return []
    wide = grid.index[(grid.index > header) & (grid[1] != "")]  # a title has only a first cell
    after_gap = grid.loc[wide[1:-1][np.diff(wide)[:-1] > 1]]
    could_be_names = after_gap[0].str.fullmatch(SHORT_NAME) & ~after_gap[1].str.match(r"\W*\d")
    known, found = {"", *map(key, grid.loc[header])}, []
    for row in after_gap.index[could_be_names.to_numpy(dtype=bool)]:
        cells = grid.loc[row].tolist()
        is_names = is_word(cells[1]) and not has_date(cells) and not any(map(looks_like_number, cells))
        is_new = not known.issuperset(map(key, cells[1:]))
        if is_names and is_new and any(map(looks_like_number, grid.loc[row + 1 :].iloc[0])):
            found.append(row)
    return found


def has_date(cells: list[str]) -> bool:
    return any(map(looks_like_date, cells)) or re.fullmatch(DIGIT_DATE, cells[0]) is not None


def unfolded(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Years down and months or quarters across, as a row for each. Other tables stay as they are."""
    periods, is_clear = period_columns(table.columns)
    if len(periods) < 3 or key(request.column) in map(key, table):
        return table
    left = table.columns[: table.columns.get_loc(periods[0])]
    years = [name for name in left if table[name].str.fullmatch(r"\d{4}").mean() > 0.5]
    if not years or request.panel and not (is_clear or request.start):
        return table
    if not (is_clear or request.start):
        raise ValueError(
            f"The columns {periods[0]!r} to {periods[-1]!r} may be periods of one series. To read them row "
            "by row, pass the first date and the step, as in start='2020-04-01', freq='MS' or 'QS'. "
            "For one of them alone, pass column=."
        )
    request.notes.append(f"Took the columns {periods[0]!r} to {periods[-1]!r} for the parts of each year.")
    request.dates = [years[-1], "the period"]
    return table.melt(left, periods, "the period", "the value", ignore_index=False).sort_index(kind="stable")


def period_columns(names: pd.Index) -> tuple[list[str], bool]:
    """The names that could be months or quarters, and whether that leaves no doubt about their dates."""
    if months := [name for name in names if key(name).rstrip(".") in MONTHS]:
        # In a year from October to September, it is unclear which months lie in which year.
        return months, in_order(pd.Series([MONTHS[key(name).rstrip(".")] for name in months]))
    if quarters := [name for name in names if re.fullmatch(r"(q|qtr|quarter) ?[1-4]", key(name))]:
        return quarters, True
    numbered = [name for name in names if re.fullmatch(r"\d+|m(0?\d|1[0-2])", key(name))]
    numbers = [int(key(name).lstrip("m")) for name in numbered]
    if numbers == list(range(1, 13)):
        return numbered, True
    return (numbered if numbers == [1, 2, 3, 4] else []), False  # quarters, or four shops


def numbered_header(top: pd.DataFrame) -> list[int]:
    """The number of the row above the first year, if it is like Year,1,2,3. Those numbers are names."""
    above = top[top[0].str.fullmatch(r"\d{4}").cumsum() == 0]
    if len(above) in (0, len(top)):
        return []
    first, *others = above.iloc[-1].tolist()[:4]
    counts_up = [cell.lstrip("0") for cell in others] == ["1", "2", "3"]
    return [above.index[-1]] if counts_up and not re.search(r"\d", first) else []
