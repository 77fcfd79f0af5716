"""What the `smoothing` and `arima` benchmarks share: the task, and the peer in its own environment."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.peer import run_statsforecast
from helpers import fill_gaps, mae, models, tasks
from helpers.panels import read_panel
from helpers.seasons import yearly_season


def task_for(options: argparse.Namespace) -> tasks.Task:
    """NFL views, or the first series of `--data`: test on its last horizon, and choose on the one before."""
    horizon = options.horizon or 60
    if options.data is None:
        return tasks.nfl_views(horizon)
    series = read_panel(options.data).iloc[:, 0].astype(float)
    return tasks.Task(options.data.name, series, horizon, mae, validation_folds=1, test_folds=1)


def has_two_years(history: pd.Series) -> bool:
    """Whether a yearly season can be fitted. Without it, the course's model is the weekly one."""
    return history.count() >= 2 * 365


def figures(task: tasks.Task, results: pd.DataFrame) -> dict[str, Any]:
    return {"error": task.score(results), "parts": task.score_by(results)}


def baselines(task: tasks.Task, split: str) -> dict[str, Callable[[int], dict[str, Any]]]:
    """The simple forecast that does best on validation, and the one that, in hindsight, does on the test."""
    simple = models.naive, models.drift, models.seasonal_naive, models.median

    def best_on(chosen_on: str, seed: int) -> dict[str, Any]:
        best = min(simple, key=lambda forecaster: task.score(task.backtest(forecaster, chosen_on)))
        return figures(task, task.backtest(best, split))

    return {"baseline": partial(best_on, "validation"), "baseline-in-hindsight": partial(best_on, split)}


def run_peer(task: tasks.Task, split: str, yearly: bool = False, **job: Any) -> dict[str, Any]:
    """Score statsforecast on log views, less their yearly season if `yearly`.

    Its seconds leave out its start-up, its imports and the fitting of that season.
    """
    for name in tasks.SPLITS:
        job[name] = []
        for origin, rows in task.targets(name).groupby("origin"):
            logs = np.log1p(task.series.loc[:origin])
            n = len(logs)
            season = yearly_season(logs, task.horizon) if yearly else np.zeros(n + task.horizon)
            fold = {"history": fill_gaps(logs - season[:n]), "season": season[n:], "actual": rows["actual"]}
            job[name].append({key: values.tolist() for key, values in fold.items()})
    return run_statsforecast("statsforecast_peer.py", job | {"split": split})
