"""One table per task: a lesson's fresh rows beside the saved rows of the lessons before it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd

from helpers.backtesting import Forecaster
from helpers.scoreboard import saved
from helpers.scoreboard.display import Shown, render
from helpers.scoreboard.entries import Entry, baseline_entries, columns, scored
from helpers.tasks import SPLITS, Task


class Scoreboard:
    """Scores and times models on both splits of a task. Adding a model again replaces its row."""

    def __init__(self, lesson: int) -> None:
        self.lesson = lesson
        self._entries: dict[tuple[Any, str], Entry] = {}
        # By task, or None for every task, and model. The seconds are None until the training has finished.
        self._trainings: dict[tuple[Any, str], float | None] = {}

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
        self._trainings[key] = time.perf_counter() - start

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
        labels = {"model": model, "family": family, "lesson": self.lesson}
        seconds += self._training_seconds(task, model)
        self._entries[task.identity, model] = scored(task, labels, validation, test, seconds)
        saved.record(self.lesson, list(self._entries.values()))

    def table(self, task: Task) -> pd.DataFrame:
        """One row per model, best on validation first: that is the split we choose on."""
        rows = {row["model"]: row for row in saved.rows(task, self.lesson)}
        rows |= {model: entry.row for model, entry in self._current(task).items()}
        if not rows:
            raise ValueError(f"No model has been scored on {task.name!r} yet. Run the cells above first.")
        return pd.DataFrame(rows.values()).set_index("model")[columns(task)].sort_values("validation")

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
        return targets.join(saved.forecasts(lessons[model], task, model, split))

    def _training_seconds(self, task: Task, model: str) -> float:
        seconds = self._trainings.get((task.identity, model), self._trainings.get((None, model), 0.0))
        if seconds is None:
            raise ValueError(
                f"The training of {model!r} did not finish. Run its cell and those below it again."
            )
        return seconds

    def _current(self, task: Task) -> dict[str, Entry]:
        """The rows scored in this run: the lesson's own and, if no saved row applies, the baselines."""
        entries = baseline_entries(task) if saved.incomparable_rows(task, self.lesson) else {}
        return entries | {
            model: entry for (key, model), entry in self._entries.items() if key == task.identity
        }

    def _notes(self, task: Task, shown: pd.Index) -> list[str]:
        notes = []
        if others := saved.incomparable_rows(task, self.lesson):
            lost = dict.fromkeys(row["model"] for row in others if row["model"] not in shown)
            names = "; ".join(list(lost)[:3]) + ("; and others" if len(lost) > 3 else "")
            notes.append("The baselines were scored again for this task.")
            if lost:
                notes.append(f"Saved for {others[0]['task']!r}, and so not comparable: {names}.")
        for (key, model), seconds in self._trainings.items():
            on_any_task = any(model == name for _, name in self._entries)
            if key in (None, task.identity) and model not in shown and (key or not on_any_task):
                state = "did not finish" if seconds is None else "has not been scored"
                notes.append(f"{model!r} is missing: its last training {state}. Run the cells from there on.")
        return notes
