"""Figures of lesson 03."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.dates import YearLocator
from statsmodels.tsa.holtwinters import Holt

from helpers import plots


def fading_weights() -> None:
    """The weight of each past month in the level, for a large and a small α."""
    age = np.arange(13)
    weights = {f"α = {alpha}": alpha * (1 - alpha) ** age for alpha in (0.1, 0.5)}
    ax = plots.bars(pd.DataFrame(weights), title="The weight of each value in the level", ylabel="weight")
    ax.set_xlabel("age of the value, in months")
    plots.show("With alpha 0.5 the weights halve each month. With 0.1 they start low and fade slowly.")


def damping(train: pd.Series) -> None:
    """Holt's forecast for five years, with and without damping."""
    lines = {}
    for phi in (1.0, 0.96):
        start = {"initial_level": train.iloc[0], "initial_trend": 0}
        model = Holt(train, damped_trend=True, initialization_method="known", **start)
        fit = model.fit(0.1, 0.05, damping_trend=phi, optimized=False)
        lines[f"φ = {phi:g}"] = fit.forecast(60)
    plots.forecast(train, lines, title="Double smoothing, α = 0.1 and β = 0.05", ylabel="thousands")
    plots.show("The undamped forecast climbs in a straight line, and the damped one levels off.")


def season_two_ways(train: pd.Series) -> None:
    """Each month less, and over, the mean of its year."""
    yearly_mean = train.groupby(train.index.year).transform("mean")
    _, (left, right) = plt.subplots(1, 2)
    plots.series(train - yearly_mean, title="Minus the year's mean", ylabel="thousands", ax=left)
    plots.series(train / yearly_mean, title="Divided by the year's mean", ylabel="factor", ax=right)
    for ax in (left, right):
        ax.xaxis.set_major_locator(YearLocator(2))
    plots.show("As differences, the swings grow several times over. As factors they change far less.")


def imagined_futures(history: pd.Series, fit: Any, seed: int) -> None:
    """Thirty paths that a fitted ETS model simulates for the next year."""
    errors = np.random.default_rng(seed).normal(0, np.sqrt(fit.mse), (12, 30))
    paths = fit.simulate(12, anchor="end", repetitions=30, random_errors=errors)
    ax = plots.series(history.tail(24), title="Thirty futures that the model imagines", ylabel="thousands")
    ax.plot(paths.index, paths.to_numpy(), color=plots.MODEL, alpha=0.35, linewidth=0.8)
    plots.show("Thirty simulated paths for 1960 start close together and spread out as the year goes on.")


def validation_forecasts(results: pd.DataFrame, name: str) -> None:
    """One model's forecasts of the NFL views, on a scale that depends only on the views."""
    lines = {name: results.drop(columns=["lower", "upper"])}
    ax = plots.backtests(lines, title="Forecasts from the six validation origins", ylabel="views", log=True)
    ax.set_ylim(results["actual"].min() / 2, results["actual"].max() * 2)
    plots.log_axis(ax)
    plots.show(f"The views, and the forecasts of '{name}' from each of the six validation origins.")


def band(actual: pd.Series, forecast: pd.Series, half_width: pd.Series, title: str) -> None:
    """Draw a band around a forecast, on the dates of `actual`, and mark the days outside it."""
    forecast, half_width = forecast[actual.index], half_width[actual.index]
    ax = plots.series(actual, {"forecast": forecast}, title=title, ylabel="log views")
    ax.fill_between(actual.index, forecast - half_width, forecast + half_width, alpha=0.2)
    outside = (actual - forecast).abs() > half_width
    ax.plot(actual[outside], "o", color=plots.ALERT, label="outside the band")
    ax.set_ylim(actual.min() - 1, actual.max() + 1)
    plots.legend(ax)
