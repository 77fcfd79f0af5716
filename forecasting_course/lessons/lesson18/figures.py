"""Case study 18's drawings: the kinds of series, Theta's parts, N-BEATS' blocks and the leaderboard."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from forecasting_course.lessons.lesson18.competition import Case
from helpers import plots


def one_of_each_kind(cases: Sequence[Case]) -> None:
    """The middle series of each kind, with its held-out values."""
    _, axes = plt.subplots(2, 2, figsize=(9, 4.8))
    for ax, kind in zip(axes.flat, dict.fromkeys(case.kind for case in cases), strict=False):
        of_kind = [case for case in cases if case.kind == kind]
        case = of_kind[len(of_kind) // 2]
        _history(ax, case.y, case.actual)
        ax.set(title=f"{case.name}, {kind}", ylabel="value")
    plots.legend(ax)


def forecasts(history: np.ndarray, actual: np.ndarray, lines: Mapping[str, np.ndarray], title: str) -> None:
    """The last 36 logs of a history without dates, the values that were held out, and forecasts of them."""
    ax = plt.subplots(figsize=(9, 3.6))[1]
    _history(ax, history, actual, start=len(history) - 36)
    for name, values in lines.items():
        ax.plot(len(history) + np.arange(len(values)), values, label=name, linewidth=2)
    ax.set(title=title, ylabel="log of the value")
    plots.legend(ax)


def blocks() -> None:
    """Three blocks: each passes on what it has not explained, and adds its part to the forecast."""
    ax = plt.subplots(figsize=(9, 3))[1]
    ax.set(xlim=(-0.7, 10.7), ylim=(-0.4, 2.7), title="N-BEATS with three blocks")
    ax.axis("off")
    _box(ax, 0, 2, "window", plots.ACTUAL)
    _arrow(ax, (0.6, 2), (1.4, 2))
    for number, x in enumerate((2, 5.3, 8.6), start=1):
        _box(ax, x, 2, f"block {number}", plots.MODEL)
        _arrow(ax, (x, 1.75), (x, 0.25))
        ax.text(x + 0.1, 1, f"part {number}", va="center")
        _box(ax, x, 0, " + ", plots.RIVAL)
        if number < 3:
            _arrow(ax, (x + 0.6, 2), (x + 2.7, 2))
            ax.text(x + 1.65, 2.1, "its input minus\nits backcast", ha="center", va="bottom", fontsize=11)
            _arrow(ax, (x + 0.3, 0), (x + 3, 0))
    _arrow(ax, (8.9, 0), (9.45, 0))
    _box(ax, 10.1, 0, "forecast", plots.ACTUAL)


def leaderboard(groups: Mapping[str, pd.Series]) -> None:
    """Every method's SMAPE as a dot, the best at the top, with a colour for each group."""
    ax = plt.subplots(figsize=(9, 4.8))[1]
    ranked = pd.concat(list(groups.values())).sort_values(ascending=False)
    looks = (plots.ACTUAL, "s"), (plots.RIVAL, "D"), (plots.MODEL, "o")
    for (label, scores), (colour, marker) in zip(groups.items(), looks, strict=True):
        ax.plot(scores, ranked.index.get_indexer(scores.index), marker, color=colour, label=label, ms=8)
    for row, score in enumerate(ranked):
        ax.annotate(f"{score:.2f}", (score, row), (8, 0), textcoords="offset points", va="center")
    ax.set_yticks(range(len(ranked)), ranked.index)
    ax.margins(x=0.1)
    ax.set(title="M3: all 3,003 series", xlabel="test SMAPE (%), lower is better")
    plots.legend(ax)


def _history(ax: Axes, history: np.ndarray, actual: np.ndarray, start: int = 0) -> None:
    ax.plot(np.arange(start, len(history)), history[start:], color=plots.ACTUAL, linewidth=1)
    ax.plot(len(history) + np.arange(len(actual)), actual, ".-", color=plots.VALIDATION, label="held out")
    ax.locator_params(axis="x", integer=True)
    ax.set_xlabel("step")


def _box(ax: Axes, x: float, y: float, text: str, colour: str) -> None:
    frame = {"boxstyle": "round,pad=0.4", "facecolor": "white", "edgecolor": colour, "linewidth": 2}
    ax.text(x, y, text, ha="center", va="center", bbox=frame)


def _arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": plots.ACTUAL})
