"""Lesson 06's drawings."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.dates import DateFormatter
from sklearn.tree import DecisionTreeRegressor, plot_tree

from helpers import plots
from helpers.data import load_bikes


def week(forecast: pd.Series, name: str) -> None:
    """Draw a forecast of 1 to 7 October 2012 over its errors, on axes that are the same for every model."""
    hours = load_bikes().loc["2012-10-01":"2012-10-07"]
    forecast = forecast.loc[hours.index]
    errors = hours["cnt"] - forecast
    top, bottom = plt.subplots(2, sharex=True, figsize=(9, 4.4), height_ratios=[2, 1])[1]
    eight = pd.Timestamp("2012-10-02 08:00")
    title = f"{name}: MAE {errors.abs().mean():.0f}. "
    title += f"Tuesday at eight: {forecast[eight]:.0f} bikes for {hours['cnt'][eight]:.0f} riders"
    plots.series(hours["cnt"], {"forecast": forecast}, title=title, ylabel="rentals", ax=top)
    bottom.bar(errors.index, errors, width=1 / 24, color=plots.ALERT)
    rain = hours["weathersit"] >= 3
    top.bar(hours.index[rain], 1300, 1 / 24, bottom=-100, color=plots.TEST, alpha=0.25, label="rain")
    for text, hour in {"wet Tuesday": "2012-10-02 10:00", "cold, wet Sunday": "2012-10-07 10:00"}.items():
        top.annotate(text, (pd.Timestamp(hour), 1040), ha="center", color=plots.ALERT, fontsize=11)
    top.set_ylim(-100, 1200)
    bottom.set(xlabel="October 2012", ylabel="actual minus\nforecast", ylim=(-700, 450))
    bottom.xaxis.set_major_formatter(DateFormatter("%a %d"))
    plots.legend(top)


def known_counts(lead: int = 24) -> None:
    """Which counts have arrived when the forecast of one hour is due."""
    rentals = load_bikes()["cnt"]
    target, hour = pd.Timestamp("2012-10-16 08:00"), pd.Timedelta("1h")
    shown, origin = rentals[target - 96 * hour : target], target - lead * hour
    ax = plots.series(shown[:origin], label="known", title=f"Tuesday at 8:00, lead {lead}", ylabel="rentals")
    ax.plot(shown[origin:], ":", color=plots.ALERT, label="not yet known")
    ax.plot(target, shown[target], "o", color=plots.MODEL, label="target")
    plots.legend(ax)


def questions(tree: DecisionTreeRegressor) -> None:
    """A small tree's questions, and the forecast in each leaf."""
    ax = plt.subplots(figsize=(8, 3.2))[1]
    names = list(tree.feature_names_in_)
    for box in plot_tree(tree, feature_names=names, impurity=False, precision=1, fontsize=13, ax=ax):
        lines = box.get_text().replace("True", "yes").replace("False", "no").splitlines()
        leaf = lines[0].startswith("samples")
        box.set_text(lines[-1].replace("value =", "forecast").removesuffix(".0") if leaf else lines[0])
    ax.set_title("Go left for yes, and right for no")


def steps(profile: pd.Series, stages: list[np.ndarray], trees: int) -> None:
    """The mean working day as dots, under the staircases of one tree, of `trees` trees and of them all."""
    axes = plt.subplots(1, 3, sharey=True)[1]
    for ax, count in zip(axes, [1, trees, len(stages) - 1], strict=True):
        ax.plot(profile, "o", color=plots.ACTUAL, markersize=4, label="mean working day")
        ax.step(profile.index, stages[count], where="mid", label="forecast")
        ax.set(title="1 tree" if count == 1 else f"{count} trees", xlabel="hour")
    axes[0].set_ylabel("rentals")
    plots.legend(axes[0])


def count_and_ratio(counts: pd.Series, ratio: pd.Series) -> None:
    """Some hours' counts, beside their ratios to the level. The first days have no level to speak of."""
    hours = counts.index[10:]
    panels = {"The count at 8:00": counts, "Its ratio to the level": ratio}
    for ax, (title, values) in zip(plt.subplots(1, 2)[1], panels.items(), strict=True):
        ax.plot(values[hours], ".", color=plots.ACTUAL, markersize=4)
        ax.axhline(values[hours].loc["2011"].max(), color=plots.ALERT, linestyle=":", label="2011's record")
        ax.set(title=title, ylim=(0, None), xticks=pd.date_range("2011", periods=4, freq="6MS"))
        ax.xaxis.set_major_formatter(DateFormatter("%b %Y"))
    plots.legend(ax)


def past_the_edge(actual: pd.Series, forecast: pd.Series) -> None:
    """A forecast of several years, beside the last years that its model saw."""
    origin = actual.index[actual.index < forecast.index[0]][-1]
    shown = actual.loc[origin - pd.DateOffset(years=5) :]
    ax = plots.series(
        shown, {"trees": forecast}, title=f"Trees fitted up to {origin.year}", ylabel="$ million"
    )
    ax.axvline(origin, color=plots.ALERT, linestyle=":", label="last month seen")
    plots.legend(ax)
