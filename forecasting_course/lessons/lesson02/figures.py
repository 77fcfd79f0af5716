"""Drawings of lesson 02."""

import matplotlib.pyplot as plt
import pandas as pd

from helpers import plots
from helpers.backtesting import fold_origins


def folds(series: pd.Series, horizon: int, count: int) -> None:
    """Draw a backtest as a staircase: one row per fold, with its history and then its scored dates."""
    ax = plt.subplots()[1]
    for number, origin in enumerate(fold_origins(len(series), horizon, count, horizon), start=1):
        row = [f"fold {number}"] * 2
        ax.plot(series.index[[0, origin]], row, color=plots.MODEL, label="history")
        scored = series.index[[origin + 1, origin + horizon]]
        ax.plot(scored, row, color=plots.VALIDATION, linewidth=9, solid_capstyle="butt", label="scored")
        ax.plot(series.index[[origin]], row[:1], "o", color=plots.ACTUAL, label="origin")
    ax.set(title="The origin rolls forward", ylim=(count - 0.5, -0.5))
    plots.legend(ax)
