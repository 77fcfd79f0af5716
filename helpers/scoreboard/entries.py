"""Turn a model's two backtests into its row of scores."""

import time
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from helpers.metrics import bias, coverage, mean_mase
from helpers.tasks import SPLITS, Task


@dataclass
class Entry:
    row: dict[str, Any]
    results: dict[str, pd.DataFrame]  # by split


def columns(task: Task) -> list[str]:
    second = [task.second_metric.__name__.upper()] if task.second_metric else []
    return ["family", "lesson", "validation", "test", *second, "bias", "MASE", "coverage", "seconds"]


def scored(
    task: Task, labels: dict[str, Any], validation: pd.DataFrame, test: pd.DataFrame, seconds: float
) -> Entry:
    """`labels` are the row's model, family and lesson. Every score but the first is of the test split."""
    results = {"validation": validation.copy(), "test": test.copy()}
    for split, table in results.items():
        targets = task.targets(split)
        if not targets.equals(table.reindex(columns=targets.columns).reset_index(drop=True)):
            raise ValueError(
                f"The {split} rows of {labels['model']!r} are not those of {task.name!r}, so its score would "
                f"not be comparable. Build them with task.backtest or task.targets, for the {split} split."
            )
    actual, forecast = test["actual"], test["forecast"]
    row = {"task": task.name, **labels, "validation": task.score(validation), "test": task.score(test)}
    if task.second_metric:
        row[task.second_metric.__name__.upper()] = task.second_metric(actual, forecast)
    histories = pd.DataFrame(task.before("test")).to_numpy().T
    actuals, forecasts = (values.to_numpy().reshape(-1, len(histories)).T for values in (actual, forecast))
    row["bias"] = bias(actual, forecast) if actual.any() else np.nan
    row["MASE"] = mean_mase(actuals, forecasts, histories, [task.season or 1] * len(histories))
    row["coverage"] = coverage(actual, test["lower"], test["upper"]) if "lower" in test else np.nan
    return Entry(row | {"seconds": seconds}, results)


@cache
def baseline_entries(task: Task) -> dict[str, Entry]:
    entries = {}
    for model, forecaster in task.baselines.items():
        start = time.perf_counter()
        validation, test = (task.backtest(forecaster, split) for split in SPLITS)
        labels = {"model": model, "family": "Baseline", "lesson": np.nan}
        entries[model] = scored(task, labels, validation, test, time.perf_counter() - start)
    return entries
