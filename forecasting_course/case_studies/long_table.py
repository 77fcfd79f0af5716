"""A long file, row by row. `read_panel` would merge the rows, and keep only one column of numbers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from forecasting_course.own_data.reading.cells import MAX_BYTES, read_cells
from forecasting_course.own_data.reading.labels import in_one_spelling
from forecasting_course.own_data.reading.readers import date_as_written
from forecasting_course.own_data.reading.request import Request, check_limit
from forecasting_course.own_data.reading.table import find_table, key, skip_undated
from forecasting_course.own_data.reading.values import parse_values

SPELLING = {"date_format", "dayfirst", "decimal", "encoding", "missing", "sheet", "timezone"}


class LongTable:
    """The `cells` of a CSV file or a workbook as text, found and read as `read_series` does it."""

    def __init__(self, path: str | Path, options: Mapping[str, Any]) -> None:
        if others := sorted(set(options) - SPELLING):
            raise ValueError(f"Take {others} out of READ. For this file it may have {sorted(SPELLING)}.")
        self._request, file = Request(path, **options), Path(path).expanduser()
        check_limit(file.stat().st_size, MAX_BYTES, "bytes")
        self.cells = find_table(read_cells(file.read_bytes(), self._request), self._request)

    def find(self, name: str) -> str | None:
        """The file's own spelling of a column's name, whatever its capitals and spaces."""
        return (
            name if name in self.cells else next((own for own in self.cells if key(own) == key(name)), None)
        )

    def keep_dated(self, date: str, values: list[str]) -> pd.DatetimeIndex:
        """Drop the totals and notes, and return the dates. An undated row that has `values` is refused."""
        self._request.dates = [date]
        text, stamps = date_as_written(self.cells, self._request)
        dated = stamps.notna()
        if not dated.all():
            skip_undated(self.cells, text, dated, values, self._request)
        self.cells = self.cells[dated]
        return stamps[dated]

    def labels(self, names: list[str], dates: pd.DatetimeIndex) -> pd.DataFrame:
        """Columns of names, kept as text so that the product 007 keeps its zeros."""
        return in_one_spelling(self.cells[names], dates, self._request)

    def numbers(self, name: str, words: Mapping[str, str] | None = None) -> pd.Series:
        """A column as floats, after each of the lower-case `words` is replaced by its number."""
        text = self.cells[name]
        if words:
            text = text.str.lower().map(words).fillna(text)
        return pd.Series(parse_values(text.to_frame(), self._request).ravel(), text.index)
