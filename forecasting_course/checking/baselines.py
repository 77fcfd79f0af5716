"""The course's cheap forecasts, which take one line each and which a model's lab must beat."""

from functools import partial

import numpy as np
import pandas as pd

from helpers import models
from helpers.backtesting import Forecaster
from helpers.timeline import DAYS_PER_YEAR, season_length, steps_per_year


def cheap_baselines(series: pd.Series | pd.DataFrame) -> dict[str, Forecaster]:
    """By name, those that suit the step of `series`. Some raise a ValueError on a short history."""
    season, per_year = season_length(series), steps_per_year(series)
    baselines: dict[str, Forecaster] = {
        "naive": models.naive,
        "drift": models.drift,
        "the median of the last 28 values": models.median,
        "seasonal naive": models.seasonal_naive,
        "the median of the last 8 seasons": models.seasonal_median,
    }
    year = round(per_year)
    if per_year > 53:  # whole weeks, so that the weekdays line up
        week = round(7 * per_year / DAYS_PER_YEAR)
        year = 52 * week
        baselines["last year"] = partial(models.seasonal_naive, season=year)
        if week != season:
            baselines["last week"] = partial(models.seasonal_naive, season=week)
            baselines["the median of the last 8 weeks"] = partial(models.seasonal_median, season=week)
    baselines["last year times growth"] = partial(models.seasonal_growth, season=year)
    baselines["last year plus growth"] = partial(_plus_growth, season=year)
    return baselines


def _plus_growth(history: pd.Series, horizon: int, season: int) -> np.ndarray:
    before, last = (models.seasonal_naive(part, season, season) for part in (history.iloc[:-season], history))
    rise = np.multiply.outer(1 + np.arange(horizon) // season, (last - before).mean(axis=0))
    return models.seasonal_naive(history, horizon, season) + rise
