"""Save a table as a CSV file or a workbook that is safe to open in a spreadsheet."""

import io
import re
import zipfile
from itertools import count
from pathlib import Path

import pandas as pd

# A spreadsheet set to another separator starts a new cell after a semicolon or a tab too.
FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@])")
OTHER_SPREADSHEETS = {".xls", ".xlsm", ".xlsb", ".xltx", ".ods", ".numbers"}
MAX_ROWS, MAX_COLUMNS = 1_048_575, 16_384  # of a sheet, below its header


def save_table(table: pd.DataFrame, path: str | Path) -> Path:
    """Write `table` with its index, and return where: a workbook if the name ends in .xlsx, or else CSV.

    No file is ever overwritten. If `path` holds something else, the name gets a number: forecast_2.csv.
    Text stays text: in CSV, what a spreadsheet would run as a formula gets an apostrophe in front.
    A workbook has no time zones, so it gets the local clock times.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() in OTHER_SPREADSHEETS:
        raise ValueError(f"Cannot write a {path.suffix} file. End the name in .xlsx or .csv.")
    flat = table.reset_index()
    for at, dtype in enumerate(flat.dtypes):
        if str(dtype).lower() == "float32":  # by way of its shortest spelling, so that 19.99 stays 19.99
            flat.isetitem(at, flat.iloc[:, at].astype("float32").to_numpy().astype(str).astype(float))
    return save_bytes(_as_workbook(flat) if path.suffix.lower() == ".xlsx" else _as_csv(flat), path)


def save_bytes(content: bytes, path: Path) -> Path:
    """Write `content` to `path` or, if that holds something else, to the same name with a number."""
    try:
        names = (path.with_stem(f"{path.stem}_{n}") if n > 1 else path for n in count(1))
        target = next(name for name in names if not name.exists() or name.read_bytes() == content)
        if not target.exists():
            with target.open("xb") as file:
                file.write(content)
    except OSError as error:
        raise ValueError(
            f"Cannot write {str(path)!r}: {error.strerror}. Name a file in a folder that you can write to."
        ) from error
    return target


save_csv = save_table  # another name for it


def _as_csv(table: pd.DataFrame) -> bytes:
    def as_text(cell: object) -> object:
        return FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell

    safe = table.map(as_text).rename(columns=as_text)
    # The byte-order mark tells Excel that the text is UTF-8.
    return safe.to_csv(index=False, float_format="%.15g").encode("utf-8-sig")


def _as_workbook(table: pd.DataFrame) -> bytes:
    from openpyxl import Workbook

    if len(table) > MAX_ROWS or table.shape[1] > MAX_COLUMNS:
        raise ValueError(f"A sheet cannot hold a table of shape {table.shape}. End the name in .csv.")
    book = Workbook()
    sheet = book.active
    for row in [table.columns, *table.itertuples(index=False)]:
        sheet.append([_as_cell(value) for value in row])
    for column in sheet.columns:
        sheet.column_dimensions[column[0].column_letter].width = 20  # or dates show as ####
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # openpyxl takes text that starts with = for a formula
    saved = io.BytesIO()
    book.save(saved)
    return _without_time_of_saving(saved)


def _as_cell(value: object) -> object:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    if pd.isna(value):
        return None
    if isinstance(value, pd.Timestamp):
        return value.date() if value == value.normalize() else value.tz_localize(None)
    if pd.api.types.is_number(value) and abs(value) != float("inf"):  # type: ignore[arg-type]
        return value
    return ILLEGAL_CHARACTERS_RE.sub(" ", str(value))


def _without_time_of_saving(workbook: io.BytesIO) -> bytes:
    """The same table then gives the same bytes, so that a rerun finds its file and makes no copy."""
    timeless = io.BytesIO()
    with zipfile.ZipFile(workbook) as source, zipfile.ZipFile(timeless, "w") as target:
        for name in source.namelist():
            part = re.sub(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>", b"", source.read(name))
            target.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return timeless.getvalue()
