"""Tables with a row for each year, and a column for each of its months or quarters."""

import re

import pandas as pd

from forecasting_course.own_data.reading.dates import MONTHS, in_order
from forecasting_course.own_data.reading.request import Request
from forecasting_course.own_data.reading.values import key


def unfolded(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Years down and months or quarters across, as a row for each. Other tables stay as they are."""
    periods, is_clear = period_columns(table.columns)
    if len(periods) < 3 or key(request.column) in map(key, table):
        return table
    left = table.columns[: table.columns.get_loc(periods[0])]
    years = [name for name in left if table[name].str.fullmatch(r"\d{4}").mean() > 0.5]
    if not years or request.panel and not (is_clear or request.start):
        return table
    if not (is_clear or request.start):
        raise ValueError(
            f"The columns {periods[0]!r} to {periods[-1]!r} may be periods of one series. To read them row "
            "by row, pass the first date and the step, as in start='2020-04-01', freq='MS' or 'QS'. "
            "For one of them alone, pass column=."
        )
    request.notes.append(f"Took the columns {periods[0]!r} to {periods[-1]!r} for the parts of each year.")
    request.dates = [years[-1], "the period"]
    return table.melt(left, periods, "the period", "the value", ignore_index=False).sort_index(kind="stable")


def period_columns(names: pd.Index) -> tuple[list[str], bool]:
    """The names that could be months or quarters, and whether that leaves no doubt about their dates."""
    if months := [name for name in names if key(name).rstrip(".") in MONTHS]:
        # In a year from October to September, it is unclear which months lie in which year.
        return months, in_order(pd.Series([MONTHS[key(name).rstrip(".")] for name in months]))
    if quarters := [name for name in names if re.fullmatch(r"(q|qtr|quarter) ?[1-4]", key(name))]:
        return quarters, True
    numbered = [name for name in names if re.fullmatch(r"\d+|m(0?\d|1[0-2])", key(name))]
    numbers = [int(key(name).lstrip("m")) for name in numbered]
    if numbers == list(range(1, 13)):
        return numbered, True
    return (numbered if numbers == [1, 2, 3, 4] else []), False  # quarters, or four shops


def numbered_header(top: pd.DataFrame) -> list[int]:
    """The number of the row above the first year, if it is like Year,1,2,3. Those numbers are names."""
    above = top[top[0].str.fullmatch(r"\d{4}").cumsum() == 0]
    if len(above) in (0, len(top)):
        return []
    first, *others = above.iloc[-1].tolist()[:4]
    counts_up = [cell.lstrip("0") for cell in others] == ["1", "2", "3"]
    return [above.index[-1]] if counts_up and not re.search(r"\d", first) else []
