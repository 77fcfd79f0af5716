"""Lesson 17's drawings."""

import matplotlib.pyplot as plt
import pandas as pd

from helpers import plots


def chain(table: pd.DataFrame, validation: pd.DatetimeIndex, test: pd.DatetimeIndex) -> None:
    """The total sales of each day, with the validation and the test period shaded."""
    totals = table.groupby("date")["sales"].sum()
    ax = plots.series(totals, title="Daily sales of all stores and products", ylabel="units")
    ax.axvspan(validation[0], test[0], color=plots.VALIDATION, alpha=0.3, label="validation")
    ax.axvspan(test[0], totals.index[-1], color=plots.TEST, alpha=0.3, label="test")
    plots.legend(ax)


def occasions(examples: pd.DataFrame, until: pd.Timestamp) -> None:
    """Sales over normal sales on each holiday, closed stores included."""
    rows = examples[examples["public_holiday"] & (examples["date"] <= until)]
    totals = rows.groupby("occasion", observed=True)[["sales", "normal"]].sum()
    ratios = (totals["sales"] / totals["normal"]).sort_values().rename(plots.as_text)
    _, ax = plt.subplots(figsize=(9, 4))
    ax.barh(list(ratios.index), ratios.to_numpy(), color=plots.MODEL)
    ax.axvline(1, color=plots.BASELINE, ls="--")
    ax.set(title="Holidays before the validation period", xlabel="sales / normal sales")


def best_seller(table: pd.DataFrame, rows: pd.DataFrame) -> None:
    """The forecast of the series that sells most, after its last four weeks, with the quantity to bake."""
    series = table.groupby("series")["sales"].sum().idxmax()
    past = table[table["series"] == series].set_index("date").tail(28)
    ahead = rows[rows["series"] == series].set_index("date")
    title = f"Store {past['store'].iloc[0]}, product {past['product'].iloc[0]}, with an 80% interval"
    lines = {"forecast": ahead[["forecast", "lower", "upper"]]}
    ax = plots.forecast(past["sales"], lines, title=title, ylabel="units")
    ax.plot(ahead.index, ahead["bake"], "o", color=plots.RIVAL, markersize=4, label="bake")
    plots.legend(ax)
