"""Exercises of lesson 01."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, close, expect, expect_no_leak
from forecasting_course.lessons.lesson01 import solutions
from helpers.data import load_synthetic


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


def _choose_window(window: int) -> None:
    y = load_synthetic()
    errors = pd.DataFrame({w: (y - y.rolling(w).mean().shift(1)).abs() for w in range(1, 31)})
    if close(window, errors.loc[635:999].mean().idxmin()):
        return
    if close(window, errors.loc[1000:].mean().idxmin()):
        raise Wrong("That window wins on the test period. Choose on steps 635 to 999 only.")
    if close(window, 1):
        raise Wrong("A window of 1 wins only if it holds the value being forecast. Is shift(1) missing?")
    raise Wrong("Another window has a lower MAE on steps 635 to 999. Score those steps only.")


choose_window = Exercise(
    _choose_window,
    clue=(
        "Loop over `range(1, 31)`. For each `w`, make `series.rolling(w).mean().shift(1)`, and pass "
        "`.loc[635:999]` of the series and of the forecast to `helpers.mae`. Print `w` beside each score."
    ),
    worked=solutions.choose_window,
    why="A few steps cancel much of the noise before the delay costs more than it saves.",
)


def _centred_window(mean_of_five: Callable[[pd.Series], Any]) -> None:
    y = load_synthetic()
    expect_no_leak(mean_of_five, y)
    forecast = pd.Series(mean_of_five(y.copy()))
    wanted = y.rolling(5).mean().shift(1).dropna()
    if not close(forecast, wanted):
        raise Wrong(
            "It does not leak, but it is not the mean of the five values before each step. For step 100 "
            f"you have {forecast[100]:.2f}, and the mean of steps 95 to 99 is {wanted[100]:.2f}."
        )


centred_window = Exercise(
    _centred_window,
    clue="Write down which five steps go into the forecast of step 100. They should be steps 95 to 99.",
    worked=solutions.centred_window,
    why="Even after shift(1), the centred window held the value being forecast and the one after it.",
)


def _copied_noise(mse: dict[str, Any]) -> None:
    both = {"Each error holds two noises: today's, and the noise in the forecast.": 25}
    for_naive = both | {"That is the square root of the MSE.": 50**0.5}
    for_mean = both | {"Add today's own noise to that.": 2.5}
    expect(mse["naive"], 25 + 25, for_naive, 0.04, given={"forecast": "naive"}, reveal=False)
    expect(mse["mean of 10"], 25 + 25 / 10, for_mean, 0.04, given={"forecast": "mean of 10"}, reveal=False)


copied_noise = Exercise(
    _copied_noise,
    clue="Variances of independent noises add up, and a mean of w draws has variance σ² / w.",
    worked=solutions.copied_noise,
    why="The MSE is σ²(1 + 1/w): the naive forecast doubles the floor, and averaging approaches it.",
)


def _monthly_co2() -> pd.Series:
    from statsmodels.datasets import co2

    weekly = co2.load().data["co2"]
    return weekly.resample("MS").mean().loc["1965":]  # earlier years have months without a reading


lab = Lab(
    _monthly_co2,
    12,
    clue=(
        "Follow `last_year_plus_growth`, with a period of 12 in place of 365. Take the last 12 values, and "
        "add the mean of the last few values of `history.diff(12)`."
    ),
    worked=solutions.lab,
    taught=["last year plus growth", "last year times growth"],
    why="Last year supplies the season, and the recent differences supply the trend.",
    advice=(
        "This series has both a season and a trend. Repeat the last 12 months for the season, and add a "
        "whole year's growth, from history.diff(12), for the trend."
    ),
)
