"""What the benchmarks on competition data share: the series, the scores, and AutoETS as the reference.

A file has the columns series, kind, part and value, as data/m3.csv.gz does. `part` is train or test.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

import helpers
from benchmarks.peer import run_statsforecast
from forecasting_course.lessons.lesson18 import competition
from forecasting_course.lessons.lesson18.competition import Case


def load_cases(path: Path | None = None, split: str = "validation", sample: int | None = None) -> list[Case]:
    """The course's cases, with dates that tell `auto_forecast` their step. The file has none: any will do."""
    cases = []
    for case in competition.load_cases(path, split, sample):
        step, _ = competition.step_and_season(case.kind)
        if step:
            case.history.index = pd.date_range(end="2000-01-01", periods=len(case.y), freq=step, unit="s")
        cases.append(case)
    return cases


def scores(cases: Sequence[Case], forecasts: Sequence[np.ndarray]) -> dict[str, float]:
    """Mean MASE and SMAPE over all forecasts. Rows of forecast, lower and upper add the coverage."""
    parts = [np.atleast_2d(forecast) for forecast in forecasts]
    actual = np.concatenate([case.actual for case in cases])
    forecast, *bounds = np.hstack(parts)
    result = {"mase": competition.mean_mase(cases, forecast), "smape": helpers.smape(actual, forecast)}
    return result | ({"coverage": helpers.coverage(actual, *bounds)} if bounds else {})


def seasonal_naive(case: Case) -> np.ndarray:
    return seasonal_naive_band(case.y, case.season if len(case.y) > case.season else 1, len(case.actual))


def seasonal_naive_band(y: np.ndarray, season: int, horizon: int) -> np.ndarray:
    """The last season again, with the usual normal 80% interval."""
    steps = np.arange(horizon)
    forecast = y[-season:][steps % season]
    half = 1.2816 * helpers.rmse(y[season:], y[:-season]) * np.sqrt(steps // season + 1)
    return np.array([forecast, forecast - half, forecast + half])


def auto_ets(cases: Sequence[Case]) -> tuple[list[np.ndarray], float]:
    """statsforecast's AutoETS: forecast, lower and upper at 80% for each case, and the seconds it took."""
    jobs = [{"history": c.y.tolist(), "seasons": [c.season], "horizon": c.horizon} for c in cases]
    answer = run_statsforecast("auto_ets_peer.py", {"model": "AutoETS", "jobs": jobs})
    return [np.array(forecast) for forecast in answer["forecasts"]], answer["seconds"]
