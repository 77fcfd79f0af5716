"""Figures of lesson 12."""

import textwrap

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from helpers import plots


def patches(values: np.ndarray, mask: np.ndarray, last_day: pd.Timestamp) -> None:
    """A scaled context across its patches, which are the rows of `values` and `mask`."""
    count, size = values.shape
    days = pd.date_range(end=last_day, periods=values.size)
    seen = mask.ravel()
    observed = pd.Series(values.ravel(), days).where(seen)
    ax = plots.series(observed, label="observed", title=f"The context becomes {count} patches", ylabel="z")
    ax.plot(days[~seen], values.ravel()[~seen], "x", color=plots.ALERT, label="masked: padding or gap")
    for start in days[:: 2 * size] - pd.Timedelta(hours=12):
        ax.axvspan(start, start + pd.Timedelta(days=size), color=plots.MODEL, alpha=0.12, linewidth=0)
    plots.legend(ax)


def coverage_by_page(covered: pd.Series) -> None:
    """Each page's coverage beside the promised 80%."""
    covered = covered.sort_values()
    names = [textwrap.shorten(name.replace("_", " "), 30, placeholder=" ...") for name in covered.index]
    _, ax = plt.subplots(figsize=(9, 4.2))
    ax.plot(covered.to_numpy(), names, "o")
    ax.axvline(80, color=plots.BASELINE, linestyle="--")
    ax.set(title="Coverage of the 80% interval, page by page", xlabel="test days inside the interval (%)")
    ax.tick_params(axis="y", labelsize=10, gridOn=True, grid_alpha=0.3)
