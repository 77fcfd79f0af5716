"""Figures of lesson 10."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy import stats

import helpers
from helpers import plots

HIGHEST_LEVEL = 0.98  # a conformal margin from 52 scores reaches no higher


def hits_and_misses(days: pd.DataFrame) -> None:
    """Each day's interval as a bar, with the actual value on it or beside it."""
    inside = days["actual"].between(days["lower"], days["upper"])
    _, ax = plt.subplots()
    ax.vlines(days.index, days["lower"], days["upper"], color=plots.MODEL, alpha=0.3, lw=12, label="interval")
    ax.plot(days["actual"][inside], "o", color=plots.ACTUAL, label="actual, inside")
    ax.plot(days["actual"][~inside], "X", color=plots.ALERT, markersize=9, label="actual, outside")
    ax.set(title=f"{inside.sum()} of {len(days)} values lie inside their interval", ylabel="views")
    plots.legend(ax)


def bell(level: float) -> None:
    """The normal curve, with the middle `level` of it shaded."""
    if not (isinstance(level, float) and 0 < level <= HIGHEST_LEVEL):
        raise ValueError(f"LEVEL must be a share up to {HIGHEST_LEVEL}, such as 0.8 for 80%, not {level!r}.")
    x, z = np.linspace(-3.5, 3.5, 701), stats.norm.ppf((1 + level) / 2)
    _, ax = plt.subplots()
    ax.plot(x, stats.norm.pdf(x))
    ax.fill_between(x, stats.norm.pdf(x), where=np.abs(x) <= z, alpha=0.2, linewidth=0)
    for position, share in ((-z - 0.8, (1 - level) / 2), (0, level), (z + 0.8, (1 - level) / 2)):
        ax.text(position, 0.13, f"{share:.0%}", ha="center")
    title = f"{level:.0%} of normal shocks lie within {z:.2f} standard deviations of zero"
    ax.set(title=title, xlabel="shock, in standard deviations", ylabel="density", ylim=0)


def residuals_and_bell(residuals: np.ndarray) -> None:
    """A histogram of residuals under the normal curve with their standard deviation."""
    _, ax = plt.subplots()
    ax.hist(residuals, bins=60, density=True, color=plots.BASELINE, label="residuals")
    x = np.linspace(*ax.get_xlim(), 300)
    ax.plot(x, stats.norm.pdf(x, scale=residuals.std()), label="normal curve with the same σ")
    ax.set(title="The residuals of the autoregression", xlabel="residual, log views", ylabel="density")
    plots.legend(ax)


def some_paths(views: pd.Series, paths: pd.DataFrame) -> None:
    """Thirty simulated futures after their history, one of them in bold."""
    history = views.loc[: paths.index[0]].iloc[-61:-1]
    ax = plots.series(history, title="Thirty of the bootstrap paths", ylabel="views", label="history")
    ax.plot(paths.iloc[:, 1:30], color=plots.MODEL, alpha=0.2, linewidth=0.7)
    ax.plot(paths.iloc[:, 0], color=plots.MODEL, label="one path")
    plots.legend(ax)


def fan(views: pd.Series, paths: pd.DataFrame, percent: int) -> None:
    """The 50%, 80% and 95% bands of simulated paths, with lines at the ends of one more interval."""
    lower, upper = np.percentile(paths, [50 - percent / 2, 50 + percent / 2], axis=1)
    held = helpers.coverage(views[paths.index], lower, upper)
    title = f"The {percent}% interval is {np.mean(upper - lower):,.0f} views wide and holds {held:.0f}%"
    ax = plots.series(views.loc[: paths.index[-1]].tail(len(paths) + 60), title=title, ylabel="views")
    for tail in (25, 10, 2.5):
        band = np.percentile(paths, [tail, 100 - tail], axis=1)
        ax.fill_between(paths.index, *band, color=plots.MODEL, alpha=0.17, linewidth=0)
    ax.plot(paths.index, np.column_stack([lower, upper]), color=plots.MODEL)


def sorted_scores(scores: np.ndarray, k: int) -> None:
    """Sorted scores as bars, with the k-th marked."""
    ranks = np.arange(1, len(scores) + 1)
    _, ax = plt.subplots()
    bars = ax.bar(ranks, np.sort(scores), color=np.where(ranks == k, plots.MODEL, plots.BASELINE).tolist())
    ax.bar_label(bars)
    ax.axhline(np.sort(scores)[k - 1], color=plots.MODEL, linestyle=":")
    ax.set(title=f"The margin is score number {k}", xlabel="rank", ylabel="absolute error", xticks=ranks)
    ax.margins(y=0.12)


def by_horizon(results: dict[str, pd.DataFrame], level: float) -> None:
    """Coverage and width of backtests against the step ahead, in blocks of eight steps."""
    _, (left, right) = plt.subplots(1, 2)
    for name, rows in results.items():
        block = rows["step"].groupby((rows["step"] - 1) // 8).transform("mean")
        left.plot(_percent_inside(rows).groupby(block).mean(), ".-", label=name)
        right.plot((rows["upper"] - rows["lower"]).groupby(block).median(), ".-")
    _shade_promise(left, level)
    left.set(title="Coverage", xlabel="days ahead", ylabel="%")
    right.set(title="Median width", xlabel="days ahead", ylabel="views", ylim=0)
    plots.legend(left)


def pinball_v(demand: np.ndarray, tau: float) -> None:
    """The pinball loss of one error, and its mean over `demand` for every forecast."""
    _, (left, right) = plt.subplots(1, 2)
    e = np.array([-100, 0, 100])
    left.plot(e, np.maximum(tau * e, (tau - 1) * e))
    left.set(title=f"The loss of one error, τ = {tau:.2f}", ylabel="pinball loss", ylim=(0, 100))
    left.set_xlabel("← forecast too high     e     too low →")
    guesses = np.arange(demand.min() - 50, demand.max() + 51)
    errors = demand[:, None] - guesses
    losses = np.maximum(tau * errors, (tau - 1) * errors).mean(axis=0)
    right.plot(guesses, losses)
    right.plot(demand, np.zeros(len(demand)), "o", color=plots.ACTUAL, clip_on=False, label="the five days")
    right.axvline(guesses[losses.argmin()], color=plots.MODEL, linestyle=":", label="lowest mean loss")
    right.set(title="The mean loss over five days", xlabel="forecast, bikes", ylim=0)
    plots.legend(right)


def weekly_coverage(tables: dict[str, pd.DataFrame], actual: pd.Series, level: float) -> None:
    """The coverage of hourly intervals over a moving week."""
    lines = {}
    for name, table in tables.items():
        lines[name] = _percent_inside(table.assign(actual=actual)).rolling("7D", min_periods=120).mean()
    _shade_promise(plots.series(None, lines, title="Coverage over the last seven days", ylabel="%"), level)


def _percent_inside(rows: pd.DataFrame) -> pd.Series:
    return 100 * rows["actual"].between(rows["lower"], rows["upper"]).where(rows["actual"].notna()).astype(
        float
    )


def _shade_promise(ax: Axes, level: float) -> None:
    ax.axhspan(100 * level - 5, 100 * level + 5, color=plots.BASELINE, alpha=0.2, linewidth=0)
