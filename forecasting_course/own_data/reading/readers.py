"""`read_series`, `read_panel` and `read_table`, which take a file through the same stages."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from forecasting_course.own_data.reading import columns, steps
from forecasting_course.own_data.reading.cells import DAMAGED, MAX_BYTES, SAMPLE, read_cells, unpacked_size
from forecasting_course.own_data.reading.clocks import local_to_utc, parse_stamps
from forecasting_course.own_data.reading.labels import find_labels, is_identifier, named_labels, one_spelling
from forecasting_course.own_data.reading.merging import one_row_per_step, series_names
from forecasting_course.own_data.reading.plain import plain_values
from forecasting_course.own_data.reading.request import Request, as_list, check_limit
from forecasting_course.own_data.reading.table import TOTAL, find_table, skip_undated
from forecasting_course.own_data.reading.values import looks_like_number, missing_codes, parse_values

LARGE = 2_000_000  # bytes, from which the quick way is tried
MAX_PANEL_BYTES = 1_000_000_000
FORMATS = dict.fromkeys([7, 8], "'%d%m%Y' or '%m%d%Y'") | dict.fromkeys([5, 6], "'%d%m%y' or 'excel'")
OTHER_FORMATS = "'%m/%y', '%d.%m.%Y %H.%M', 'unix' or 'excel'"
FLAGS = {"true": "1", "yes": "1", "false": "0", "no": "0"}


def read_series(path: str | Path, column: str | None = None, **options: Any) -> pd.Series:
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
        duplicates: How to merge the values of one date: "mean", "sum", "first" or "last"; or "count" them.
        absent: 0, if a step without a row means that there was nothing.
        decimal: The decimal mark, "." or ",".
        missing: Further marks for a missing value, as in `["broken", -999]`.
        encoding: The encoding of a text file that is not UTF-8, UTF-16 or Windows-1252.
    """
    return read(Request(path, column, **options)).iloc[:, 0]


def read_panel(path: str | Path, **options: Any) -> pd.DataFrame:
    """Read every series of a wide or a long table, one column each. Options and notes are `read_series`'s.

    In a long table, `column` picks the values, and `by=["store", "product"]` says what names a series.
    """
    return read(Request(path, panel=True, **options))


def read_table(path: str | Path, column: str | None = None, **options: Any) -> pd.DataFrame:
    """Read a long table with the columns `date`, the labels, the values and `known`, sorted by series.

    Each series has a row for every step from its first row to the file's last. `known=["price"]` adds
    columns of numbers, or of yes and no, which are NaN wherever the file does not give them.
    `attrs["freq"]` is the step. The other options and the notes are `read_panel`'s.
    """
    request = Request(path, column, panel=True, known=as_list(options.pop("known", None)), **options)
    rows, labels = dated_rows(load(request), request)
    wide = steps.make_regular(one_row_per_step(rows.iloc[:, :1], labels, request), request)
    names, dates, step = series_names(labels), steps.snap(rows.index, request.step), wide.index.freq
    last = wide.index.union(dates[rows.iloc[:, 0].isna()]).max()  # later rows may hold known values
    wide = wide.reindex(pd.date_range(wide.index[0], last, freq=step)).set_axis(names.unique(), axis=1)
    long, spans = wide.melt(ignore_index=False), dates.to_series().groupby(names).agg(["min", "max"])
    long = long.join(spans, on="variable").reset_index(names="date")
    long = long[long["date"].between(long["min"], long["max"] if request.start else last)]
    table = labels.set_axis(names)[~names.duplicated()].loc[long["variable"]]
    table = table.set_axis(pd.MultiIndex.from_frame(long[["date", "variable"]]))
    table[rows.columns[0]] = long["value"].to_numpy()
    for name, given in rows.iloc[:, 1:].items():
        is_flag = given.dropna().isin([0, 1]).all()  # it holds for a step if any of its rows has it
        table[name] = given.groupby([dates, names]).agg("max" if is_flag else "median")
    table = table.droplevel(1).reset_index()
    table.attrs = wide.attrs | {"freq": step}
    return table


def column_names(path: str | Path, **options: Any) -> list[str]:
    """The names in a file's header."""
    return list(load(Request(path, known=[], **options)))


def read(request: Request) -> pd.DataFrame:
    table = load(request)
    if not isinstance(table.index, pd.DatetimeIndex):
        table = one_row_per_step(*dated_rows(table, request), request)
    return steps.make_regular(table, request)


def load(request: Request) -> pd.DataFrame:
    """The cells under their header or, for a large and plain file, its values by date."""
    path = Path(request.path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no file at {str(path.absolute())!r}. Check the name and the folder.")
    limit, as_is = MAX_PANEL_BYTES if request.panel else MAX_BYTES, Request(request.path, panel=request.panel)
    check_limit(path.stat().st_size, limit, "bytes")
    try:
        check_limit(size := unpacked_size(path, limit), limit, "bytes or more once unpacked")
        if size > LARGE and replace(request, dayfirst=None) == as_is and path.suffix not in (".bz2", ".xz"):
            with suppress(ValueError, *DAMAGED):  # the careful way reads the file, or names the fault
                return plain_values(path, "float32" if size > MAX_BYTES else "float64", request)
        check_limit(size, MAX_BYTES, "bytes, and is not a plain table of commas, dates and numbers")
        return find_table(read_cells(path.read_bytes(), request), request)
    except DAMAGED as error:
        raise ValueError("The file is not an intact workbook or archive. Save it as .xlsx or CSV.") from error


def dated_rows(table: pd.DataFrame, request: Request) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each row's values by its date, followed by its known columns; and each row's labels."""
    for name, label in (request.where or {}).items():
        table = columns.select_rows(table, name, str(label))
    chosen = columns.find_columns(table, request.column, "column")
    known = columns.find_columns(table, request.known, "known")
    text, stamps = (date_in_order if request.start else date_as_written)(table, request)
    labels = columns.find_columns(table, request.by, "by")
    if twice := [name for name, n in Counter([*request.dates, *chosen, *known, *labels]).items() if n > 1]:
        raise ValueError(f"{twice[0]!r} can be only one of date=, column=, known= and by=. Name another.")
    dated = stamps.notna()
    rows, stamps = table[dated].drop(columns=request.dates), stamps[dated]
    if request.by is None:
        labels = find_labels(rows.drop(columns=chosen + known), stamps, request)
    rest = rows.drop(columns=labels + known)
    has_numbers = any(map(looks_like_number, rest.iloc[:SAMPLE, :SAMPLE].to_numpy().ravel()))
    if request.duplicates == "count" or request.adds and not (chosen or has_numbers):
        table, rows, chosen = table.assign(count=""), rows.assign(count="1"), ["count"]  # a log's rows
    names = chosen or columns.find_value_columns(rest, request.panel and not labels and request.known is None)
    for name in names[:50] if not chosen and (request.adds or len(names) == 1) else []:
        if is_identifier(rows[name], stamps, rows[labels], request.adds):
            raise ValueError(
                f"{name!r} seems to identify the rows, and not to measure anything. To count them, pass "
                "freq='D', duplicates='count'. Or pass column= with the column of values, even this one."
            )
    request.notes.append(f"Took the dates from {text.name!r} and the values from {columns.listed(names)}.")
    if not dated.all():
        request.notes.append(skip_undated(table, text, dated, names + known, request))
    values = pd.DataFrame(parse_values(rows[names], request), stamps, names, copy=False)
    for name in known:
        words = rows[name].str.lower().map(FLAGS | {name.lower(): "1"})  # "promo" under Promo is a yes
        values[name] = parse_values(words.fillna(rows[name]).to_frame(), request)
    if codes := ", ".join(f"{code:.10g}" for code in missing_codes(values.to_numpy(), values.columns)):
        doubt = f"Values of {codes} lie far from the others, and often stand for a missing one."
        if request.missing is None:
            raise ValueError(f"{doubt} Pass missing=[{codes}] if they do, or missing=[] if they are real.")
        request.notes.append(f"{doubt} They were kept.")

    if labels and not request.panel and not request.duplicates:
        raise ValueError(
            f"Dates repeat because {labels[0]!r} holds several series: "
            f"{columns.listed(rows[labels[0]].unique())}. Pass where={rows[labels].iloc[0].to_dict()} to "
            "choose one, or duplicates='sum' to add them up. read_panel reads them all."
        )
    if labels and request.panel:
        request.notes.append(f"Named each series by {columns.listed(labels)}; for other columns, pass by=.")
    series = one_spelling(rows[labels], stamps, request)
    return local_to_utc(values, series, request) if request.timezone else values, series


def date_as_written(table: pd.DataFrame, request: Request) -> tuple[pd.Series, pd.DatetimeIndex]:
    """Each row's date as text, and as a stamp or NaT."""
    if not request.date_format and table.shape[1] <= 50:
        table = table.apply(columns.with_colons)
    request.dates = columns.find_columns(table, request.dates, "date") or columns.find_date_columns(table)
    text = columns.date_text(table, request)
    stamps = parse_stamps(text, request)
    if stamps.isna().all():
        formats = FORMATS.get(len(text.iloc[0]) * text.iloc[0].isdigit(), OTHER_FORMATS)
        raise ValueError(
            f"The values of {text.name!r}, such as {text.iloc[0][:60]!r}, are not dates, are ambiguous or "
            f"lack a year. Pass date= for another column, or date_format=, as in {formats}. "
            "Only if no row is absent, you may date them in order, as in start='2001-01-01', freq='MS'."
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
