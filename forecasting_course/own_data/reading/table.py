"""Find the table among titles and notes, with its dates running down."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from forecasting_course.own_data.reading.cells import SAMPLE
from forecasting_course.own_data.reading.dates import DIGIT_DATE, in_order, looks_like_date
from forecasting_course.own_data.reading.layouts import numbered_header, one_table, unfolded
from forecasting_course.own_data.reading.request import Request
from forecasting_course.own_data.reading.values import LONGEST, MISSING, is_word, key, looks_like_number

TOTAL = re.compile(r"\W*(grand |sub-?)?(totale?s?|sum|summe|gesamt|average|mean|toplam)\b", re.IGNORECASE)


def find_table(grid: pd.DataFrame, request: Request) -> pd.DataFrame:
    """The cells below the header, under its names."""
    top = grid.iloc[:SAMPLE, :SAMPLE]
    numeric = top.map(looks_like_number)
    numeric.loc[numbered_header(top)] = False
    dated = top.map(looks_like_date)
    if header := row_of_dates(top, numeric, dated):
        table, names = turned(grid.loc[header:], request)
    elif header := row_of_names(top, numeric, dated, {key(n) for n in [*request.dates, request.column] if n}):
        grid, header = one_table(grid, header, request)
        table, names = grid.loc[header + 1 :], grid.loc[header].tolist()
    else:
        table, names = grid, [""] * grid.shape[1]
        request.notes.append("Found no header, so the columns are 'column 1', 'column 2' and so on.")
    if header:
        refuse_overflow(grid.loc[header + 1 :], grid.loc[header].tolist())
    if header > grid.index[0]:
        request.notes.append(f"Took row {header} as the header, and skipped what is above it.")
    # Where rows are dated by their order alone, an empty one is a gap, unless the file is double-spaced.
    if request.start and not words_of(table.iloc[0]) and (len(table) < 4 or 1 in np.diff(table.index)):
        first = header + 1 if header and table.index.name == "row" else table.index[0]
        table = table.reindex(range(first, table.index[-1] + 1), fill_value="")
    return unfolded(table.set_axis(distinct_names(names), axis=1), request)


def distinct_names(names: list[str]) -> list[str]:
    names = [" ".join(name.split()) or f"column {at}" for at, name in enumerate(names, 1)]
    repeats = pd.Index(names).duplicated(keep=False)
    return [f"{name} (column {at + 1})" if repeats[at] else name for at, name in enumerate(names)]


def row_of_dates(top: pd.DataFrame, numeric: pd.DataFrame, dated: pd.DataFrame) -> int:
    """The number of the header if the dates run across it, or else 0."""
    if dated.sum(axis=1).max() > max(1, dated.sum().max(), top.shape[1] / 2):
        return dated.sum(axis=1).idxmax()
    # Years pass for values, so they must stand in order in the first full row, after a label.
    row = ((top != "").mean(axis=1) > 0.5).idxmax()
    years = top.loc[row, numeric.loc[row]]
    is_years = len(years) > 2 and years.str.fullmatch(rf"{DIGIT_DATE}|\d{{5}}").all() and in_order(years)
    run_down = numeric.loc[row, 0] or dated.sum().max() > 1 or top[0].str.fullmatch(DIGIT_DATE).sum() > 1
    return row if is_years and not run_down else 0


def turned(rows: pd.DataFrame, request: Request) -> tuple[pd.DataFrame, list[str]]:
    """Rows under a header of dates as columns, and their names. Totals and notes below are left out."""
    is_date = rows.iloc[0].str.contains(r"\d").to_numpy(dtype=bool, copy=True)
    is_date[0] = rows.iat[0, 0].isdigit() or looks_like_date(rows.iat[0, 0])  # a label may hold a digit too
    sides = [rows[at].tolist() for at in rows.columns[~is_date]] or [[""] * len(rows)]
    names = max(sides, key=lambda side: (request.column in side, len(words_of(side))))
    cells = rows.to_numpy()[:, is_date]
    while len(names) > 2 and is_footer(names[-1], any(map(looks_like_number, cells[len(names) - 1]))):
        request.notes.append(f"Skipped {names.pop()[:60]!r} at the bottom, as a total or a note.")
    table = rows.iloc[: len(names), is_date.argmax() :].T
    names[0], request.dates = "the header", ["the header"]
    return table.set_axis(pd.Index(table.index + 1, name="column")), names


def is_footer(label: str, has_numbers: bool) -> bool:
    """Whether a last row is a total or a note. An empty row with a label like item_7 is a series."""
    return bool(TOTAL.fullmatch(label)) or not (has_numbers or re.fullmatch(r"\S*[\d_]\S*", label))


def row_of_names(top: pd.DataFrame, numeric: pd.DataFrame, dated: pd.DataFrame, named: set[str]) -> int:
    """The number of the header, or 0 if there is none. `named` are the columns that were asked for."""
    anchor, numbers = dated.sum().idxmax(), numeric.sum(axis=1)
    # The data starts at the first date beside a number. Years and the like are two numbers side by side.
    kinds = [dated[anchor] & (numbers > 0), numbers > 1, dated[anchor], numbers > 0]
    is_data = next((kind for kind in kinds if kind.sum() > 1), kinds[-1])
    if not is_data.any():
        raise ValueError(f"Found no rows of dates and numbers in the first {SAMPLE} rows. Check the file.")
    used, above = (top[is_data] != "").any(), top.index[top.index < is_data.idxmax()]
    merits = []
    for at, row in enumerate(above):
        cells = top.loc[row]
        words = words_of(cells[used & ~dated.loc[row]])
        is_title = cells[0] and (cells != "").sum() < min(2, used.sum())
        if (words or at == 0 and not cells[0]) and not is_title and not dated.loc[row, anchor]:
            touches_data = is_data.idxmax() - row == len(above) - at
            merits.append((len(named & set(map(key, cells))), touches_data, len(words), row))
    return max(merits)[-1] if merits else 0


def refuse_overflow(table: pd.DataFrame, names: list[str]) -> None:
    """A number to the right of the header is usually half of 1,234 or 1,5, split at its comma."""
    width = max(at for at, name in enumerate(names, 1) if name)
    if width < table.shape[1]:
        for row, cell in table[width][table[width] != ""].items():
            if looks_like_number(cell) and looks_like_number(table.loc[row, width - 1]):
                raise ValueError(
                    f"Row {row} has more cells than the header: {cell!r} has no column. "
                    "Put quotes around numbers that hold a comma, or give every column a name."
                )


def skip_undated(
    table: pd.DataFrame, text: pd.Series, dated: np.ndarray, columns: list[str], request: Request
) -> str:
    """A note on the titles, totals and notes skipped. A value whose date cannot be read is refused."""
    skipped, last = table[~dated], table.index[dated][-1]
    cells, values = skipped.to_numpy(), skipped[columns].to_numpy()
    for at, (row, label) in enumerate(text[~dated].items()):
        is_note = row > last and not MISSING.fullmatch(label) and not re.search(r"\d", label)
        # A row typed with another separator lands whole in the first cell.
        is_unsplit = re.match(r"\d+[-/.]\d+.*[,;\t|]\s*-?\d[\d.,]*$", label[: 2 * LONGEST])
        is_total = not looks_like_date(label) and any(map(TOTAL.match, cells[at]))
        has_value = is_unsplit or any(map(looks_like_number, values[at]))
        if has_value and not (is_note or is_total or label in request.other_periods):
            raise ValueError(
                f"Cannot read {label[:60]!r} in {table.index.name} {row} of {text.name!r} as a date like "
                "the others. Correct or delete it, or pass date_format=, as in '%d/%m/%Y'."
            )
    return f"Skipped what has no date ({len(skipped):,}), such as {' '.join(cells[0]).strip()[:60]!r}."


def words_of(cells: Iterable[str]) -> set[str]:
    """The names that tell a header or a column of labels from data."""
    return {key(cell) for cell in cells if is_word(cell)}
