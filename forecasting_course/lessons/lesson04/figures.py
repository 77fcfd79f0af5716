"""Drawings of lesson 04."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, DateFormatter, date2num
from scipy.signal import lfilter
from statsmodels.graphics.tsaplots import plot_acf, plot_pacf
from statsmodels.tsa.arima.model import ARIMA

from helpers import plots


def label_last(series: pd.Series, count: int) -> None:
    """Write the last few values of the current plot beside their dots."""
    last = series.iloc[-count:]
    plt.scatter(last.index, last, color=plots.ALERT, s=18, zorder=3)
    for date, value in zip(date2num(last.index), last, strict=True):
        plt.annotate(f"  {value:.0f}", (date, value), color=plots.ALERT, va="center")


def winter(flu: pd.Series, forecast: pd.Series, name: str, year: int = 2017) -> None:
    """Draw a forecast of one winter over its errors, on axes that are the same for every model."""
    actual = flu.loc[f"{year}-11" : f"{year + 1}-04"]
    forecast = forecast.loc[actual.index]
    errors = actual - forecast
    top, bottom = plt.subplots(2, sharex=True, figsize=(9, 4.4), height_ratios=[2, 1])[1]
    title = f"Winter {year}-{year % 100 + 1}, {name}: MAE {errors.abs().mean():.0f}"
    plots.series(actual, {"forecast, two weeks before": forecast}, title=title, ylabel="patients", ax=top)
    christmas = date2num(pd.Timestamp(year, 12, 25))
    top.axvline(christmas, color=plots.ALERT, linewidth=1, linestyle=":")
    top.annotate("Christmas ", (christmas, 800), color=plots.ALERT, fontsize=11, ha="right")
    top.set_ylim(100, 900)
    bottom.bar(errors.index, errors, width=5, color=plots.ALERT)
    bottom.set(ylabel="actual minus\nforecast", ylim=(-350, 350))
    bottom.xaxis.set_major_formatter(DateFormatter("%d %b"))


def lag_plots(z: pd.Series, lags: list[int]) -> None:
    """Draw each value against the one `lag` weeks before it, with the straight line that fits best."""
    _, axes = plt.subplots(1, len(lags), sharex=True, sharey=True)
    for ax, lag in zip(axes, lags, strict=True):
        earlier, later = z.to_numpy()[:-lag], z.to_numpy()[lag:]
        ends = np.array([earlier.min(), earlier.max()])
        ax.scatter(earlier, later, s=8, color=plots.ACTUAL, alpha=0.6)
        ax.plot(ends, np.polyval(np.polyfit(earlier, later, 1), ends), color=plots.MODEL)
        ax.set(title=f"Lag {lag}", xlabel="z last week" if lag == 1 else f"z {lag} weeks ago")
    axes[0].set_ylabel("z this week")


def streaks(residuals: pd.Series, title: str) -> None:
    """Draw residuals as bars, coloured by their sign."""
    ax = plt.subplots()[1]
    signs = {"busier than forecast": (residuals > 0, plots.ALERT), "quieter": (residuals <= 0, plots.MODEL)}
    for name, (chosen, colour) in signs.items():
        ax.bar(residuals.index[chosen], residuals[chosen], width=6, color=colour, label=name)
    ax.set(title=title, ylabel="actual z minus forecast")
    plots.legend(ax)


def echoes() -> None:
    """Draw the changes and the level that follow one surprise of 8, under an AR and under an MA term."""
    panels: dict[str, list[float]] = {
        "AR: take back 0.75 of the last change": [0, 8, -6, 4.5, -3.4, 2.5],
        "MA: take back 0.75 of the last surprise": [0, 8, -6, 0, 0, 0],
    }
    axes = plt.subplots(2, 2, sharex=True, sharey="row", figsize=(9, 4.4))[1]
    for (top, bottom), (title, changes) in zip(axes.T, panels.items(), strict=True):
        top.bar_label(top.bar(range(6), changes, color=[plots.MODEL, plots.ALERT, *4 * [plots.MODEL]]))
        top.annotate("a surprise", (1.5, 7), color=plots.ALERT)
        top.axhline(0, color=plots.BASELINE, linewidth=0.8)
        top.set(title=title, ylim=(-9, 11))
        levels = 100 + np.cumsum(changes)
        bottom.plot(levels, "o-", color=plots.ACTUAL)
        bottom.set(xlabel="week", ylim=(97, 111))
        for week, level in enumerate(levels):
            bottom.annotate(f"{level:g}", (week, level + (0.8 if changes[week] > 0 else -2)), ha="center")
    axes[0, 0].set_ylabel("change")
    axes[1, 0].set_ylabel("level")


def signatures() -> None:
    """Draw the ACF and the PACF of a long AR(1) series, and of a long MA(1) series."""
    shocks = np.random.default_rng(0).normal(size=5000)
    kinds = {"AR(1)": lfilter([1], [1, -0.7], shocks), "MA(1)": lfilter([1, -0.75], [1], shocks)}
    verbs = [("fades", "stops"), ("stops", "fades")]
    axes = plt.subplots(2, 2, sharex=True, figsize=(9, 4.4))[1]
    for (left, right), (name, values), (first, second) in zip(axes, kinds.items(), verbs, strict=True):
        plot_acf(values, ax=left, lags=12, zero=False, title=f"{name}: the ACF {first}")
        plot_pacf(values, ax=right, lags=12, zero=False, title=f"{name}: the PACF {second}")
    for ax in axes[1]:
        ax.set_xlabel("lag")


def paths(flu: pd.Series, forecasts: list[pd.Series], usual: float, name: str) -> None:
    """Draw whole forecasts of the winter of 2017-18, each from a dot at its origin."""
    title = f"Four forecasts of 13 weeks by {name}, each from a dot"
    ax = plots.series(flu.loc["2017-09":"2018-05"], title=title, ylabel="patients a week")
    for forecast in forecasts:
        path = pd.concat([flu[flu.index < forecast.index[0]].iloc[-1:], forecast])
        ax.plot(path, "o-", markevery=[0], color=plots.MODEL)
    ax.axhline(usual, color=plots.BASELINE, linestyle="--", label="the usual level")
    plots.legend(ax)


def two_parts(distance: pd.Series, seasons_part: pd.Series, own_part: pd.Series) -> None:
    """Draw the winter of 2017-18 as the sum of what last year explains and the rest."""
    weeks = slice("2017-09", "2018-05")
    parts = {"season's part": seasons_part.loc[weeks], "own part": own_part.loc[weeks]}
    ax = plots.series(
        distance.loc[weeks], parts, title="Winter 2017-18", ylabel="distance from usual", label="z"
    )
    ax.axhline(0, color=plots.BASELINE, linewidth=0.8)


def stacked(parts: Mapping[str, pd.Series]) -> None:
    """Draw series of logs one above another."""
    _, axes = plt.subplots(len(parts), sharex=True, figsize=(9, 4.6))
    for ax, (title, part) in zip(axes, parts.items(), strict=True):
        plots.series(part, title=title, ylabel="log", ax=ax)


def checked(series: pd.Series, forecast: pd.Series, residuals: pd.Series, ylabel: str) -> None:
    """Draw a forecast beside the ACF of its model's residuals."""
    left, right = plt.subplots(1, 2, figsize=(9, 3.6))[1]
    plots.series(series, {"forecast": forecast}, title="The forecast", ylabel=ylabel, ax=left)
    left.xaxis.set_major_locator(dates := AutoDateLocator(minticks=2, maxticks=6))
    left.xaxis.set_major_formatter(ConciseDateFormatter(dates))
    plot_acf(residuals, ax=right, lags=26, zero=False, title="ACF of the residuals")
    right.set_xlabel("lag")


def failing_trains(riders: pd.Series) -> None:
    """Draw the forecast and the residuals of the model to rescue."""
    fit = ARIMA(np.log(riders), order=(0, 1, 1), seasonal_order=(0, 1, 1, 12)).fit()
    checked(riders.iloc[-35:], np.exp(fit.forecast(14)), fit.resid.iloc[13:], "thousands a day")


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
