"""What the caller asked for, checked once and handed to each stage. `read_series` explains the arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

from pandas.api.types import is_list_like
from pandas.tseries.frequencies import to_offset

MERGES = ("mean", "sum", "count", "first", "last")
CHOICES = {"duplicates": MERGES, "decimal": (".", ","), "dayfirst": (True, False), "absent": (0,)}


@dataclass
class Request:
    path: str | Path
    column: str | None = None
    date: str | Sequence[str] | None = None
    where: Mapping[str, object] | None = None
    sheet: str | None = None
    dayfirst: bool | None = None
    date_format: str | None = None
    start: str | None = None
    freq: str | None = None
    timezone: str | None = None
    duplicates: str | None = None
    decimal: str | None = None
    missing: Sequence[str | float] | None = None
    encoding: str | None = None
    absent: float | None = None
    by: str | Sequence[str] | None = None
    panel: bool = False  # every series, instead of one
    known: list[str] | None = None  # only a long table has these
    # What one stage finds out for a later one:
    separator: str = field(default="", init=False)  # between cells; a workbook has none
    other_periods: set[str] = field(default_factory=set, init=False)  # such as years among months
    repeated_hours: set[object] = field(default_factory=set, init=False)  # as shown by their UTC offsets
    is_log: bool = field(default=False, init=False)  # of single sales, where a step without a row is 0
    notes: list[str] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        for argument, allowed in CHOICES.items():
            if getattr(self, argument) not in (None, *allowed):
                raise ValueError(f"{argument}={getattr(self, argument)!r} is not one of {allowed}.")
        if not isinstance(self.where, Mapping | None):
            raise ValueError("where= takes a column and a label, as in where={'symbol': 'AAPL'}.")
        self.step = to_offset(self.freq) if self.freq else None
        if (self.start or self.freq) and (self.step is None or self.step.n < 1):
            raise ValueError(f"freq={self.freq!r} is not a step forward. Pass one, as in freq='MS'.")
        if self.timezone and self.timezone not in available_timezones():
            raise ValueError(f"Unknown timezone={self.timezone!r}. Pass a name such as 'America/New_York'.")
        self.dates, self.marks = as_list(self.date), set(as_list(self.missing))
        self.adds = self.duplicates in ("sum", "count")


def as_list(names: Any) -> list[str]:
    return [str(name) for name in names] if is_list_like(names) else [] if names is None else [str(names)]


def check_limit(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(f"The file has {size:,} {unit}; the limit is {limit:,}. Save a smaller part of it.")
