"""Read and write the lessons' rows and forecasts in `data/results/`."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from helpers import tasks
from helpers.data import DATA
from helpers.scoreboard.entries import Entry
from helpers.tasks import Task

RESULTS = DATA / "results"
# Set by `tools.save` and the tests. Without it a lesson writes nothing.
RECORD_VARIABLE = "COURSE_RECORD_FOLDER"
PARTS = ["forecast", "lower", "upper"]


def rows(task: Task, lesson: int) -> list[dict[str, Any]]:
    """The rows of earlier lessons, if `task` is the very one that they were scored on."""
    named = [row for row in _rows_before(lesson) if row["task"] == task.name]
    return named if named and any(task.identity == ours.identity for ours in _course_tasks()) else []


def incomparable_rows(task: Task, lesson: int) -> list[dict[str, Any]]:
    """The rows of the same data, if they were scored in another way, such as at another horizon."""
    if not task.dataset or not task.baselines or rows(task, lesson):
        return []
    names = [ours.name for ours in _course_tasks() if ours.dataset == task.dataset]
    return [row for row in _rows_before(lesson) if row["task"] in names]


def forecasts(lesson: int, task: Task, model: str, split: str) -> pd.DataFrame:
    """A row's forecasts, and its interval if it has one, in the order of `task.targets(split)`."""
    table = _forecasts_of(lesson).get_group((task.name, model, split))
    return table[PARTS].dropna(axis=1, how="all").reset_index(drop=True).astype(float)


def record(lesson: int, entries: list[Entry]) -> None:
    if RECORD_VARIABLE not in os.environ:
        return
    folder = Path(os.environ[RECORD_VARIABLE])
    scores = pd.DataFrame(entry.row for entry in entries)
    scores.to_csv(folder / f"{lesson:02d}_scores.csv", index=False, float_format="%.7g")
    tables = {
        (e.row["task"], e.row["model"], split): e.results[split] for e in entries for split in e.results
    }
    table = pd.concat(tables, names=["task", "model", "split", "row"]).droplevel("row")
    table.reindex(columns=PARTS).to_csv(
        folder / f"{lesson:02d}_forecasts.csv.gz",
        float_format="%.6g",
        compression={"method": "gzip", "mtime": 0, "compresslevel": 6},
    )


@cache
def _course_tasks() -> list[Task]:
    return [tasks.synthetic(), tasks.nfl_views(), tasks.web_traffic(), tasks.bikes(1), tasks.bikes(24)]


@cache
def _rows_before(lesson: int) -> list[dict[str, Any]]:
    earlier = [path for path in sorted(RESULTS.glob("*_scores.csv")) if int(path.name[:2]) < lesson]
    return [row for path in earlier for row in pd.read_csv(path).to_dict("records")]


@cache
def _forecasts_of(lesson: int) -> Any:
    return pd.read_csv(RESULTS / f"{lesson:02d}_forecasts.csv.gz").groupby(["task", "model", "split"])
