"""Score each student's forecasts on the held-out values, and give the reason for every lost point."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from forecasting_course.classroom.homework import handed_in, running
from forecasting_course.classroom.homework.assignment import CHECK_PASSED, variable
from forecasting_course.classroom.homework.key import Key
from helpers import mae


def mark_folder(key: Key, folder: Path, seconds: int) -> pd.DataFrame:
    """One row per student, best first: each task's points and error, beside the baseline's error."""
    rows = {}
    # One at a time: on shared cores, a student's time limit would depend on the others' code.
    for student, files in tqdm(handed_in.by_student(folder).items(), leave=False, disable=None):
        row: dict[str, Any] = {}
        notes: list[str] = []
        if handed_in.NOTEBOOK.search(files[0].name):
            row, notes = mark(key, folder / files.pop(0), seconds)
        if files:
            notes.append(f"Not marked, as only .ipynb files are: {', '.join(map(str, files))}.")
        rows[student] = row | {"note": handed_in.printable(" ".join(notes))}
    points = [f"lab {lab:02d} points" for lab in key.labs]
    errors = [f"lab {lab:02d} MAE" for lab in key.labs]
    table = pd.DataFrame(rows.values(), pd.Index(rows, name="student"), [*points, *errors, "note"])
    table[points] = table[points].fillna(0).astype(int)
    table.insert(0, "points", table[points].sum(axis=1))
    table.insert(table.shape[1] - 1, f"{key.baseline} MAE", key.baseline_error)
    ranking = pd.DataFrame({"points": -table["points"], "error": table[errors].mean(axis=1)})
    return table.loc[ranking.sort_values(["points", "error"]).index]


def mark(key: Key, path: Path, seconds: int) -> tuple[dict[str, Any], list[str]]:
    """One notebook's points and errors, and the notes that explain the points that it lost."""
    try:
        cells = handed_in.code_cells(path)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}, [f"{path.name} could not run: it is not a notebook, or it is damaged."]
    try:
        found, failures = running.run(cells, [variable(lab) for lab in key.labs], key.dates, seconds)
    except running.Stopped as reason:
        return {}, [str(reason)]
    row: dict[str, Any] = {}
    notes = []
    for lab in key.labs:
        points, error, note = score(key, found.get(variable(lab)))
        row |= {f"lab {lab:02d} points": points, f"lab {lab:02d} MAE": error}
        notes += [f"Lab {lab:02d}: {note[:300]}"] if note else []
    if not notes:
        return row, []
    if key.history not in " ".join(" ".join(cells.values()).split()):
        notes.insert(0, "It does not hold this assignment's data, so it may be the wrong notebook.")
    return row, notes + [note for n in failures if (note := _explain(n, cells[n], failures[n], seconds))]


def score(key: Key, answer: Any) -> tuple[int, float, str]:
    """The points, the MAE, and the reason for fewer than 3 points. Nothing from the kernel is trusted."""
    if isinstance(answer, str):
        return 0, np.nan, answer
    numbers = isinstance(answer, list) and all(isinstance(value, float) for value in answer)
    if not numbers or len(answer) != len(key.dates) or not np.isfinite(answer).all():
        return 0, np.nan, "The forecast is not one finite number for each date."
    error = mae(np.array(key.held_out.split(), dtype=float), answer)
    if error < key.baseline_error * (1 - 1e-9):  # the baseline itself must not win by a rounding error
        return 3, error, ""
    to_beat = f"the {key.baseline} forecast's {key.baseline_error:.5g}"
    return 1, error, f"Its MAE of {error:.5g} is not below {to_beat}."


def _explain(number: int, code: str, reply: running.Reply, seconds: int) -> str:
    """Why a cell failed. A checking cell's complaint is left out: the marks do not rest on it."""
    name, message = reply.get("ename"), str(reply.get("evalue", ""))
    if name == "KeyboardInterrupt":
        return f"Cell {number} ran out of time after {seconds} seconds."
    if name == "NotImplementedError" and not message:
        return f"Cell {number} was not tried, or still has `raise NotImplementedError()`."
    if CHECK_PASSED in code and code.startswith(("_table = ", "assert np.shape(")):
        return ""
    return f"Cell {number} raised {name}: {message}"[:200].rstrip(":. ") + "."
