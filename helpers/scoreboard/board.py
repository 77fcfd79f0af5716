"""One table per task: a lesson's fresh rows beside the saved rows of the lessons before it."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers import tasks
from helpers.backtesting import Forecaster
from helpers.data import DATA
from helpers.metrics import bias, coverage, mase
from helpers.scoreboard.display import Shown, render
from helpers.scoreboard.parameters import changed_parameter, current_parameters
from helpers.tasks import SPLITS, Task

RESULTS = DATA / "results"
# Set by `tools.save` and the tests. Without it a lesson writes nothing.
RECORD_VARIABLE = "COURSE_RECORD_FOLDER"
PARTS = ["forecast", "lower", "upper"]


@dataclass
class _Entry:
    row: dict[str, Any]
    results: dict[str, pd.DataFrame]  # by split
    parameters: dict[str, str]


class Scoreboard:
    """Scores and times models on both splits of a task. Adding a model again replaces its row.

    In a notebook, a row is left out once a parameter (a name in capitals) has changed since it was scored.
    """

    def __init__(self, lesson: int) -> None:
        self.lesson = lesson
        self._entries: dict[tuple[Any, str], _Entry] = {}
        # By task, or None for every task, and model. The value is None until the training has finished.
        self._trainings: dict[tuple[Any, str], tuple[float, dict[str, str]] | None] = {}

    @contextmanager
    def training(self, model: str, task: Task | None = None) -> Iterator[None]:
        """Time the training of a model that is scored afterwards, and retire its old rows.

        With `task`, the training is for that task alone, and the model's other rows stay as they are.
        """
        key = (None if task is None else task.identity, model)
        if task is None:
            self._entries = {old: entry for old, entry in self._entries.items() if old[1] != model}
            self._trainings = {old: timed for old, timed in self._trainings.items() if old[1] != model}
        self._entries.pop(key, None)
        self._trainings[key] = None
        start = time.perf_counter()
        yield
        self._trainings[key] = time.perf_counter() - start, current_parameters()

    def run(
        self, task: Task, model: str, forecaster: Forecaster, family: str = "Other", **options: Any
    ) -> None:
        """Backtest a forecaster on both splits and add its row; `options` go to `backtest`."""
        self._entries.pop((task.identity, model), None)
        self._training_seconds(task, model)
        start = time.perf_counter()
        validation, test = (task.backtest(forecaster, split, **options) for split in SPLITS)
        self.add(task, model, validation, test, time.perf_counter() - start, family)

    def add_forecast(
        self, task: Task, model: str, forecast: pd.Series | pd.DataFrame, family: str = "Other"
    ) -> None:
        """Add a row from forecasts of one series that are indexed by the date that they are for.

        For an interval, pass a table with `forecast`, `lower` and `upper`.
        """
        self._entries.pop((task.identity, model), None)
        validation, test = (task.with_forecast(forecast, split) for split in SPLITS)
        self.add(task, model, validation, test, family=family)

    def add(
        self,
        task: Task,
        model: str,
        validation: pd.DataFrame,
        test: pd.DataFrame,
        seconds: float = 0,
        family: str = "Other",
    ) -> None:
        """Add a row from backtest tables. The time of its `training`, if any, is added to `seconds`."""
        self._entries.pop((task.identity, model), None)
        results = {"validation": validation.copy(), "test": test.copy()}
        for split, table in results.items():
            targets = task.targets(split)
            if not targets.equals(table.reindex(columns=targets.columns).reset_index(drop=True)):
                raise ValueError(
                    f"The {split} rows of {model!r} are not those of {task.name!r}, so its score would not "
                    f"be comparable. Build them with task.backtest or task.targets, for the {split} split."
                )
        row = {"task": task.name, "model": model, "family": family, "lesson": self.lesson}
        row |= _scores(task, validation, test) | {"seconds": seconds + self._training_seconds(task, model)}
        self._entries[task.identity, model] = _Entry(row, results, current_parameters())
        if RECORD_VARIABLE in os.environ:
            self._write(Path(os.environ[RECORD_VARIABLE]))

    def table(self, task: Task) -> pd.DataFrame:
        """One row per model, best on validation first: that is the split we choose on."""
        rows = {row["model"]: row for row in self._saved_rows(task)}
        rows |= {model: entry.row for model, entry in self._current(task).items()}
        if not rows:
            raise ValueError(f"No model has been scored on {task.name!r} yet. Run the cells above first.")
        return pd.DataFrame(rows.values()).set_index("model")[_columns(task)].sort_values("validation")

    def show(self, task: Task, top: int = 11) -> Shown:
        """The table for reading: this lesson's rows in bold, and the best others, to `top` rows in all."""
        table = self.table(task)
        fresh = table["lesson"] == self.lesson
        best_baseline = (table["family"] == "Baseline") & ~table["family"].duplicated()
        shown = table[fresh | best_baseline | ((~fresh).cumsum() <= max(top - fresh.sum(), 3))]
        caption = f"{task.name}: {task.metric.__name__.upper()}, lower is better"
        if len(shown) < len(table):
            caption += f" ({len(shown)} of {len(table)} rows)"
        return render(
            shown.drop(columns="family"), table.index[fresh], caption, self._notes(task, table.index)
        )

    def results(self, task: Task, model: str, split: str = "validation") -> pd.DataFrame:
        """The backtest table behind a row, fresh or saved."""
        targets, current = task.targets(split), self._current(task)
        if model in current:
            return current[model].results[split].copy()
        lessons = self.table(task)["lesson"]
        if model not in lessons:
            raise ValueError(
                f"{task.name!r} has no model {model!r}. Run the cell that scores it, or choose from "
                f"{list(lessons.index)}."
            )
        saved = _saved_forecasts(lessons[model]).get_group((task.name, model, split))
        values = saved[PARTS].dropna(axis=1, how="all")
        return targets.join(values.reset_index(drop=True).astype(float))

    def _training_seconds(self, task: Task, model: str) -> float:
        for_every_task = self._trainings.get((None, model), (0.0, {}))
        training = self._trainings.get((task.identity, model), for_every_task)
        if training is None:
            raise ValueError(f"The training of {model!r} did not finish. Run its cell again, then this one.")
        if changed := changed_parameter(training[1]):
            raise ValueError(f"{changed} has changed since {model!r} was trained. Train it again first.")
        return training[0]

    def _saved_rows(self, task: Task) -> list[dict[str, Any]]:
        rows = [row for row in _saved_before(self.lesson) if row["task"] == task.name]
        return rows if rows and task.identity in _course_tasks() else []

    def _current(self, task: Task) -> dict[str, _Entry]:
        """The rows scored in this run: the lesson's own and, if no saved row applies, the baselines."""
        entries = dict(_baselines(task)) if self._incomparable(task) else {}
        for (identity, model), entry in self._entries.items():
            if identity == task.identity and not changed_parameter(entry.parameters):
                entries[model] = entry
        return entries

    def _incomparable(self, task: Task) -> list[dict[str, Any]]:
        """The saved rows of the same data, if they were scored in another way, such as another horizon."""
        if not task.baselines or self._saved_rows(task):
            return []
        data = task.name.split(",")[0]
        return [row for row in _saved_before(self.lesson) if row["task"].split(",")[0] == data]

    def _notes(self, task: Task, shown: pd.Index) -> list[str]:
        notes = []
        if others := self._incomparable(task):
            lost = dict.fromkeys(row["model"] for row in others if row["model"] not in shown)
            names = "; ".join(list(lost)[:3]) + ("; and others" if len(lost) > 3 else "")
            notes.append("The baselines were scored again for this task.")
            if lost:
                notes.append(f"Saved for {others[0]['task']!r}, and so not comparable: {names}.")
        for (identity, model), entry in self._entries.items():
            if identity == task.identity and (changed := changed_parameter(entry.parameters)):
                notes.append(f"{model!r} is left out, because {changed} has changed. Run its cell again.")
        return notes

    def _write(self, folder: Path) -> None:
        scores = pd.DataFrame(entry.row for entry in self._entries.values())
        scores.to_csv(folder / f"{self.lesson:02d}_scores.csv", index=False, float_format="%.7g")
        tables = {
            (entry.row["task"], entry.row["model"], split): table
            for entry in self._entries.values()
            for split, table in entry.results.items()
        }
        forecasts = pd.concat(tables, names=["task", "model", "split", "row"]).droplevel("row")
        forecasts.reindex(columns=PARTS).to_csv(
            folder / f"{self.lesson:02d}_forecasts.csv.gz",
            float_format="%.6g",
            compression={"method": "gzip", "mtime": 0, "compresslevel": 6},
        )


def _columns(task: Task) -> list[str]:
    second = [task.second_metric.__name__.upper()] if task.second_metric else []
    return ["family", "lesson", "validation", "test", *second, "bias", "MASE", "coverage", "seconds"]


def _scores(task: Task, validation: pd.DataFrame, test: pd.DataFrame) -> dict[str, float]:
    """Every figure but the first is of the test split."""
    actual, forecast = test["actual"], test["forecast"]
    scores = {"validation": task.score(validation), "test": task.score(test)}
    if task.second_metric:
        scores[task.second_metric.__name__.upper()] = task.second_metric(actual, forecast)
    return scores | {
        "bias": bias(actual, forecast) if actual.any() else np.nan,
        "MASE": _mean_mase(task, test),
        "coverage": coverage(actual, test["lower"], test["upper"]) if "lower" in test else np.nan,
    }


def _mean_mase(task: Task, test: pd.DataFrame) -> float:
    history, season = pd.DataFrame(task.before("test")), task.season or 1
    actual, forecast = (
        test[name].to_numpy().reshape(-1, history.shape[1]) for name in ("actual", "forecast")
    )
    # An empty or constant series has no scale, and so no MASE.
    scaled = ~np.isnan(actual).all(axis=0) & (history.diff(season).abs().sum() > 0).to_numpy()
    past = history.to_numpy()
    scores = [mase(actual[:, k], forecast[:, k], past[:, k], season) for k in np.flatnonzero(scaled)]
    return float(np.mean(scores)) if scores else np.nan


@cache
def _baselines(task: Task) -> dict[str, _Entry]:
    entries = {}
    for model, forecaster in task.baselines.items():
        start = time.perf_counter()
        results = {split: task.backtest(forecaster, split) for split in SPLITS}
        row = {"model": model, "family": "Baseline", "lesson": np.nan, "seconds": time.perf_counter() - start}
        entries[model] = _Entry(row | _scores(task, *results.values()), results, {})
    return entries


@cache
def _course_tasks() -> set[Any]:
    course = tasks.synthetic(), tasks.nfl_views(), tasks.web_traffic(), tasks.bikes(1), tasks.bikes(24)
    return {task.identity for task in course}


@cache
def _saved_before(lesson: int) -> list[dict[str, Any]]:
    earlier = [path for path in sorted(RESULTS.glob("*_scores.csv")) if int(path.name[:2]) < lesson]
    return [row for path in earlier for row in pd.read_csv(path).to_dict("records")]


@cache
def _saved_forecasts(lesson: int) -> Any:
    return pd.read_csv(RESULTS / f"{lesson:02d}_forecasts.csv.gz").groupby(["task", "model", "split"])
