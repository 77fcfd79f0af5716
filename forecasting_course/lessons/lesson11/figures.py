"""Drawings of lesson 11."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from helpers import plots


def who_moves(sd_total: int = 10, sd_a: int = 10, sd_b: int = 20) -> None:
    """Draw three base forecasts beside MinT's, for errors with these standard deviations."""
    base = pd.Series({"total": 100, "A": 30, "B": 50})
    variances = np.array([sd_total, sd_a, sd_b]) ** 2
    gap = base["total"] - base["A"] - base["B"]
    moves = gap * variances / variances.sum() * [-1, 1, 1]
    table = pd.DataFrame({"base": base, "MinT": base + moves})
    ax: Any = plots.bars(table, title="Who moves?", ylabel="loaves")
    for bars in ax.containers:
        ax.bar_label(bars, fmt="%.1f")
    ax.set_ylim(0, 115)


def summing_matrix(matrix: np.ndarray, topics: list[str]) -> None:
    """Draw a summing matrix whose rows are the total, the topics and the pages."""
    n_series, n_pages = matrix.shape
    ax = plt.subplots(figsize=(9, 4.4))[1]
    ax.pcolormesh(matrix, cmap="Greys", vmin=-0.1, vmax=1.2, edgecolors="white", linewidth=0.5)
    ticks = [*np.arange(1 + len(topics)) + 0.5, n_series - n_pages / 2]
    ax.set_yticks(ticks, ["total", *topics, f"the {n_pages} pages"], fontsize=10)
    ax.set(title="The summing matrix S: dark is 1, light is 0", xlabel="one column for each page", xticks=[])
    ax.invert_yaxis()


def topics(views: pd.DataFrame, names: list[str]) -> None:
    """Draw the total and the named topics on a logarithmic axis."""
    ax = plt.subplots(figsize=(9, 4))[1]
    lines = {name: views[name] for name in names}
    title = "The total and its topics"
    plots.series(views["total"], lines, label="total", log=True, title=title, ylabel="views a day", ax=ax)
    plt.setp(ax.lines, linewidth=0.9)


def correlations(matrices: dict[str, np.ndarray], names: list[str]) -> None:
    """Draw correlation matrices side by side, on one colour scale."""
    marked = ["total", "people", "Elizabeth_II"]
    figure, axes = plt.subplots(1, len(matrices), figsize=(9, 3.7), sharey=True)
    for ax, (title, matrix) in zip(axes, matrices.items(), strict=True):
        image = ax.imshow(matrix, cmap="RdBu_r", vmin=-1, vmax=1)
        ax.set_yticks([names.index(name) for name in marked], marked)
        ax.set(title=title, xticks=[], xlabel="total, topics, pages")
    figure.colorbar(image, ax=axes, label="correlation of errors")


def median_and_mean(sigma: float = 0.8) -> None:
    """Draw simulated views whose logarithms are normal, with the formulas for their median and mean."""
    draws = np.random.default_rng(0).lognormal(np.log(1000), sigma, 50_000)
    mean = 1000 * np.exp(sigma**2 / 2)
    ax = plt.subplots()[1]
    ax.hist(draws, bins=100, range=(0, 5000), histtype="stepfilled", color=plots.BASELINE)
    ax.axvline(1000, color=plots.RIVAL, label="exp(μ) = 1,000")
    ax.axvline(mean, color=plots.MODEL, label=f"exp(μ + σ²/2) = {mean:,.0f}")
    title = f"Simulated days: median {np.median(draws):,.0f}, mean {draws.mean():,.0f}"
    ax.set(title=title, xlabel="views", ylabel="days")
    plots.legend(ax)
