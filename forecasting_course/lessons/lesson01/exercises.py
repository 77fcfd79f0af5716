"""Exercises of lesson 01."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Question, Wrong, close, expect, expect_no_leak, tried
from forecasting_course.checking.answers import as_forecast
from forecasting_course.lessons.lesson01 import solutions
from helpers.data import data_path, load_synthetic


def _best_constant(best: dict[str, Any]) -> None:
    values = np.array([2, 3, 4, 5, 36])
    mean, median = values.mean(), np.median(values)
    for_mse = {"For MSE, that leaves a huge squared error at 36.": median}
    for_mae = {"For MAE, that moves away from four values to approach one.": mean}
    scores = "That is the score. Give the guess that earns it."
    for_mse[scores] = np.mean((values - mean) ** 2)
    for_mae[scores] = np.mean(np.abs(values - median))
    expect(best["mse"], mean, for_mse, 0.01, given={"metric": "MSE"}, reveal=False)
    expect(best["mae"], median, for_mae, 0.01, given={"metric": "MAE"}, reveal=False)


best_constant = Exercise(
    _best_constant,
    clue=(
        "Loop over `range(15)`, and for each guess print `helpers.mse(values, np.full(5, guess))` and the "
        "MAE. Then compare the winners with two familiar averages."
    ),
    worked=solutions.best_constant,
    why="MSE is lowest at the mean and MAE at the median, so the metric decides what a model aims for.",
)


def _choose_window(window: int) -> str:
    y = load_synthetic()
    errors = pd.DataFrame({w: (y - y.rolling(w).mean().shift(1)).abs() for w in range(1, 31)})
    if close(window, errors.loc[635:999].mean().idxmin()):
        return f"Its MAE is {errors.loc[635:999].mean().min():.2f}. Run scores.plot() to see the compromise."
    if close(window, errors.loc[1000:].mean().idxmin()):
        raise Wrong("That window wins on the test period. Choose on days 635 to 999 only.")
    if close(window, 1):
        raise Wrong("A window of 1 wins only if it holds the value being forecast. Is shift(1) missing?")
    raise Wrong("Another window has a lower MAE on days 635 to 999. Score those days only.")


choose_window = Exercise(
    _choose_window,
    clue="Pass `.loc[635:999]` of `usage` and of `attempt` to `helpers.mae`.",
    worked=solutions.choose_window,
    why="A few days cancel much of the noise before the delay costs more than it saves.",
)


def _centred_window(mean_of_five: Callable[[pd.Series], Any]) -> str:
    y = load_synthetic()
    if close(mean_of_five(y.copy()), starter := y.rolling(5, center=True).mean().shift(1)):
        score = (y - starter).abs().loc[635:999].mean()
        raise Wrong(f"Its validation MAE is {score:.2f}, which is below the noise floor.")
    expect_no_leak(mean_of_five, y)
    forecast = pd.Series(mean_of_five(y.copy()))
    wanted = y.rolling(5).mean().shift(1).dropna()
    if not close(forecast, wanted):
        raise Wrong(
            "It does not leak, but it is not the mean of the five values before each day. For day 100 "
            f"you have {forecast[100]:.2f}, and the mean of days 95 to 99 is {wanted[100]:.2f}."
        )
    return f"Without the leak, his validation MAE is {(y - wanted).abs().loc[635:999].mean():.2f}."


centred_window = Exercise(
    _centred_window,
    clue="Write down which five days go into the forecast of day 100. They should be days 95 to 99.",
    worked=solutions.centred_window,
    why="Even after shift(1), the centred window held the value being forecast and the one after it.",
)


why_smoothing_hurts = Question(
    clue="Is February lower than January by accident? What does a mean of three months do to the two?",
    answer=(
        "Smoothing assumes that neighbours differ mostly by noise. At the factory they do: the season hardly "
        "moves from one day to the next. Here the spike at New Year and the plunge in February come back "
        "every year, because a subsidy makes patients stock up at the year's end. They are the season "
        "itself, and the mean of three months flattens them. There is little noise to remove in exchange."
    ),
)

RESCUED = 150


def _rescue(rule: Callable[[pd.Series], Any]) -> str:
    table = pd.read_csv(data_path("everyday.csv.gz")).query("series == 'uk_drivers'")
    drivers = table["value"].set_axis(pd.DatetimeIndex(table["date"])).asfreq("MS")
    errors = {}
    for year in range(1971, 1985):
        actual = drivers.loc[str(year) : str(year)]
        forecast = tried(rule(drivers.loc[: str(year - 1)].copy()))
        # The twelve values may still carry last year's dates, or the numbers of the months.
        errors[year] = actual.to_numpy() - as_forecast(np.asarray(forecast), actual)
    table = pd.DataFrame(errors)
    report = f"MAE over the 14 years: {table.abs().to_numpy().mean():.0f}."
    if round(table.abs().to_numpy().mean()) > RESCUED:
        worst = int(table.abs().mean().idxmax())
        lean = f"{abs(table[worst].mean()):.0f} a month too {'low' if table[worst].mean() > 0 else 'high'}"
        report += f" To pass, reach {RESCUED}. Its worst year is {worst}, when it is {lean}."
        if table.mean().abs().mean() > 1.05 * drivers.resample("YS").mean().diff().abs().iloc[2:].mean():
            report += " Its yearly totals are further off than last year's would be: look at its level."
        raise Wrong(report)
    return report


rescue = Exercise(
    _rescue,
    clue=(
        "`history.groupby(history.index.month).mean()` gives the usual January, February and so on. That is "
        "a calm shape at a stale level. Move it up or down until its mean is last year's mean."
    ),
    worked=solutions.rescue,
    why=(
        "Two cures work, once the growth is gone. Smoothing last year over three months gives 145. Taking "
        "the shape from all the years, and only the level from the last, gives 134."
    ),
)


def _monthly_co2() -> pd.Series:
    from statsmodels.datasets import co2

    weekly = co2.load().data["co2"]
    return weekly.resample("MS").mean().loc["1965":]  # earlier years have months without a reading


lab = Lab(
    _monthly_co2,
    12,
    clue=(
        "Plot `co2.diff(12)`: do the changes keep one sign? Then take the last 12 values, without their "
        "dates, and add the mean of the latest differences."
    ),
    worked=solutions.lab,
    taught=["last year plus growth", "last year times growth"],
    why="Last year supplies the season, and the recent differences supply the trend.",
    advice=(
        "This series has both a season and a trend. Repeat the last 12 months for the season, and add a "
        "whole year's growth, from .diff(12), for the trend."
    ),
)
