"""Files with one table below another."""

import re

import numpy as np
import pandas as pd

from forecasting_course.own_data.reading.dates import DIGIT_DATE, looks_like_date
from forecasting_course.own_data.reading.request import Request
from forecasting_course.own_data.reading.values import is_word, key, looks_like_number

SHORT_NAME = r"[^\s\d:]*( [^\s\d:]+)?"  # up to two words, where a note would have more


def one_table(grid: pd.DataFrame, header: int, request: Request) -> tuple[pd.DataFrame, int]:
    """The grid up to the end of the table to read, and its header. Between dated ones, `column` chooses."""
    later = later_headers(grid, header)
    if not later:
        return grid, header
    dated = [header, *(row for row in later if has_date(row_below(grid, row)))]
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
        if is_names and is_new and any(map(looks_like_number, row_below(grid, row))):
            found.append(row)
    return found


def row_below(grid: pd.DataFrame, row: int) -> list[str]:
    return grid.loc[row + 1 :].iloc[0].tolist()


def has_date(cells: list[str]) -> bool:
    return any(map(looks_like_date, cells)) or re.fullmatch(DIGIT_DATE, cells[0]) is not None
