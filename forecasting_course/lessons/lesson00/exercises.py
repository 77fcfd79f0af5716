"""Exercises of lesson 00."""

from typing import Any

import pandas as pd

from forecasting_course.checking import Exercise, Wrong, close, expect
from forecasting_course.checking.answers import as_dates
from forecasting_course.lessons.lesson00 import solutions
from helpers.data import load_air_passengers, load_bakery, load_nfl_views


def _summer_total(total: Any) -> None:
    air = load_air_passengers()
    summer = air.loc["1955-06":"1955-08"]
    mistakes = {
        "Those are the right months. Add them up with .sum().": summer,
        "That is the mean of the three months. Use .sum().": summer.mean(),
        "August is missing. A slice of dates includes its last date.": summer.iloc[:2].sum(),
        "That includes September. A slice of dates includes its last date.": air["1955-06":"1955-09"].sum(),
        "That is the whole of 1955. Slice from June to August.": air.loc["1955"].sum(),
    }
    expect(total, summer.sum(), mistakes, reveal=False)


summer_total = Exercise(
    _summer_total,
    clue='Select the months with `air.loc["first":"last"]`, writing each like "1955-06". Then add them up.',
    worked=solutions.summer_total,
    why="A slice of dates includes both of its ends.",
)


def _week_before(answer: Any) -> None:
    every_day = load_nfl_views()
    in_file = every_day.dropna()
    # Only days that have a row, and had one a week before: the learner may fill the others or not.
    wanted = every_day.shift(7).loc[in_file.index].dropna()
    mistakes = {
        "shift(7) goes back seven rows. After an absent row, that is more than seven days.": in_file.shift(7),
        "Those are the views of a week later. Shift by 7, not by -7.": every_day.shift(-7),
    }
    on_same_days = {advice: values.loc[wanted.index] for advice, values in mistakes.items()}
    expect(answer, wanted, on_same_days)


week_before = Exercise(
    _week_before,
    clue="`shift` counts rows, not days. Does this file have a row for every day?",
    worked=solutions.week_before,
    why="Seven rows are seven days only when every day has a row. Call asfreq before you shift.",
)


def _quarters(totals: Any) -> None:
    months = load_air_passengers().to_numpy()
    rows = months.reshape(-1, 3)
    mistakes = {
        "The rows are right. Add up each one with .sum(axis=1).": rows,
        "That adds down the columns. axis=1 gives one total for each row.": rows.sum(axis=0),
        "Those are means. Use .sum(axis=1).": rows.mean(axis=1),
        "Each row should hold the 3 months of one quarter.": months.reshape(3, -1).sum(axis=0),
        "A year has 4 quarters, but a quarter has 3 months.": months.reshape(-1, 4).sum(axis=1),
    }
    expect(totals, rows.sum(axis=1), mistakes, given={"months": months[:3]})


quarters = Exercise(
    _quarters,
    clue="Reshape so that each row holds the three months of one quarter. Then add along each row.",
    worked=solutions.quarters,
    why="The shape goes from (144,) to (48, 3), and adding along axis 1 leaves (48,).",
)


def _on_month_starts(answer: Any) -> pd.Series:
    """The learner's series on month starts, whether it came on starts, ends, periods or text."""
    if isinstance(answer, pd.DataFrame) and answer.shape[1] == 1:
        answer = answer.iloc[:, 0]
    if not isinstance(answer, pd.Series):
        raise Wrong('Pass a Series with the months as its index. From a table, take the column ["sales"].')
    dates = as_dates(answer.index, pd.DatetimeIndex([]))
    if dates is None:
        raise Wrong(
            "The index should hold dates. Read the file with parse_dates and index_col, and use resample: "
            "grouping by index.month would put the Januaries of all the years together."
        )
    months = dates.to_period("M")
    if not months.is_unique:
        raise Wrong('Some months have several rows. resample("MS") makes one row for each month.')
    return answer.set_axis(months.to_timestamp()).dropna()


def _monthly_sales(answer: Any) -> str:
    monthly = _on_month_starts(answer)
    table = load_bakery().set_index("date").sort_index().loc["2016-02":]
    sales, store, product = table["sales"], table["store"] == 5, table["product"] == 109
    wanted = sales[store & product].resample("MS").sum()

    if len(absent := wanted.index.difference(monthly.index)):
        raise Wrong(f"{absent[0]:%B %Y} is missing, and the file covers every day of it.")
    wrong_rows = {
        "Those totals hold all the stores. Keep only the rows of store 5.": sales[product],
        "Those totals hold all the products. Keep only the rows of product 109.": sales[store],
        "Those totals hold every row. Select store 5 and product 109 first.": sales,
        "Those rows meet either condition. Join the two masks with &, not |.": sales[store | product],
    }
    for advice, rows in wrong_rows.items():
        if close(monthly, rows.resample("MS").sum()):
            raise Wrong(advice)
    if close(monthly, sales[store & product].resample("MS").mean()):
        raise Wrong("Those are the means of each month's days. A monthly total needs .sum().")
    if not close(monthly, wanted):
        raise Wrong(
            f"For {wanted.index[0]:%B %Y} you have {monthly[wanted.index[0]]:,.0f}, and not all your totals "
            "are right. Check that you kept the rows of store 5 and product 109, and added up their sales."
        )
    if len(extra := monthly.index.difference(wanted.index)):
        raise Wrong(
            f"Nearly: the totals are right, but the file does not cover all of {extra[0]:%B %Y}. "
            "Look at its first and last dates, and leave out the part month."
        )
    return f"You have {len(wanted)} whole months, from {wanted.index[0]:%B %Y} to {wanted.index[-1]:%B %Y}."


lab = Exercise(
    _monthly_sales,
    clue=(
        "Make one mask for the store and one for the product, and join them with `&`. Take the `sales` "
        "column of those rows, and resample it. Then look at the file's first and last dates."
    ),
    worked=solutions.lab,
    why="You selected the rows, resampled one column, and dropped the part month.",
)
