"""Drawings of lesson 09: the three parts of the wave, and successive halving."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from helpers import plots


def three_parts(wave: pd.Series, validation_start: int, test_start: int) -> None:
    """The wave, with its validation and test steps shaded."""
    ax = plots.series(wave, title="A sine wave: training, then validation, then test", ylabel="value")
    shade = {"alpha": 0.3, "linewidth": 0}
    ax.axvspan(validation_start, test_start, color=plots.VALIDATION, label="validation", **shade)
    ax.axvspan(test_start, len(wave) - 1, color=plots.TEST, label="test", **shade)
    ax.set_xlabel("step")
    plots.legend(ax)


def halving_rounds() -> None:
    """Nine imagined candidates, of which three pass the first cut and one the second."""
    _, ax = plt.subplots()
    names = np.array(list("ABCDEFGHI"))
    ax.barh(names, 9, color=plots.BASELINE, alpha=0.2, label="epochs saved")
    ax.barh(names, 1, color=plots.MODEL, label="round 0")
    ax.barh(names[[1, 4, 6]], 2, left=1, color=plots.RIVAL, label="round 1")
    ax.barh(names[[4]], 6, left=3, color=plots.EXTRA, label="round 2")
    ax.set(title="Nine candidates, then three, then one", xlabel="epoch", ylabel="candidate")
    ax.set(xticks=range(10), ylim=(8.6, -0.6))
    ax.grid(False)
    plots.legend(ax)


def race(curves: pd.DataFrame, stops: pd.Series) -> None:
    """Each column of validation losses, solid up to the epoch at which it is stopped."""
    _, ax = plt.subplots()
    for candidate, stop in stops.items():
        curve = curves[candidate]
        (line,) = ax.plot(curve.loc[:stop], "o-", markevery=[-1], label=candidate)
        ax.plot(curve.loc[stop:], ":", color=line.get_color())
    title = f"Successive halving spends {stops.sum()} of {curves.size} epochs"
    ax.set(title=title, xlabel="epoch", ylabel="validation MAE")
    plots.legend(ax)
