"""Drawings of lesson 13."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import pandas as pd

from helpers import plots

COLOURS = [plots.MODEL, plots.RIVAL, plots.EXTRA, plots.VALIDATION, plots.TEST, plots.ALERT, plots.ACTUAL]
MARKERS = "o*^sDPv"
SHORTEST = 0.01  # seconds; a logarithmic axis has no zero


def error_cloud(first: pd.Series, second: pd.Series) -> None:
    """Draw two models' errors against each other, and mark the days on which their signs differ."""
    ax = plt.subplots(figsize=(9, 4))[1]
    opposite = first * second < 0
    ax.plot(first[~opposite], second[~opposite], ".", color=plots.BASELINE, label="same side")
    ax.plot(first[opposite], second[opposite], ".", color=plots.MODEL, label="opposite sides")
    ax.axhline(0, color=plots.ACTUAL, linewidth=0.8)
    ax.axvline(0, color=plots.ACTUAL, linewidth=0.8)
    ax.set(title="One dot for each day, in items sold")
    ax.set(xlabel=f"error of {first.name}", ylabel=f"error of {second.name}")
    plots.legend(ax)


def error_against_cost(champions: Mapping[str, pd.DataFrame], ylabel: str) -> None:
    """Draw each task's champions, with their seconds across and their validation error up."""
    axes = plt.subplots(1, len(champions), figsize=(9, 4.2), sharex=True, squeeze=False)[1][0]
    families = pd.concat(champions.values())["family"].unique()
    others = [family for family in families if family != "Baseline"]
    for ax, (name, table) in zip(axes, champions.items(), strict=True):
        for family, seconds, error in table[["family", "seconds", "validation"]].to_numpy():
            if family == "Baseline":
                colour, marker = plots.BASELINE, "X"
            else:
                colour, marker = COLOURS[others.index(family)], MARKERS[others.index(family)]
            ax.plot(max(seconds, SHORTEST), error, marker, color=colour, markersize=11, label=family)
        ax.set(title=name, xscale="log", xlabel="seconds", ylabel=ylabel)
        ax.set_ylim(0, 1.1 * table["validation"].max())
        ax.xaxis.set_major_formatter("{x:g}")
    plots.legend(axes[0])


def ranges(tables: Mapping[str, pd.DataFrame], xlabel: str) -> None:
    """Draw one panel for each table, with a dot at each row's `mean` and a bar from `low` to `high`."""
    axes = plt.subplots(1, len(tables), figsize=(9, 3.2), squeeze=False)[1][0]
    for ax, (title, table) in zip(axes, tables.items(), strict=True):
        ax.hlines(table.index, table["low"], table["high"], color=plots.MODEL, linewidth=3)
        ax.plot(table["mean"], table.index, "o", color=plots.MODEL, markersize=9)
        ax.axvline(0, color=plots.ACTUAL, linewidth=0.8)
        ax.set(title=title, xlabel=xlabel)
        ax.margins(y=0.15)
        ax.invert_yaxis()
