"""Exercises of lesson 14."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, close, expect, tried
from forecasting_course.lessons.lesson14 import solutions

SHOP_FILE = """\
Sales report, first week of March 2024

Shop;Day;Sales
North;01/03/2024;1.204,50
South;01/03/2024;310,00
North;02/03/2024;998,25
South;02/03/2024;295,75
North;04/03/2024;1.110,00
South;04/03/2024;330,50
Total;;4.249,00
"""
CAFE_DAYS = pd.date_range("2023-09-04", "2024-05-11", name="date")
CAFE_HORIZON = 28
TILLS = {  # the usual takings from Monday to Saturday
    ("Harbour", "counter"): [250, 240, 260, 290, 380, 500],
    ("Harbour", "terrace"): [130, 130, 150, 170, 260, 380],
    ("Station", "counter"): [700, 720, 710, 690, 600, 250],
}


def shop_file() -> Path:
    """Write a small, made-up sales report to a temporary folder."""
    return _temporary_file("shops.csv", SHOP_FILE)


def _temporary_file(name: str, text: str) -> Path:
    path = Path(tempfile.mkdtemp()) / name
    path.write_text(text, encoding="utf-8")
    return path


def _read_the_report(north: Any) -> None:
    if not isinstance(north, pd.Series) or not isinstance(north.index, pd.DatetimeIndex):
        raise Wrong("The answer should be a Series with dates as its index.")
    if set(north.index.month) != {3}:
        raise Wrong("The report is about March, so 01/03/2024 has its day first.")
    if len(north) != 4:
        raise Wrong("The series needs one row for each day from 1 to 4 March, with NaN on the missing day.")
    mistakes = {
        "Those are the sales of South.": [310, 295.75, np.nan, 330.5],
        "That is the sum of both shops.": [1514.5, 1294, np.nan, 1440.5],
        "3 March is unknown, which is not the same as zero.": [1204.5, 998.25, 0, 1110],
    }
    expect(north, [1204.5, 998.25, np.nan, 1110], mistakes)


read_the_report = Exercise(
    _read_the_report,
    clue="Call `helpers.read_series(report)`, read the end of the error, add that argument, and repeat.",
    worked=solutions.read_the_report,
    why="The title and the total could be skipped safely. Only you could say which order and which shop.",
)


def _whole_months(monthly_totals: Callable[[pd.Series], Any]) -> None:
    daily = pd.Series(2.0, pd.date_range("2023-01-20", "2023-06-10"))
    daily["2023-04-12"] = np.nan
    totals = tried(monthly_totals(daily))
    if not isinstance(totals, pd.Series) or not isinstance(totals.index, pd.DatetimeIndex | pd.PeriodIndex):
        raise Wrong("Return a Series with one date for each month.")
    known = totals.dropna()
    if {1, 6} & set(known.index.month):
        raise Wrong("A month at the start or the end is incomplete, and its total looks like a slump.")
    if 4 in known.index.month:
        raise Wrong("A month with a missing day has no known total. Note that sum() skips NaN.")
    expect(known, [56, 62, 62], {"Those are means, not totals.": [2, 2, 2]})


whole_months = Exercise(
    _whole_months,
    clue='`daily.resample("MS")` has `.sum()` and `.count()`. Compare the count with `index.days_in_month`.',
    worked=solutions.whole_months,
    why="A half-finished last month is the value that most models trust most, so it drags the forecast down.",
)


def _lucky_winner(reported_error: Callable[[pd.Series, pd.Series], Any]) -> None:
    for seed in range(3):
        rng = np.random.default_rng(seed)
        validation, test = (pd.Series(rng.normal(10, 1, 40)).add_prefix("model ") for _ in range(2))
        got = reported_error(validation.copy(), test.copy())
        if close(got, test[validation.idxmin()]):
            continue
        if close(got, test.min()):
            raise Wrong("The test scores still choose the winner, so its luck is in the reported error.")
        if close(got, validation.min()):
            raise Wrong("The best validation score is just as lucky. Report the winner's test score.")
        raise Wrong("Choose the model with the lowest validation error, and return its test error.")


lucky_winner = Exercise(
    _lucky_winner,
    clue="The scores that choose the winner must not be the scores that you report.",
    worked=solutions.lucky_winner,
    why="The lowest of many noisy scores is lucky. Fresh origins do not share that luck.",
)


def _next_dates(next_dates: Callable[[pd.Series, int], Any]) -> None:
    for step, name in [("D", "daily"), ("B", "business-day"), ("ME", "month-end"), ("h", "hourly")]:
        for horizon in (3, 6):
            index = pd.date_range("2024-01-01", periods=4 + horizon, freq=step)
            got = list(pd.DatetimeIndex(tried(next_dates(pd.Series(1.0, index[:4]), horizon))))
            if index[3] in got:
                raise Wrong("The first date is the last one of the history. Start one step later.")
            if got != list(index[4:]):
                raise Wrong(
                    f"For {name} data that ends on {index[3]}, expected {horizon} from {index[4]} on."
                )


next_dates = Exercise(
    _next_dates,
    clue="`series.index.freq` is the step. Add it to the last date, and pass it to `pd.date_range` too.",
    worked=solutions.next_dates,
    why="A month or a business day has no fixed length, so continue by the calendar's step, not by days.",
)


def _tills() -> pd.DataFrame:
    """What each of the made-up café's tills took. It is shut on Sundays."""
    usual = np.array([[*week, 0] for week in TILLS.values()]).T[CAFE_DAYS.day_of_week]
    growth = np.linspace(1, 1.15, len(CAFE_DAYS))[:, None]
    noise = np.random.default_rng(0).normal(1, 0.08, usual.shape)
    return pd.DataFrame(usual * growth * noise, CAFE_DAYS, pd.MultiIndex.from_tuples(TILLS)).round(2)


def cafe_file() -> Path:
    """Write the lab's history to a temporary folder, as a till might export it."""
    lines = ["Till export, newest first", "", "Day;Branch;Till;Takings"]
    tills = _tills().iloc[:-CAFE_HORIZON]
    for day in tills.index[tills.index.day_of_week < 6][::-1]:
        for (branch, till), amount in tills.loc[day].items():
            written = "power cut" if day == CAFE_DAYS[100] else f"{amount:.2f}".replace(".", ",")
            lines.append(f"{day:%d.%m.%Y};{branch};{till};{written}")
    return _temporary_file("cafe.csv", "\n".join([*lines, "End of report;;;", ""]))


lab = Lab(
    lambda: _tills()["Harbour"].sum(axis=1),
    CAFE_HORIZON,
    clue="You need `where` for the branch, `missing` for the words, and `duplicates` for its two tills.",
    worked=solutions.lab,
    taught=["seasonal naive", "the median of the last 8 seasons"],  # the skill here is the reading
    why="Most of the work was in the reading: one branch, both tills, and nothing sold on Sundays.",
    advice="Compare the last days that you read with the top of the file. Is each the sum of Harbour's two "
    "tills? And is your forecast zero on Sundays?",
)
