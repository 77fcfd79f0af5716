"""Lesson 08's drawings: stacks of convolutions, the gated layer, and teacher forcing beside decoding."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from forecasting_course.lessons.diagrams import arrow, node
from helpers import plots


def three_stacks() -> None:
    """Which days reach today's output through an ordinary, a causal and a dilated stack of three layers."""
    _, axes = plt.subplots(1, 3, sharex=True, sharey=True)
    _stack(axes[0], [[-1, 0, 1]] * 3, "Ordinary, width 3")
    _stack(axes[1], [[-1, 0]] * 3, "Causal, width 2")
    _stack(axes[2], [[-1, 0], [-2, 0], [-4, 0]], "Causal, d = 1, 2, 4")
    axes[0].set_ylabel("layer")


def receptive_field(depth: int = 5, growth: int = 2) -> None:
    """A causal stack in which each dilation is `growth` times the one before."""
    dilations = [growth**layer for layer in range(depth)]
    ax = plt.subplots()[1]
    title = f"Dilations {dilations}: a receptive field of {1 + sum(dilations)} days"
    _stack(ax, [[-d, 0] for d in dilations], title)
    ax.set_ylabel("layer")


def gated_layer() -> None:
    """The signal and the gate, their product, and the residual and skip connections."""
    ax = plt.subplots(figsize=(9, 3.8))[1]
    ax.set(xlim=(-0.5, 11), ylim=(-0.7, 4.5), title="One layer of WaveNet")
    ax.axis("off")
    ax.plot([0.2, 0.8, 0.8, 0.8], [2, 2, 1, 3.9], color=plots.ACTUAL)
    for height, name in {2.7: "signal:\nconvolution, tanh", 1: "gate:\nconvolution, sigmoid"}.items():
        arrow(ax, (0.8, height), (1.8, height), gap=0)
        arrow(ax, (4.1, height), (5.4, 1.85))
        node(ax, (3, height), name, colour=plots.MODEL)
    arrow(ax, (5.4, 1.85), (7.6, 1.85), gap=24)
    arrow(ax, (7.6, 1.85), (9.2, 1.85))
    arrow(ax, (9.2, 1.85), (10.2, 1.85), gap=0)
    ax.plot([0.8, 9.2], [3.9, 3.9], color=plots.RIVAL)
    arrow(ax, (9.2, 3.9), (9.2, 1.85), plots.RIVAL)
    arrow(ax, (6.3, 1.85), (6.3, -0.1), plots.EXTRA, gap=0)
    node(ax, (5.4, 1.85), "×", "circle")
    node(ax, (7.6, 1.85), "Dense", colour=plots.MODEL)
    node(ax, (9.2, 1.85), "+", "circle")
    for at, symbol in {(-0.1, 2): "$x$", (6.3, 2.15): "$u$", (10.7, 1.85): r"$x_{\rm next}$"}.items():
        ax.text(*at, symbol, ha="center", va="center", fontsize=15)
    ax.text(5, 4.05, "residual connection: x goes round, unchanged", ha="center", color=plots.RIVAL)
    ax.text(6.3, -0.5, "skip connection: u goes to the head", ha="center", color=plots.EXTRA)


def window_and_last_year(views: pd.Series, horizon: int) -> None:
    """The last `horizon` days of a page, the 256 days before them, and the same days 52 weeks earlier."""
    ax = plots.series(views.iloc[-horizon - 430 :], title=str(views.name), ylabel="views", log=True)
    targets = views.index[-horizon:]
    spans = {
        "the same days a year ago": (targets - pd.Timedelta(weeks=52), plots.RIVAL),
        "the window": (views.index[-horizon - 256 : -horizon], plots.MODEL),
        "the days to forecast": (targets, plots.VALIDATION),
    }
    for label, (dates, colour) in spans.items():
        ax.axvspan(dates[0], dates[-1], color=colour, alpha=0.25, linewidth=0, label=label)
    plots.legend(ax)


def forcing_and_decoding() -> None:
    """Three steps of a next-day network, fed the true days and fed its own forecasts."""
    _, axes = plt.subplots(1, 2, figsize=(9, 3.2))
    for ax, title in zip(axes, ["Teacher forcing, in training", "Decoding, in use"], strict=True):
        ax.set(xlim=(-0.5, 2.5), ylim=(-0.4, 2.4), title=title)
        ax.axis("off")
        for step in range(3):
            fed_back = ax is axes[1] and step > 0
            day = f"t+{step}" if step else "t"
            arrow(ax, (step, 0), (step, 1))
            arrow(ax, (step, 1), (step, 2))
            if fed_back:
                path = [step - 1, step - 0.5, step - 0.5], [2, 2, 0]
                ax.plot(*path, color=plots.MODEL)
                arrow(ax, (step - 0.5, 0), (step, 0), plots.MODEL, gap=19)
                node(ax, (step, 0), rf"$\hat z_{{{day}}}$", colour=plots.MODEL)
            else:
                node(ax, (step, 0), f"$z_{{{day}}}$")
            node(ax, (step, 1), "network", "square", plots.BASELINE)
            node(ax, (step, 2), rf"$\hat z_{{t+{step + 1}}}$", colour=plots.MODEL)


def _stack(ax: Axes, taps: list[list[int]], title: str) -> None:
    """`taps` has one list per layer: the days, counted from today, that its filter reads."""
    reached = {0}
    for layer in range(len(taps), 0, -1):
        links = np.array([(day, day + tap) for day in reached for tap in taps[layer - 1]])
        ax.plot(links.T, [layer, layer - 1], color=plots.MODEL, linewidth=0.8)
        reached = set(links[:, 1])
    days = np.array(sorted(reached))
    ax.scatter(days, 0 * days, 25, np.where(days > 0, plots.ALERT, plots.ACTUAL), zorder=3)
    ax.set(title=title, xlabel="days from today", yticks=range(len(taps) + 1))
    ax.locator_params(axis="x", integer=True)
