"""Hand a folder of notebooks to nbgrader, one student at a time, and collect the marks in a table."""

import contextlib
import hashlib
import io
import json
import os
import re
import shutil
import sysconfig
from concurrent.futures import BrokenExecutor
from functools import partial
from pathlib import Path

import nbformat
import pandas as pd
from tqdm import tqdm

from forecasting_course.classroom.homework.assignment import ERROR_LINE
from forecasting_course.classroom.homework.worker import Worker

START_UP_SECONDS = 60  # for nbgrader and its kernel, on a busy machine


def nbgrader(course: Path, *arguments: str) -> str:
    """Run an nbgrader command in the course's folder. Return "" if it worked, or else what went wrong."""
    from nbgrader.apps import NbGraderApp

    # nbgrader calls alembic by name, and the course's environment may not be the active one.
    scripts, path = sysconfig.get_path("scripts"), os.environ.get("PATH", "")
    if not path.startswith(scripts + os.pathsep):
        os.environ["PATH"] = scripts + os.pathsep + path
    with contextlib.chdir(course), contextlib.redirect_stderr(io.StringIO()) as log:
        app = NbGraderApp.instance()
        try:
            app.initialize(list(arguments))
            app.subapp.start()
            return ""
        except SystemExit:  # how it reports a failure, once it has logged the cause
            lines = log.getvalue().splitlines()
        except Exception as error:
            lines = [f"{type(error).__name__}: {error}"]
        finally:
            app.reset()
    causes = [line.strip() for line in lines if re.match(r"\s*[\w.]*(Error|Exception)\b", line)]
    return f"nbgrader could not run it. {(causes or lines or [''])[-1][:200]}"


def mark_folder(course: Path, name: str, folder: Path, seconds: int) -> pd.DataFrame:
    """One row per student, best first: each task's points and error, beside the baseline's error."""
    facts = json.loads((course / f"{name}.json").read_text("utf-8"))
    rows = {}
    # One at a time: on shared cores, a student's time limit would depend on the others' code.
    with contextlib.closing(Worker()) as worker:
        for student, path in tqdm(submissions(folder).items(), leave=False, disable=None):
            job = partial(mark, course, name, student, path.absolute(), facts["labs"], seconds)
            try:
                rows[student] = worker.run(job, START_UP_SECONDS + len(facts["labs"]) * seconds)
            except (TimeoutError, BrokenExecutor):
                rows[student] = {"note": "It did not finish, and was stopped."}
    points = [f"lab {lab:02d} points" for lab in facts["labs"]]
    errors = [f"lab {lab:02d} MAE" for lab in facts["labs"]]
    table = pd.DataFrame(rows.values(), pd.Index(rows, name="student")).reindex(
        columns=[*points, *errors, "note"]
    )
    table[points] = table[points].fillna(0)
    table.insert(0, "points", table[points].sum(axis=1))
    table.insert(table.shape[1] - 1, f"{facts['baseline']} MAE", facts["baseline_error"])
    ranking = pd.DataFrame({"points": -table["points"], "error": table[errors].mean(axis=1)})
    return table.loc[ranking.sort_values(["points", "error"]).index]


def submissions(folder: Path) -> dict[str, Path]:
    """Each notebook under its student's name: that of the file, or of a subfolder that holds it alone."""
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".ipynb" and path.is_file()]
    paths = [
        path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not paths:
        raise ValueError(f"There is no notebook in {str(folder)!r}. Name the folder of the students' work.")
    folders = pd.Series([path.parent for path in paths]).value_counts()
    found = {}
    for path in paths:
        alone = path.parent != folder and folders[path.parent] == 1
        found[(path.parent if alone else path.with_suffix("")).relative_to(folder).as_posix()] = path
    if len(found) < len(paths):
        raise ValueError(f"Two notebooks in {str(folder)!r} stand for one student. Rename or remove one.")
    return found


def mark(
    course: Path, name: str, student: str, path: Path, labs: list[int], seconds: int
) -> dict[str, object]:
    """One student's row. A notebook that cannot be run gets a note that says why."""
    from nbgrader.api import Gradebook

    # nbgrader would read the student's own name as a pattern.
    key = hashlib.sha256(student.encode(errors="replace")).hexdigest()[:12]
    target = course / "submitted" / key / name / f"{name}.ipynb"
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, target)
    options = [f"--student={key}", "--force", f"--Execute.timeout={seconds}", "--Execute.kernel_name=python3"]
    if fault := nbgrader(course, "autograde", name, *options):
        return {"note": fault}
    graded = Path("autograded", key, name, f"{name}.ipynb")
    cells = nbformat.read(course / graded, as_version=4).cells
    outputs = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell.get("outputs", []) for cell in cells}
    errors = [out["ename"] for cell in cells for out in cell.get("outputs", []) if "ename" in out]
    words = {"NotImplementedError": "A task was not tried.", "CellTimeoutError": "A cell ran out of time."}
    words["KeyboardInterrupt"] = words["CellTimeoutError"]
    first = next((error for error in errors if error != "AssertionError"), "")
    row: dict[str, object] = {
        "note": words.get(first, first and f"A cell raised {first}."),
    }
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        grades = book.find_submission_notebook(name, name, key).grades
        for lab in labs:
            row[f"lab {lab:02d} points"] = sum(grade.score for grade in grades if int(grade.name[:2]) == lab)
            printed = "".join(output.get("text", "") for output in outputs.get(f"{lab:02d}-score", []))
            if found := re.search(rf"{ERROR_LINE} (\S+)", printed):
                row[f"lab {lab:02d} MAE"] = pd.to_numeric(found[1], errors="coerce")
    return row
