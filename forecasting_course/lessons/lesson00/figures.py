"""Drawings of lesson 00."""

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.dates import DateFormatter

from forecasting_course.lessons.lesson00.exercises import shop_sales
from helpers import plots


def week(title: str, plan: pd.Series | None = None) -> None:
    """Draw the last four weeks of rolls, and a plan for the next, on axes that are always the same."""
    sold = shop_sales(24, 101).iloc[-28:]
    dates = pd.date_range(sold.index[0], periods=35)
    ax = plt.subplots(figsize=(9, 3.4))[1]
    ax.bar(sold.index, sold, color=plots.BASELINE)
    if plan is not None:
        ax.bar_label(ax.bar(plan.index, plan, color=plots.MODEL), fmt="%.0f", fontsize=8)
    for name, day in {"Good Friday": sold.index[-3], "Easter Sunday": sold.index[-1]}.items():
        ax.text(day, 15, name, rotation=90, ha="center", va="bottom", color=plots.ALERT, fontsize=10)
    ax.axvspan(sold.index[-1] + pd.Timedelta(hours=12), dates[-1] + pd.Timedelta(days=1), alpha=0.08)
    ax.text(dates[-4], 770, "next week", ha="center", va="top", color=plots.MODEL)
    ax.set_xticks(
        dates, [f"{day:%a}"[0] + (f"\n{day.day} {day:%b}" * (day.day_of_week == 0)) for day in dates]
    )
    ax.set_xlim(dates[0] - pd.Timedelta(days=1), dates[-1] + pd.Timedelta(days=1))
    ax.set(title=title, ylabel="rolls", ylim=(0, 800))


def saturdays(daily: pd.Series) -> None:
    """Draw the four Saturdays that the shifts bring to 6 January 2018."""
    target = pd.Timestamp("2018-01-06")
    days = pd.date_range(end=target, periods=29, freq="D")
    sold = daily.loc[days].to_numpy()
    ax = plt.subplots(figsize=(9, 3.6))[1]
    ax.bar(range(28), sold[:-1], color=plots.BASELINE, alpha=0.4)
    ax.bar_label(ax.bar(range(0, 28, 7), sold[:-1:7], color=plots.MODEL), fmt="%.0f")
    for row, day in enumerate(range(21, -1, -7)):
        height = 1400 + 170 * row
        ax.vlines(day, sold[day] + 150, height, color=plots.MODEL, linewidth=1)
        ax.annotate("", (28, height), (day, height), arrowprops={"arrowstyle": "->", "color": plots.MODEL})
        ax.text(day + 0.3, height + 20, f"shift({28 - day})", color=plots.MODEL, fontsize=11)
    ax.axvspan(27.6, 28.4, color=plots.MODEL, alpha=0.12, linewidth=0)
    ax.text(28, 500, "?", ha="center", fontsize=16)
    ax.set_xticks(range(0, 29, 7), [f"Sat {day.day} {day:%b}" for day in days[::7]])
    ax.set(title="What the baker knew about Saturdays", ylabel="rolls", ylim=(0, 2100), yticks=[0, 500, 1000])


def sundays(daily: pd.Series, earlier: pd.DataFrame) -> None:
    """Draw some months of Sundays, and what each rule planned for them."""
    days = pd.date_range("2017-07-01", "2017-12-20", freq="W-SUN")
    ax = plt.subplots()[1]
    ax.plot(daily.loc[days], "o-", color=plots.ACTUAL, markersize=4, label="sold")
    ax.plot(earlier.loc[days].iloc[:, 0], "--", color=plots.BASELINE, label="last week")
    ax.plot(earlier.loc[days].mean(axis=1), color=plots.MODEL, linewidth=2.4, label="usual weekday")
    ax.set(title="Sundays from July 2017 until the Christmas rush", ylabel="rolls")
    plots.legend(ax)


def winter(flu: pd.Series, rules: pd.DataFrame) -> None:
    """Draw the flu of 2017-18, and each rule's forecasts of it."""
    weeks = slice("2017-10-15", "2018-05-01")
    ax = plt.subplots()[1]
    ax.plot(flu.loc[weeks], "o-", color=plots.ACTUAL, markersize=4, label="actual")
    ax.plot(rules.loc[weeks, "last week"], "--", color=plots.BASELINE, label="last week")
    ax.plot(rules.loc[weeks, "mean of four"], color=plots.MODEL, label="mean of four")
    ax.set(title="One winter's flu", ylabel="% of visits")
    ax.xaxis.set_major_formatter(DateFormatter("%b %Y"))
    plots.legend(ax)
