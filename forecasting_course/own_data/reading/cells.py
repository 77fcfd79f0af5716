"""A CSV file or a workbook as a grid of text, indexed by row number."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pandas as pd

from forecasting_course.own_data.reading.dates import looks_like_date
from forecasting_course.own_data.reading.request import Request, check_limit
from forecasting_course.own_data.reading.values import looks_like_number

MAX_BYTES = 100_000_000
MAX_CELLS = 20_000_000
MAX_COLUMNS = 200_000
MAX_SHEET_ROWS = 1_048_576  # Excel's own limit
SAMPLE = 300  # rows and columns that decide the layout
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, KeyError, IndexError, SyntaxError, RuntimeError)


def unpacked_size(path: Path, limit: int) -> int:
    """The bytes in a file, or in what it packs. A .gz may lie about that, so it is counted up to `limit`."""
    with suppress(gzip.BadGzipFile), gzip.open(path) as packed:
        return packed.seek(limit + 1)
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return sum(part.file_size for part in archive.infolist())
    return path.stat().st_size


def read_cells(data: bytes, request: Request) -> pd.DataFrame:
    """The rows that are not empty."""
    if data.startswith(b"\x1f\x8b"):
        return as_grid(text_rows(gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES), request))
    if not data.startswith(b"PK\x03\x04"):
        return as_grid(text_rows(data, request))
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
    return as_grid(workbook_rows(data, request) if names[1:] else text_rows(archive.read(names[0]), request))


def text_rows(data: bytes, request: Request) -> Iterator[list[str]]:
    from charset_normalizer import from_bytes

    # Digits and commas say nothing about a language, so take the first encoding that fits, by no other test.
    offered = [request.encoding] if request.encoding else ["utf_8", "utf_16", "cp1252"]
    decoded = from_bytes(data, cp_isolation=offered, steps=1, chunk_size=1, threshold=9).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise ValueError("The file is not text, .xlsx, .zip or .gz. Save it as CSV, or pass encoding=.")
    if decoded.encoding == "cp1252" and not request.encoding:
        request.notes.append("Read the text as Windows-1252; if names look garbled, pass encoding=.")
    request.separator = find_separator([line[:1000] for line in text[:100_000].splitlines()[:SAMPLE]])
    lines = io.StringIO(text, newline="")
    rows = csv.reader(lines, delimiter=request.separator, skipinitialspace=True, strict=True)
    try:
        yield from rows
    except csv.Error as error:
        raise ValueError(f"Look for a stray quote at or above line {rows.line_num}: {error}.") from error


def find_separator(lines: list[str]) -> str:
    """The separator under which most lines hold two dates or numbers."""

    def data_rows(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
        return sum(sum(looks_like_number(c.strip()) or looks_like_date(c) for c in row) > 1 for row in rows)

    best = max("\t;|,", key=data_rows)
    # Beside words, a line may hold just one date or number. Its cells then show only by their marks.
    marked = [mark for mark in "\t;|" if 2 * sum(mark in line for line in lines) > len(lines)]
    # Dates hold spaces too, so a space separates only where nothing else does.
    return best if data_rows(best) else marked[0] if marked else max(", ", key=data_rows)


def workbook_rows(data: bytes, request: Request) -> list[list[str]]:
    from openpyxl import load_workbook

    book, filled, count = load_workbook(io.BytesIO(data), read_only=True, data_only=True), [], 0
    if request.sheet not in (None, *book.sheetnames):
        raise ValueError(f"No sheet is {request.sheet!r}. Pass sheet= with one of {book.sheetnames}.")
    for page in (page for page in book.worksheets if request.sheet in (None, page.title)):
        page.reset_dimensions()  # the size that a sheet declares is often wrong
        rows = []
        for number, row in enumerate(page.values, 1):  # a tiny file may name very distant cells
            check_limit(count := count + len(row), MAX_CELLS, "cells or more")
            check_limit(number, MAX_SHEET_ROWS, "rows or more")
            rows.append(list(map(as_text, row)))
        numbers = [sum(map(looks_like_number, row[:SAMPLE])) for row in rows[:SAMPLE]]
        if np.count_nonzero(numbers) > 1 or sum(numbers) > 2 or len(book.worksheets) == 1 or request.sheet:
            filled.append((page.title, rows))
    if not filled:
        raise ValueError("No sheet holds numbers. Add some, or save the results of its formulas.")
    if filled[1:]:
        raise ValueError(f"Several sheets hold numbers. Pass sheet= with one of {[*dict(filled)]}.")
    request.notes.append(f"Read the sheet {filled[0][0]!r}.")
    return filled[0][1]


def as_text(value: object) -> str:
    if isinstance(value, float):  # a fourth decimal keeps 1.234 from passing for a thousand
        return re.sub(r"\.\d{3}$", r"\g<0>0", repr(value)).removesuffix(".0")
    if isinstance(value, datetime):  # filling a column by dragging leaves times such as 00:59:59.995
        return str((value + timedelta(seconds=0.5)).replace(microsecond=0))
    return "" if value is None else str(value)


def as_grid(rows: Iterable[list[str]]) -> pd.DataFrame:
    cells: list[str] = []
    numbers, widths = [], []
    for number, row in enumerate(rows, 1):
        if any(map(str.strip, row)):
            cells += row
            numbers.append(number)
            widths.append(len(row))
            if len(cells) > MAX_CELLS:
                break
    if not cells:
        raise ValueError("The file is empty. It needs a column of dates and a column of numbers.")
    check_limit(width := max(widths), MAX_COLUMNS, "columns")
    check_limit(len(numbers) * width, MAX_CELLS, "cells or more")
    grid = np.full((len(numbers), width), "", dtype=object)
    grid[np.arange(width) < np.array(widths)[:, None]] = np.fromiter(map(str.strip, cells), object)
    return pd.DataFrame(grid, pd.Index(np.array(numbers), name="row"), dtype=object, copy=False)
