"""Lesson 06's drawings."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from sklearn.tree import DecisionTreeRegressor, plot_tree

from helpers import plots
from helpers.data import load_bikes
from helpers.tasks import Task


def daily_rentals(task: Task) -> None:
    """The rentals of each day, with the validation and the test month shaded."""
    daily = task.series.resample("D").sum()
    ax = plots.series(daily, title="Bike rentals per day", ylabel="rentals")
    for split, colour in [("validation", plots.VALIDATION), ("test", plots.TEST)]:
        dates = task.targets(split)["date"]
        ax.axvspan(dates.min(), dates.max(), color=colour, alpha=0.3, label=split)
    plots.legend(ax)


def odd_days() -> None:
    """A cold Saturday and a hot Thursday, each among the same weekdays of its month."""
    bikes = load_bikes()
    _, (left, right) = plt.subplots(1, 2, sharey=True)
    _odd_day(bikes, pd.Timestamp("2011-10-29"), left)
    _odd_day(bikes, pd.Timestamp("2011-06-09"), right)
    left.set_ylabel("rentals")
    plots.legend(left)


def _odd_day(bikes: pd.DataFrame, odd: pd.Timestamp, ax: Axes) -> None:
    month = bikes.loc[f"{odd:%Y-%m}"]
    hours = month[month.index.day_of_week == odd.day_of_week]
    counts = hours.assign(day=hours.index.day).pivot(index="hr", columns="day", values="cnt")
    ax.plot(counts.drop(columns=odd.day), color=plots.BASELINE, lw=1, label="the other days")
    ax.plot(counts[odd.day], color=plots.ALERT, lw=2.5, label="the odd day")
    warmest = 47 * hours["temp"].groupby(hours.index.day).max() - 8  # degrees Celsius
    others = warmest.drop(odd.day)
    note = f"the {odd.day}th reached {warmest[odd.day]:.0f} °C, "
    note += f"the others {others.min():.0f} to {others.max():.0f}"
    ax.set(title=f"{odd:%A}s of {odd:%B %Y}:\n{note}", xlabel="hour")


def rentals_by_weather(bikes: pd.DataFrame) -> None:
    """A box plot of the hourly counts in each kind of weather."""
    names = {1: "clear", 2: "mist", 3: "light rain or snow", 4: "heavy rain or snow"}
    groups = {
        f"{kind:.0f}: {names[kind]}\n{len(y):,} hours": y for kind, y in bikes.groupby("weathersit")["cnt"]
    }
    _, ax = plt.subplots()
    median = {"color": plots.MODEL, "lw": 2.5}
    ax.boxplot(list(groups.values()), tick_labels=list(groups), medianprops=median, sym=".")
    ax.set(title="Hourly rentals by weather", ylabel="rentals")


def known_counts(lead: int = 24) -> None:
    """Which counts have arrived when the forecast of one hour is due."""
    rentals = load_bikes()["cnt"]
    target, hour = pd.Timestamp("2012-10-17 17:00"), pd.Timedelta("1h")
    shown, origin = rentals[target - 96 * hour : target], target - lead * hour
    ax = plots.series(shown[:origin], label="known", title=f"A lead of {lead} hours", ylabel="rentals")
    ax.plot(shown[origin:], ":", color=plots.ALERT, label="not yet known")
    ax.plot(target, shown[target], "o", color=plots.MODEL, label="target")
    plots.legend(ax)


def tree_and_steps(tree: DecisionTreeRegressor, profile: pd.Series) -> None:
    """A tree's questions about the hour, beside the staircase that they make."""
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.4), width_ratios=[5, 4])
    boxes = plot_tree(tree, feature_names=["hour"], impurity=False, precision=1, fontsize=11, ax=left)
    for box in boxes:
        lines = box.get_text().replace("True", "yes").replace("False", "no").splitlines()
        box.set_text(
            lines[-1].replace("value =", "forecast\n") if lines[0].startswith("samples") else lines[0]
        )
    left.set_title("The tree's questions")
    steps(profile, tree.predict(pd.DataFrame({"hour": profile.index})), "Its forecasts", right)


def steps(profile: pd.Series, forecast: np.ndarray, title: str, ax: Axes | None = None) -> None:
    """The mean working day as dots, and what trees make of it as a staircase."""
    ax = ax or plt.subplots()[1]
    ax.plot(profile, "o", color=plots.ACTUAL, label="mean working day")
    ax.step(profile.index, forecast, where="mid", label="forecast")
    ax.set(title=title, xlabel="hour", ylabel="rentals")
    plots.legend(ax)
