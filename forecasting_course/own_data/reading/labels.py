"""Columns that measure nothing: labels such as store and product, which name a series, and identifiers."""

import re

import numpy as np
import pandas as pd

from forecasting_course.own_data.reading.request import Request
from forecasting_course.own_data.reading.steps import FEW, is_even, repeats
from forecasting_course.own_data.reading.values import is_word, key

LABEL = re.compile(
    r"(?i)(store|shop|branch|site|region|dept|product|item|sku|article|series|unique)"
    r"[ _-]?(id|no|nbr|number|code|name)?"
)
ID = re.compile(r"(?i:(.*[\W_])?(id|uuid|code|ref|zip|postcode|barcode|ean|phone))|.*[a-z]I[Dd]")
QUANTITY = re.compile(r"(?i)(units?|items|qty|quantity|sales|amount|count|total)([ _]sold)?")
ID_IN_A_LOG = re.compile(
    r"(?i)(receipt|invoice|order|ticket|transaction|txn|booking|customer|client|member|user|cashier|till|table"
    r"|bon|beleg|rechnung)(id|no|nr)?|.+([\W_](no|nr|nbr|num)|number|nummer|#)\.?"
)


def find_labels(rows: pd.DataFrame, stamps: pd.DatetimeIndex, request: Request) -> list[str]:
    """The fewest columns that tell apart the rows of one date. A telling name counts first, then words."""
    own_times = repeats(stamps) < FEW
    if own_times and (not request.duplicates or not request.freq or is_even(stamps)):
        return named_labels(rows) if request.panel else []
    distinct = {name: rows[name].unique() for name in rows.columns[:50]}
    named = [name for name in distinct if LABEL.fullmatch(name) and len(distinct[name]) > 1]
    few = [name for name in distinct if 1 < len(distinct[name]) <= len(rows) / 2 and name not in named]
    few = [name for name in few if not follows_from_date(rows[name], stamps)]
    words = [name for name in few if any(map(is_word, distinct[name][:2]))]
    codes = [name for name in few if all(map(str.isdigit, distinct[name]))]
    if own_times:
        return named or words

    def needed(others: list[str]) -> list[str]:
        kept = [name for name in distinct if name in named + others]
        for name in sorted(others, key=lambda name: (name in words, -len(distinct[name]))):
            fewer = [other for other in kept if other != name]
            if repeats(stamps, rows[fewer]) <= repeats(stamps, rows[kept]) + FEW * (name in codes):
                kept = fewer
        return kept

    for labels in map(needed, [[], words, words + codes]):
        # Quantities tell rows apart too, but only by chance: few of them recur on every date.
        filled = len(rows) / stamps.nunique() / max(1, len(rows[labels].drop_duplicates()))
        if repeats(stamps, rows[labels]) < FEW and filled > 0.6 and len(labels) < rows.shape[1]:
            return labels
    return named or needed(words)


def follows_from_date(cells: pd.Series, stamps: pd.DatetimeIndex) -> bool:
    """Whether the column is like the weekday, the month, the day's weather or the part of the day."""
    cells, quarter_hour = pd.Series(cells.factorize()[0]), 4 * stamps.hour + stamps.minute // 15
    parts = stamps.normalize(), stamps.day_of_week, stamps.month, stamps.year, stamps.hour, quarter_hour
    kinds = (cells.groupby(np.asarray(part)).nunique() for part in parts)
    return any(1 < len(kind) <= len(cells) / 2 and kind.max() == 1 < cells.nunique() for kind in kinds)


def is_identifier(cells: pd.Series, stamps: pd.DatetimeIndex, labels: pd.DataFrame, summed: bool) -> bool:
    """By its name; or, where it would be added up, by running in sequence or having a fixed width."""
    name, is_log = str(cells.name), repeats(stamps, labels) >= FEW or summed and not is_even(stamps)
    if ID.fullmatch(name) or is_log and ID_IN_A_LOG.fullmatch(name):
        return True
    is_digits = summed and cells.head(1000).str.fullmatch(r"\d*").all()
    if not is_digits or len(cells) <= 12 or QUANTITY.fullmatch(name):
        return False
    numbers = pd.to_numeric(cells, errors="coerce").dropna().astype(float)
    moves, distinct = np.sign(numbers.diff()).replace(0, np.nan), numbers.nunique()
    in_sequence = distinct > 12 and abs(moves.mean()) > 0.7
    shuffled = distinct > max(12, len(numbers) / 4, 0.9 * (numbers.max() - numbers.min()))
    one_width = distinct > 1 and cells.str.len().nunique() == 1 and len(cells.iloc[0]) > 3
    return in_sequence or is_log and (shuffled or one_width or follows_from_date(cells, stamps))


def named_labels(rows: pd.DataFrame) -> list[str]:
    """The columns that name several series whatever the dates say."""
    named = filter(LABEL.fullmatch, rows.columns)
    return [name for name in named if is_word(rows[name].iloc[0]) and rows[name].nunique() > 1]


def one_spelling(labels: pd.DataFrame, stamps: pd.DatetimeIndex, request: Request) -> pd.DataFrame:
    """Bread, bread and "Bread." are one product, unless each has a row of its own on the same date."""
    merged = labels.replace("", "(blank)")
    for name in labels:
        commonest: dict[str, str] = {}
        cells = merged[name].value_counts().index
        spellings = {cell: commonest.setdefault(key(cell).rstrip("."), cell) for cell in cells}
        merged[name] = merged[name].map(spellings)
    if merged.nunique().equals(labels.nunique()):
        return merged
    if not repeats(stamps, labels) and repeats(stamps, merged) > FEW:
        return labels
    request.notes.append("Merged labels that differ only in capitals, spacing or a full stop.")
    return merged
