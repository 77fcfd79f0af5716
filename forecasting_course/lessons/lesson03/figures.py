"""Figures of lesson 03."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.dates import DateFormatter, YearLocator, date2num

from helpers import plots

RECESSIONS = [("1953-07", "1954-05"), ("1957-08", "1958-04")]  # as the US's NBER dates them


def _shade(ax: plt.Axes, start: str, end: str) -> None:
    left, right = date2num(pd.to_datetime([start, end]))
    ax.axvspan(left, right, color=plots.BASELINE, alpha=0.2, linewidth=0)
    ax.text((left + right) / 2, 0.03, "recession", transform=ax.get_xaxis_transform(), ha="center", size=11)


def growth_by_year(passengers: pd.Series) -> None:
    """The passengers, with each year's growth above its peak."""
    ax = plots.series(passengers, title="Airline passengers, and each year's growth", ylabel="thousands")
    years = passengers.resample("YS")
    for year, growth in years.sum().pct_change().dropna().items():
        place = (date2num(year) + 195, years.max()[year] + 15)
        ax.annotate(f"{growth:+.0%}", place, ha="center", color=plots.ALERT if growth < 0.1 else plots.MODEL)
    for dates in RECESSIONS:
        _shade(ax, *dates)
    ax.set_ylim(0, 580)


def rehearsal(passengers: pd.Series, forecast: np.ndarray, name: str) -> None:
    """A forecast of 1955 beside its errors, on axes that are the same for every model."""
    errors = passengers.loc["1955"] - forecast
    left, right = plt.subplots(1, 2, width_ratios=[2, 1])[1]
    title = f"1955, {name}: MAE {errors.abs().mean():.0f}"
    history = passengers.loc["1953":"1954"]
    plots.forecast(history, {"forecast": forecast}, passengers, title=title, ylabel="thousands", ax=left)
    _shade(left, *RECESSIONS[0])
    left.set_ylim(150, 380)
    right.bar(range(12), errors, color=plots.ALERT, tick_label=list("JFMAMJJASOND"))
    right.set(title="Actual minus forecast", ylim=(-30, 130))


def fading_weights() -> None:
    """The weight of each past month in the level, for a large and a small α."""
    age = np.arange(13)
    weights = {f"α = {alpha}": alpha * (1 - alpha) ** age for alpha in (0.5, 0.2)}
    ax = plots.bars(pd.DataFrame(weights), title="How much each month counts in the level", ylabel="weight")
    ax.set_xlabel("months ago")


def season_two_ways(train: pd.Series) -> None:
    """Each month less, and over, the mean of its year."""
    yearly_mean = train.resample("YS").transform("mean")
    _, (left, right) = plt.subplots(1, 2)
    plots.series(train - yearly_mean, title="Minus the year's mean", ylabel="thousands", ax=left)
    plots.series(train / yearly_mean, title="Divided by the year's mean", ylabel="ratio", ax=right)
    left.set_ylim(-65, 65)
    right.set_ylim(0.5, 1.5)  # so that 1949 is as tall in both panels


def beliefs(train: pd.Series, fitted: Any) -> None:
    """The level of a model that was fitted to logs, and its growth beside that of the budget rule."""
    left, right = plt.subplots(1, 2)[1]
    shown = slice("1951", None)
    level = {"Holt-Winters": np.exp(fitted.level).loc[shown]}
    plots.series(train.loc[shown], level, title="Where are we? The level", ylabel="thousands", ax=left)
    growth = {
        "Holt-Winters": 100 * np.expm1(12 * fitted.slope).loc[shown],
        "budget rule": 100 * train.rolling(12).sum().pct_change(12).loc[shown],
    }
    plots.series(None, growth, title="Where are we going? The growth", ylabel="% a year", ax=right)
    right.set_ylim(bottom=0)
    for ax in (left, right):
        _shade(ax, *RECESSIONS[0])
        ax.xaxis.set_major_locator(YearLocator())
        ax.xaxis.set_major_formatter(DateFormatter("%Y"))


def damping() -> None:
    """Two years ahead from a level of 100 and a slope of 10, with and without damping."""
    h = np.arange(25)
    lines = {"plain": pd.Series(100 + 10 * h), "damped": pd.Series(90 + np.cumsum(10 * 0.9**h))}
    ax = plots.series(None, lines, title="From a level of 100, with a slope of 10", ylabel="forecast")
    ax.set_xlabel("months ahead")


def climb(passengers: pd.Series, fitted: Any) -> None:
    """The level of a model that was fitted to logs up to 1958, and where its slope takes it in 1959."""
    months = pd.date_range("1958-12", periods=13, freq="MS")
    ahead = np.exp(fitted.level.iloc[-1] + fitted.slope.iloc[-1] * pd.Series(range(13), months))
    level = np.exp(fitted.level).loc["1957":]
    ax = plots.series(
        passengers.loc["1957":],
        {"level": level},
        title="The level, and where the slope takes it",
        ylabel="thousands",
    )
    ax.plot(ahead, "--", color=plots.MODEL, label="level + slope")
    for year, label in [(level.loc["1958"], "the year's mean level"), (ahead.loc["1959"], "")]:
        ax.hlines(year.mean(), year.index[0], year.index[-1], color=plots.ALERT, label=label)
    _shade(ax, *RECESSIONS[1])
    ax.set_ylim(bottom=270)
    plots.legend(ax)


def futures(passengers: pd.Series, paths: pd.DataFrame, low: pd.Series, high: pd.Series) -> None:
    """Some imagined futures of 1955, and beside them the interval that all of them give."""
    left, right = plt.subplots(1, 2, sharey=True)[1]
    shown = passengers.loc["1954-07":"1955"]
    plots.series(shown.loc[:"1954"], title="Twenty imagined futures", ylabel="thousands", ax=left)
    left.plot(paths.index, paths.iloc[:, :20].to_numpy(), color=plots.MODEL, alpha=0.5, linewidth=0.8)
    plots.series(shown, title="The middle 80%, and what happened", ylabel="", ax=right)
    right.fill_between(low.index, low, high, color=plots.MODEL, alpha=0.25, linewidth=0)
    for ax in (left, right):
        ax.set_xticks(shown.index[::6], shown.index[::6].strftime("%b %Y"))


def three_shops(shops: pd.DataFrame) -> None:
    """Three of the retail series, side by side."""
    names = ["Victoria, clothing", "Queensland, cafes", "South Australia, food"]
    for ax, name in zip(plt.subplots(1, 3)[1], names, strict=True):
        plots.series(shops[name], title=name, ylabel="$ million" if name == names[0] else "", ax=ax)
        ax.xaxis.set_major_locator(YearLocator(3))
        ax.xaxis.set_major_formatter(DateFormatter("%Y"))


def week_by_week(backtests: dict[str, pd.DataFrame]) -> None:
    """The weekly means of backtests of the births, one above the other."""
    axes = plt.subplots(2, sharex=True, sharey=True, figsize=(9, 4.6))[1]
    for ax, (name, results) in zip(axes, backtests.items(), strict=True):
        weeks = results.set_index("date")[["actual", "forecast"]].resample("7D").mean()
        plots.series(weeks["actual"], title=f"Weekly means: {name}", ylabel="births a day", ax=ax)
        for start in range(0, len(weeks), 13):
            label = None if start else "forecasts, 13 weeks each"
            ax.plot(weeks["forecast"].iloc[start : start + 13], color=plots.MODEL, linewidth=2, label=label)
    for name, week, shift in [("Thanksgiving", "2010-11-23", -230), ("Christmas", "2010-12-21", 60)]:
        x = date2num(pd.Timestamp(week))
        arrow = {"arrowstyle": "->", "color": plots.ALERT}
        axes[0].annotate(
            name, (x, weeks["actual"][week]), (x + shift, 9450), color=plots.ALERT, arrowprops=arrow
        )
    plots.legend(axes[0])


def validation_forecasts(results: pd.DataFrame, name: str) -> None:
    """One model's forecasts of the NFL views, on a scale that depends only on the views."""
    lines = {name: results.drop(columns=["lower", "upper"])}
    ax = plots.backtests(lines, title="Forecasts from the six validation origins", ylabel="views", log=True)
    ax.set_ylim(results["actual"].min() / 2, results["actual"].max() * 2)
    plots.log_axis(ax)
    plots.show(f"The views, and the forecasts of '{name}' from each of the six validation origins.")


def band(actual: pd.Series, forecast: pd.Series, half_width: pd.Series, title: str) -> None:
    """Draw a band around a forecast, on the dates of `actual`, and mark the days outside it."""
    forecast, half_width = forecast[actual.index], half_width[actual.index]
    ax = plots.series(actual, {"forecast": forecast}, title=title, ylabel="log views")
    ax.fill_between(actual.index, forecast - half_width, forecast + half_width, alpha=0.2)
    outside = (actual - forecast).abs() > half_width
    ax.plot(actual[outside], "o", color=plots.ALERT, label="outside the band")
    ax.set_ylim(actual.min() - 1, actual.max() + 1)
    plots.legend(ax)
