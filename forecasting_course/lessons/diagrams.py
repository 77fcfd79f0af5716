"""The boxes and arrows of the networks' diagrams."""

from matplotlib.axes import Axes

from helpers import plots

Point = tuple[float, float]


def node(ax: Axes, at: Point, text: str, shape: str = "round", colour: str = plots.ACTUAL) -> None:
    box = {"boxstyle": f"{shape},pad=0.3", "facecolor": "white", "edgecolor": colour, "linewidth": 2}
    ax.text(*at, text, ha="center", va="center", bbox=box)


def arrow(ax: Axes, start: Point, end: Point, colour: str = plots.ACTUAL, gap: float = 13) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.6, "shrinkA": 0, "shrinkB": gap}
    ax.annotate("", end, start, arrowprops=look, zorder=1)
