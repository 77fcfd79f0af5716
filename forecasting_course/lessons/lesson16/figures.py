"""Case study 16's drawings: awkward pages, strides, the network, the gain of each idea, and forecasts."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from forecasting_course.lessons.diagrams import arrow, node
from helpers import plots
from helpers.panels import Windows


def awkward_pages(panel: pd.DataFrame) -> None:
    """The pages nearest to 250 blank first days, with the most missing days, and nearest to 60% zeros."""
    blank_at_first = panel.iloc[:400].isna().sum()
    from_the_start = panel.loc[:, panel.iloc[0].notna()]
    examples = {
        "Starts late": blank_at_first.sub(250).abs().idxmin(),
        "Has a gap": from_the_start.isna().sum().idxmax(),
        "Is often zero": panel.eq(0).mean().sub(0.6).abs().idxmin(),
    }
    _, axes = plt.subplots(3, sharex=True, figsize=(9, 4))
    for ax, (title, page) in zip(axes, examples.items(), strict=True):
        plots.series(panel[page], title=f"{title} (generated)", ylabel="views", ax=ax)
    axes[-1].set_ylim(-0.5, 10)  # or one spike hides the zeros


def needed_values() -> None:
    """Three dilated layers over eight days, with the values filled in that today's output needs."""
    ax = plt.subplots(figsize=(9, 3.6))[1]
    days = range(1, 9)
    ax.scatter(days, [0] * 8, s=120, color=plots.ACTUAL, zorder=2)
    for layer, dilation in enumerate([1, 2, 4], start=1):
        needed = days[2 * dilation - 1 :: 2 * dilation]
        for day in needed:
            ax.plot([day - dilation, day, day], [layer - 1, layer, layer - 1], color=plots.MODEL, zorder=1)
        fills = [plots.MODEL if day in needed else "white" for day in days]
        ax.scatter(days, [layer] * 8, s=120, color=fills, edgecolor=plots.MODEL, zorder=2)
    ax.set_yticks(range(4), ["input", "layer 1", "layer 2", "layer 3"])
    ax.set(title="Today's output needs only the filled values", xlabel="day (8 is today)")
    ax.grid(False)


def guesses(window: Windows, named: dict[str, np.ndarray]) -> None:
    """One window's past, and after its origin some guesses, each a single value or one for each day."""
    ahead = np.arange(1, window.horizon + 1)
    past = pd.Series(window.past[0], np.arange(1 - window.past.shape[1], 1))
    lines = {name: pd.Series(np.resize(guess[0], len(ahead)), ahead) for name, guess in named.items()}
    ax = plots.series(past, lines, title=str(window.cutter.history.columns[0]), ylabel="z")
    ax.set_xlabel("days from the origin")


def guided_network() -> None:
    """The branch that reads the past, the one that reads a day's guesses, and the head that joins them."""
    ax = plt.subplots(figsize=(9, 3.4))[1]
    ax.set(xlim=(-1, 11.6), ylim=(-0.9, 2.9), title="The guided network, for one of the days ahead")
    ax.axis("off")
    boxes = [
        ((0, 2), "the last\n256 days", plots.ACTUAL, (2.5, 2), 38),
        ((2.5, 2), "WaveNet", plots.MODEL, (4.7, 2), 28),
        ((4.7, 2), "Dense", plots.MODEL, (6.6, 1), 13),
        ((0, 0), "this day's\nguesses", plots.ACTUAL, (4.7, 0), 28),
        ((4.7, 0), "Dense", plots.MODEL, (6.6, 1), 13),
        ((8.4, 1), "two more\nlayers", plots.MODEL, (10.7, 1), 42),
    ]
    for at, text, colour, onward, gap in boxes:
        arrow(ax, at, onward, gap=gap)
        node(ax, at, text, colour=colour)
    arrow(ax, (6.6, 1), (8.4, 1), gap=40)
    node(ax, (6.6, 1), "+", "circle")
    node(ax, (10.7, 1), "this day's\n$z$")
    ax.text(4.7, 2.5, "32 numbers about the page", ha="center")
    ax.text(4.7, -0.7, "32 numbers about the day", ha="center")


def ladder(scores: pd.Series) -> None:
    """A bar for the baseline, and below it one for each trial."""
    ax = plt.subplots()[1]
    colours = [plots.BASELINE] + [plots.MODEL] * (len(scores) - 1)
    ax.bar_label(ax.barh(scores.index, scores.to_numpy(float), color=colours), fmt="%.1f", padding=3)
    ax.set(title="Each + adds to the network above it", xlabel="validation SMAPE (%)")
    ax.invert_yaxis()


def pages(results: pd.DataFrame, names: pd.Index) -> None:
    """The backtest of up to four pages, on a log scale where they have no zeros."""
    _, axes = plt.subplots(2, 2, figsize=(9, 4.2), sharex=True)
    for ax, name in zip(axes.flat, names, strict=False):
        rows = results[results["series"] == name]
        positive = rows[["actual", "forecast"]].min(axis=None) > 0
        plots.backtests({"WaveNet, tuned": rows}, title=str(name)[:30], ylabel="views", log=positive, ax=ax)
    for ax in axes.flat[len(names) :]:
        ax.remove()
