"""`read_series` and `read_panel`, which take a file through the same stages."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from forecasting_course.own_data.reading import columns, steps
from forecasting_course.own_data.reading.cells import DAMAGED, MAX_BYTES, SAMPLE, read_cells
from forecasting_course.own_data.reading.clocks import local_to_utc, parse_stamps
from forecasting_course.own_data.reading.labels import find_labels, in_one_spelling, named_labels
from forecasting_course.own_data.reading.merging import one_row_per_step
from forecasting_course.own_data.reading.plain import plain_values
from forecasting_course.own_data.reading.request import Request, check_limit
from forecasting_course.own_data.reading.table import TOTAL, find_table, skip_undated
from forecasting_course.own_data.reading.values import looks_like_number, parse_values

LARGE = 2_000_000  # bytes, from which the quick way is tried
MAX_PANEL_BYTES = 1_000_000_000


def read_series(
    path: str | Path,
    column: str | None = None,
    *,
    date: str | Sequence[str] | None = None,
    where: Mapping[str, object] | None = None,
    sheet: str | None = None,
    dayfirst: bool | None = None,
    date_format: str | None = None,
    start: str | None = None,
    freq: str | None = None,
    timezone: str | None = None,
    duplicates: str | None = None,
    decimal: str | None = None,
    missing: Sequence[str | float] | None = None,
    encoding: str | None = None,
) -> pd.Series:
    """Read one series from a CSV or .xlsx file, as floats on a regular DatetimeIndex. Gaps are NaN.

    Start with the path alone. If the file is ambiguous, a ValueError names the argument that settles it.
    `series.attrs["notes"]` lists what was skipped, merged or assumed.

    Args:
        column: The column of values.
        date: The column of dates, or several that make up one date, the year first.
        where: The rows of one series among several, as in `{"symbol": "AAPL"}`.
        sheet: The sheet of a workbook.
        dayfirst: Whether 01/02/2024 is the first of February.
        date_format: A `strptime` format, or "unix", "unix_ms" or "excel" for dates stored as counts.
        start: With `freq`, the date of the first row of a file that has no usable dates.
        freq: The step, such as "h", "D", "B", "W" or "MS". Each date moves to the period that holds it.
        timezone: The local zone. Steps under a day are then in UTC, and `attrs["timezone"]` names the zone.
        duplicates: How to merge the values of one date: "mean", "sum", "first" or "last".
        decimal: The decimal mark, "." or ",".
        missing: Further marks for a missing value, as in `["broken", -999]`.
        encoding: The encoding of a text file that is not UTF-8, UTF-16 or Windows-1252.
    """
    return read(Request(**locals())).iloc[:, 0]


def read_panel(path: str | Path, **options: Any) -> pd.DataFrame:
    """Read every series of a wide or a long table, one column each. Options and notes are `read_series`'s.

    In a long table, `column` picks the values, and `by=["store", "product"]` says what names a series.
    """
    return read(Request(path, panel=True, **options))


def read(request: Request) -> pd.DataFrame:
    path, values = Path(request.path).expanduser(), None
    if not path.is_file():
        raise ValueError(f"There is no file at {str(path.absolute())!r}. Check the name and the folder.")
    check_limit(size := path.stat().st_size, MAX_PANEL_BYTES if request.panel else MAX_BYTES, "bytes")
    if size > LARGE and request == Request(request.path, dayfirst=request.dayfirst, panel=request.panel):
        with suppress(ValueError, *DAMAGED):  # the careful way reads the file, or names the fault
            values = plain_values(path, "float32" if size > MAX_BYTES else "float64", request)
    if values is None:
        check_limit(size, MAX_BYTES, "bytes, and is not a plain table of commas, dates and numbers")
        values = dated_values(find_table(read_cells(path.read_bytes(), request), request), request)
    return steps.make_regular(values, request)


def dated_values(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """A column for each series, and a row for each date that the file has."""
    for name, label in (request.where or {}).items():
        table = columns.select_rows(table, name, str(label))
    chosen = columns.find_columns(table, request.column, "column")
    text, stamps = (date_in_order if request.start else date_as_written)(table, request)
    if chosen and chosen[0] in request.dates:
        raise ValueError(f"{request.column!r} holds the dates. Pass column= with the column of values.")
    dated = stamps.notna()
    rows, stamps = table[dated].drop(columns=request.dates), stamps[dated]
    labels = columns.find_columns(rows, request.by, "by")
    if request.by is None:
        labels = find_labels(rows.drop(columns=chosen), stamps, request)
    rest = rows.drop(columns=labels).iloc[:SAMPLE, :SAMPLE]
    if request.duplicates == "sum" and not any(map(looks_like_number, rest.to_numpy().ravel())):
        table, rows = table.assign(count=""), rows.assign(count="1")  # a log without quantities
    names = chosen or columns.find_value_columns(rows.drop(columns=labels), request.panel and not labels)
    request.notes.append(f"Took the dates from {text.name!r} and the values from {columns.listed(names)}.")
    if not dated.all():
        request.notes.append(skip_undated(table, text, dated, names, request))
    values = pd.DataFrame(parse_values(rows[names], request), stamps, names, copy=False)

    if labels and not request.panel and not request.duplicates:
        raise ValueError(
            f"Dates repeat because {labels[0]!r} holds several series: "
            f"{columns.listed(rows[labels[0]].unique())}. Pass where={rows[labels].iloc[0].to_dict()} to "
            "choose one, or duplicates='sum' to add them up. read_panel reads them all."
        )
    if labels and request.panel:
        request.notes.append(f"Named each series by {columns.listed(labels)}; for other columns, pass by=.")
    series = in_one_spelling(rows[labels], stamps, request)
    if request.timezone:
        values = local_to_utc(values, series, request)
    return one_row_per_step(values, series, request)


def date_as_written(table: pd.DataFrame, request: Request) -> tuple[pd.Series, pd.DatetimeIndex]:
    """Each row's date as text, and as a stamp or NaT."""
    request.dates = columns.find_columns(table, request.dates, "date") or columns.find_date_columns(table)
    text = columns.date_text(table, request)
    stamps = parse_stamps(text, request)
    if stamps.isna().all():
        raise ValueError(
            f"The values of {text.name!r}, such as {text.iloc[0][:60]!r}, are not dates, are ambiguous or "
            "lack a year. Pass date= for another column; or date_format=, as in '%m/%y', 'unix' or 'excel'; "
            "or date the rows in order, as in start='2001-01-01', freq='MS'."
        )
    return text, stamps


def date_in_order(table: pd.DataFrame, request: Request) -> tuple[pd.Series, pd.DatetimeIndex]:
    """The same for rows that are one step apart, counted afresh for each series of a long table."""
    parts = [name for name in table if columns.part_of(name) in ("year", "quarter", "month", "week")]
    request.dates = columns.find_columns(table, request.dates or parts, "date")
    text = table.iloc[:, 0].rename("the order of the rows")
    labels = named_labels(table) if request.by is None else columns.find_columns(table, request.by, "by")
    is_total = text.str.match(TOTAL.pattern, case=False).astype(bool)
    position = table.groupby([is_total, *labels]).cumcount()
    first = steps.snap(pd.DatetimeIndex([request.start]), request.step)[0]
    dates = pd.date_range(first, periods=position.max() + 1, freq=request.step)
    return text, dates[position].where(~is_total)
