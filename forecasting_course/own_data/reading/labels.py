"""In a long table, the columns such as store and product that say which series a row belongs to."""

import re

import pandas as pd

from forecasting_course.own_data.reading.request import Request
from forecasting_course.own_data.reading.steps import FEW, is_even, repeats
from forecasting_course.own_data.reading.values import is_word, key

LABEL = re.compile(
    r"(store|shop|branch|site|region|dept|product|item|sku|article|series|unique)"
    r"[ _-]?(id|no|nbr|number|code|name)?",
    re.IGNORECASE,
)


def find_labels(rows: pd.DataFrame, stamps: pd.DatetimeIndex, request: Request) -> list[str]:
    """The fewest columns that tell apart the rows of one date. A telling name counts first, then words."""
    own_times = repeats(stamps) < FEW
    if own_times and (not request.duplicates or not request.freq or is_even(stamps)):
        return named_labels(rows) if request.panel else []
    distinct = {name: rows[name].unique() for name in rows.columns[:50]}
    named = [name for name in distinct if LABEL.fullmatch(name) and len(distinct[name]) > 1]
    few = [name for name in distinct if 1 < len(distinct[name]) <= len(rows) / 2 and name not in named]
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


def named_labels(rows: pd.DataFrame) -> list[str]:
    """The columns that name several series whatever the dates say."""
    named = filter(LABEL.fullmatch, rows.columns)
    return [name for name in named if is_word(rows[name].iloc[0]) and rows[name].nunique() > 1]


def in_one_spelling(labels: pd.DataFrame, stamps: pd.DatetimeIndex, request: Request) -> pd.DataFrame:
    """Bread, bread and "Bread." are one product, unless each has a row of its own on the same date."""
    merged = labels.replace("", "(blank)")
    for name in labels:
        commonest: dict[str, str] = {}
        spellings = {
            cell: commonest.setdefault(key(cell).rstrip("."), cell)
            for cell in merged[name].value_counts().index
        }
        merged[name] = merged[name].map(spellings)
    if merged.nunique().equals(labels.nunique()):
        return merged
    if not repeats(stamps, labels) and repeats(stamps, merged) > FEW:
        return labels
    request.notes.append("Merged labels that differ only in capitals, spacing or a full stop.")
    return merged
