"""Find a table's columns of dates, of values, and of labels that tell series apart."""

import re
from collections.abc import Sequence
from itertools import accumulate, filterfalse, islice, takewhile

import numpy as np
import pandas as pd

from forecasting_course.own_data.reading.cells import SAMPLE
from forecasting_course.own_data.reading.dates import DIGIT_DATE, MONTHS, in_order, looks_like_date
from forecasting_course.own_data.reading.labels import LABEL
from forecasting_course.own_data.reading.request import Request, as_list
from forecasting_course.own_data.reading.values import MISSING, key, looks_like_number

PARTS = {
    "year": r"year|yr|yyyy|año|ano|anno|année|annee|jahr|jaar|yıl",
    "month": r"month|mo|mon|mm|mes|mês|mese|mois|monat|maand|ay|period",
    "quarter": r"quarter|qtr|q|trimestre|quartal",
    "day": r"day|dy|dd|dia|día|giorno|jour|tag|dag|gün",
    "week": r"week|wk|semana|semaine|woche",
    "hour": r"hour|hr|hh|hora|heure|stunde|ora",
    "minute": r"minute|min",
}
DOTTED = r"([01]?\d|2[0-4])[.h-]?([0-5]\d)(?:[.-]([0-5]\d))?"


def find_columns(table: pd.DataFrame, names: str | Sequence[str] | None, argument: str) -> list[str]:
    found = []
    for name in as_list(names):
        matches = [name] if name in table else [column for column in table if key(column) == key(name)]
        if len(matches) != 1:
            raise ValueError(f"No column is {name!r}. Pass {argument}= with one of {listed(table.columns)}.")
        found += matches
    return found


def select_rows(table: pd.DataFrame, name: str, label: str) -> pd.DataFrame:
    cells = table[find_columns(table, name, "where")[0]]
    chosen = cells == label
    alike = [cell for cell in cells.unique() if key(cell).rstrip(".") == key(label).rstrip(".")]
    others = cells.isin(alike) & ~chosen
    if others.sum() < chosen.sum() / 2 or not chosen.any():  # a slip in its spelling, not another series
        chosen |= others
    if not chosen.any():
        raise ValueError(f"No {name!r} is {label!r}. Pass where= with one of {listed(cells.unique())}.")
    return table[chosen].drop(columns=cells.name)


def find_date_columns(table: pd.DataFrame) -> list[str]:
    """One column of dates, a day with its time, or a year with its month, day and so on."""
    rows = table.iloc[np.r_[: min(len(table), 100), 100 : len(table) : 1 + len(table) // SAMPLE], :SAMPLE]
    with_number = rows.map(looks_like_number).any(axis=1)
    rows = rows[with_number] if with_number.sum() > 1 else rows  # a note may hold a date too
    parts = {part_of(name): name for name in reversed(rows.columns)}
    spelled = rows.where(rows.map(looks_like_date)).nunique()

    def mostly(pattern: str) -> list[str]:
        return [name for name in rows if rows[name].str.fullmatch(pattern, case=False).mean() > 0.5]

    if spelled.max() > 1:
        found = spelled.index[spelled > spelled.max() / 2]
        if not all(rows[name].equals(rows[found[0]]) for name in found):
            raise ValueError(f"Several columns hold dates. Pass date= with one of {listed(found)}.")
        names = [found[0]]
    elif "year" in parts:
        within = next((part for part in ("month", "week", "quarter") if part in parts), "")
        names = [parts[part] for part in ("year", within, "day" * (within == "month")) if part in parts]
    else:  # values can look like years too, but they are seldom sorted
        years = [*spelled.index[spelled > 0], *mostly(DIGIT_DATE)] or [rows.columns[0]]
        names = [max(years, key=lambda name: in_order(rows[name])), *mostly("|".join(MONTHS))[:1]]
        after = list(rows.columns[rows.columns.get_loc(names[0]) + 1 :][:2])
        small = list(takewhile(mostly(r"[0-3]?\d").__contains__, after))
        if small and rows[small[0]].nunique() > 1 and table[names].duplicated().mean() > 0.5:
            raise ValueError(
                f"The dates in {names[0]!r} repeat. If their parts follow, pass date={names + small}; "
                f"if not, pass date={names[0]!r}."
            )
    # A time belongs to the date only where the date alone repeats: otherwise it is data, like sunrise.
    if table[names].head(SAMPLE).duplicated().mean() > 0.3 and names[0] not in mostly(".*:.*"):
        names += mostly(r"\d\d?:\d\d.*")[:1] or [
            parts[p] for p in ("hour", "minute") if {p, "hour"} <= {*parts}
        ]
    return names


def with_colons(cells: pd.Series) -> pd.Series:
    """Times such as 18.00.00, which no date could be, as 18:00:00. So too 18.00 or 1800 under "time"."""
    sample = cells.head(SAMPLE)[cells.head(SAMPLE) != ""]
    is_named = re.search(r"(\b|_)(time|zeit|uhrzeit|hora|heure|ora|tid|tijd)$", key(cells.name))
    is_no_date = sample.str.fullmatch(r"(0?0|1[3-9]|2\d)[.-](00|1[3-9]|[2-5]\d)[.-]\d\d").any()
    if not (is_named or is_no_date) or sample.str.fullmatch(DOTTED).mean() < 0.95 or sample.nunique() < 2:
        return cells
    return cells.str.replace(f"^{DOTTED}$", lambda time: f"{time[1]}:{time[2]}:{time[3] or '00'}", regex=True)


def part_of(name: str) -> str | None:
    return next((part for part, names in PARTS.items() if re.fullmatch(names, key(name).strip("# "))), None)


def date_text(table: pd.DataFrame, request: Request) -> pd.Series:
    """The date columns as one, spelled so that a quarter or an hour is not taken for a month or a day."""
    names, text = request.dates, table[request.dates[0]]
    header = re.sub(r"\bkw\b|kalenderwoche", "week", key(names[0]))  # over values, kW would be kilowatts
    for unit, letter, most in ("quarter", "Q", 4), ("week", "W", 53):  # 2024-01 under "year_week"
        if re.search(rf"{unit}|\b({PARTS[unit]})\b", header) and not request.date_format:
            year_first = text.str.replace(r"^(\d\d?)[-/. ](\d{4})$", r"\2-\1", regex=True)
            written = year_first.str.extract(r"^(?P<year>\d{4})[-/. ]?(?P<number>\d\d?)$")
            if written["number"].astype(float).max() <= most:
                text = (written["year"] + f" {letter}" + written["number"]).fillna(text)
    if len(names) > 1 and part_of(names[0]) == "year":  # a year is often written once, beside its first month
        text = pd.Series(accumulate(text, lambda above, year: year or above), index=text.index)
    for name in names[1:]:
        part = part_of(name)
        spelling = {"quarter": "Q{}", "week": "W{}", "hour": "{}:00"}.get(part or "", "{}")
        cells = table[name].map(lambda cell, form=spelling: form.format(cell) if cell.isdigit() else cell)
        text = text.str.removesuffix(" 00:00:00") + " " + cells
        if part == "minute":
            text = text.str.replace(r":00 (\d+)$", lambda match: f":{match[1]:0>2}", regex=True)
    return text.rename(" + ".join(names))


def find_value_columns(table: pd.DataFrame, panel: bool) -> list[str]:
    """The one column of numbers or, for a panel, all of them and those that are named but empty."""
    found = []
    for name, column in zip(table.columns, table.to_numpy().T, strict=True):
        cells = list(islice(filterfalse(MISSING.fullmatch, column), 10 if panel else SAMPLE))
        if panel:
            is_series = any(map(looks_like_number, column)) or not (cells or name.startswith("column "))
        else:
            is_series = 2 * sum(map(looks_like_number, cells)) >= len(cells) > 0
        if key(name) in ("column 1", "unnamed: 0", "index", "#", "id"):  # it may only number the rows
            is_series &= not pd.Series(pd.to_numeric(cells, errors="coerce")).diff().abs().eq(1).mean() >= 0.5
        if is_series and not (LABEL.fullmatch(name) and len(set(column)) == 1 < table.shape[1]):
            found.append(name)
    if len(found) > 1 and not panel:
        raise ValueError(f"Several columns hold numbers. Pass column= with one of {listed(found)}.")
    if not found:
        raise ValueError("Found no numbers by the dates. To count rows, pass freq='D', duplicates='count'.")
    return found


def listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:80]) for name in names[:20]) + (", ..." if len(names) > 20 else "")
