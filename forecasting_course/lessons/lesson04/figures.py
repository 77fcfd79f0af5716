"""The explanatory figures of lesson 04."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from statsmodels.tsa.stattools import acf, pacf

from helpers import plots


def stacked(parts: Mapping[str, pd.Series], ylabel: str) -> None:
    """Draw series one above another. Each panel spans the same range, so that their sizes compare."""
    span = 1.1 * max(part.max() - part.min() for part in parts.values())
    _, axes = plt.subplots(len(parts), sharex=True, figsize=(9, 1.5 * len(parts) + 0.3))
    for ax, (title, part) in zip(axes, parts.items(), strict=True):
        plots.series(part, title=title, ylabel=ylabel, ax=ax)
        middle = (part.max() + part.min()) / 2
        ax.set_ylim(middle - span / 2, middle + span / 2)


def side_by_side(parts: Mapping[str, Any], ylabel: str = "value") -> None:
    """Draw series next to each other, on one scale, with a line at zero."""
    _, axes = plt.subplots(1, len(parts), sharex=True, sharey=True)
    for ax, (title, part) in zip(axes, parts.items(), strict=True):
        ax.axhline(0, color=plots.BASELINE, linewidth=0.8)
        plots.series(pd.Series(part), title=title, ylabel="", ax=ax)
    axes[0].set_ylabel(ylabel)


def lag_plots(w: pd.Series, lags: list[int]) -> None:
    """Draw each value against the one `lag` steps before it, with the straight line that fits best."""
    _, axes = plt.subplots(1, len(lags), sharex=True, sharey=True)
    for ax, lag in zip(axes, lags, strict=True):
        earlier, later = w.to_numpy()[:-lag], w.to_numpy()[lag:]
        ends = np.array([earlier.min(), earlier.max()])
        ax.scatter(earlier, later, s=12, color=plots.ACTUAL)
        ax.plot(ends, np.polyval(np.polyfit(earlier, later, 1), ends), color=plots.MODEL)
        ax.set(title=f"Lag {lag}", xlabel=f"$w_{{t-{lag}}}$")
    axes[0].set_ylabel("$w_t$")


def correlations(w: np.ndarray, name: str, lags: int = 12) -> None:
    """Draw the ACF and the PACF, over the band that holds 95% of the bars of white noise."""
    band = 1.96 / np.sqrt(len(w))
    bars = {"ACF": acf(w, nlags=lags), "PACF": pacf(w, nlags=lags)}
    _, axes = plt.subplots(1, 2, sharey=True)
    for ax, (kind, heights) in zip(axes, bars.items(), strict=True):
        ax.axhspan(-band, band, color=plots.BASELINE, alpha=0.3)
        ax.vlines(range(1, lags + 1), 0, heights[1:], linewidth=6)
        ax.set(title=f"{kind} of {name}", xlabel="lag", xticks=range(1, lags + 1), ylim=(-1, 1))
    axes[0].set_ylabel("correlation")


def error_grids(grids: Mapping[str, pd.DataFrame]) -> None:
    """Draw the validation MAE of grid searches as heat maps on one colour scale. A star marks bad fits."""
    every_error = pd.concat(grids.values())["MAE"]
    figure, axes = plt.subplots(1, len(grids), sharey=True)
    for ax, (title, grid) in zip(axes, grids.items(), strict=True):
        table = grid.pivot(index=["d", "p"], columns="q")
        errors, stars = table["MAE"], np.where(table["bad fits"] > 0, "*", "")
        image = ax.imshow(
            errors, cmap="cividis_r", aspect="auto", vmin=every_error.min(), vmax=every_error.max()
        )
        for (row, column), error in np.ndenumerate(errors):
            text = "failed" if np.isnan(error) else f"{error:,.0f}{stars[row, column]}"
            ax.text(column, row, text, ha="center", va="center", size=10, bbox={"color": "white", "pad": 2})
        ax.set_xticks(range(errors.shape[1]), [f"q = {q}" for q in errors.columns])
        ax.set_yticks(range(len(errors)), [f"p = {p}, d = {d}" for d, p in errors.index])
        ax.set_title(title)
    figure.colorbar(image, ax=axes, label="validation MAE, views")
