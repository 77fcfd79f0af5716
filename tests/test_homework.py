"""Homework from `make` to the table of marks, through nbgrader and real kernels."""

import contextlib
import importlib.util
import json
import os
import sys
import time
from concurrent.futures import BrokenExecutor
from functools import partial

import nbformat
import numpy as np
import pandas as pd
import psutil
import pytest

import helpers
from forecasting_course.classroom.homework import assignment, grading, series
from forecasting_course.classroom.homework.command import main
from forecasting_course.classroom.homework.worker import Worker

pytestmark = pytest.mark.skipif(
    importlib.util.find_spec("nbgrader") is None and os.environ.get("CI") != "true",
    reason="the homework extra is not installed",
)

MONTHS = pd.date_range("2015-01-01", periods=60, freq="MS", name="month")
SALES = pd.Series(70_001 + 1000 * np.arange(60) + 20_000 * (MONTHS.month == 12), MONTHS, name="sales")
RIGHT = "pd.Series(history.to_numpy()[-12:] + 11_900, future)"
WRONG = "np.zeros(12)"
ANSWERS = {
    "=Ada, right": (RIGHT, RIGHT),
    "wrong": (WRONG, "history.iloc[-12:] + 11_900"),
    "crashing": ("1 / 0", RIGHT),
    "empty": None,
    "kills its kernel": ("__import__('os')._exit(1)", RIGHT),
    "never [ending]": ("[0 for _ in iter(int, 1) if False]", RIGHT),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    SALES.to_csv(folder / "sales.csv")
    data = ["--data", str(folder / "sales.csv"), "--horizon", "12"]
    main(["make", "week3", "--labs", "3", "4", *data, "--course", str(folder)])
    return folder


def hand_in(course, path, answers):
    notebook = nbformat.read(course / "release/week3/week3.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("solution")]
    for cell, lab, answer in zip(cells, ("03", "04"), answers or (), strict=False):
        cell.source = f"forecast_{lab} = {answer}"
    nbformat.write(notebook, path)


def test_students_get_one_file_without_the_held_out_values_or_the_solution(course):
    (released,) = (course / "release/week3").iterdir()
    text = released.read_text("utf-8")
    assert str(SALES.iloc[-13]) in text
    assert [value for value in SALES[-12:] if str(value) in text and value not in set(SALES[:-12])] == []
    assert "auto_forecast" not in text and "held_out" not in text


@pytest.mark.lessons
def test_a_class_is_marked_whatever_it_hands_in(course, tmp_path):
    for student, answers in ANSWERS.items():
        hand_in(course, tmp_path / f"{student}.ipynb", answers)
    (tmp_path / "not a notebook.ipynb").write_text("")
    main(["mark", "week3", str(tmp_path), "--course", str(course), "--seconds", "12"])

    table = pd.read_csv(course / "week3_marks.csv", index_col="student")
    assert table.index[0] == "'=Ada, right"
    points = {"'=Ada, right": 6, "crashing": 3, "never [ending]": 3, "wrong": 1}
    assert table["points"].to_dict() == dict.fromkeys(table.index, 0) | points
    assert len(table) == len(ANSWERS) + 1
    assert table.iloc[0][["lab 03 MAE", "lab 04 MAE", "seasonal naive MAE"]].tolist() == [100, 100, 12_000]
    assert table.loc["wrong", "lab 03 MAE"] == pytest.approx(SALES[-12:].mean())
    notes = {"empty": "not tried", "crashing": "ZeroDivision", "never [ending]": "out of time"}
    for student, note in (
        notes | dict.fromkeys(["kills its kernel", "not a notebook"], "could not run")
    ).items():
        assert note in table.loc[student, "note"]


@pytest.mark.lessons
def test_a_notebook_that_ignores_interrupts_is_stopped(course, tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "START_UP_SECONDS", 15)
    loop = "0\nimport signal, time\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\ntime.sleep(600)"
    hand_in(course, tmp_path / "stubborn.ipynb", (loop, RIGHT))
    row = grading.mark_folder(course, "week3", tmp_path, seconds=1).loc["stubborn"]
    assert row["points"] == 0 and row["note"]
    kernels = [p for p in psutil.process_iter(["cwd"]) if str(course) in (p.info["cwd"] or "")]
    assert psutil.wait_procs(kernels, timeout=30)[1] == []


def start_a_kernel():
    return psutil.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid


def test_the_worker_is_kept_until_a_job_hangs_or_ends_it():
    with contextlib.closing(Worker()) as worker:
        first = worker.run(os.getpid, 60)
        assert worker.run(os.getpid, 60) == first != os.getpid()
        kernel = psutil.Process(worker.run(start_a_kernel, 60))
        with pytest.raises(TimeoutError):
            worker.run(partial(time.sleep, 600), 0.1)
        assert psutil.wait_procs([kernel], timeout=30)[1] == []
        with pytest.raises(BrokenExecutor):
            worker.run(partial(os._exit, 1), 60)
        last = worker.run(os.getpid, 60)
    assert last != first and not psutil.pid_exists(first) and not psutil.pid_exists(last)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["make", "week3", "--labs", "3", "--invent", "daily"], "exists"),
        (["make", "new", "--labs", "11", "--invent", "daily"], "Lab 11"),
        (["make", "new", "--labs", "3", "--invent", "monthly", "--horizon", "100"], "three horizons"),
        (["make", "../new", "--labs", "3", "--invent", "daily"], "only letters"),
        (["make", "new", "--labs", "3", "--data", "x.csv"], "--horizon"),
        (["make", "new", "--labs", "3", "--horizon", "6", "--data", "air_passengers.csv"], "students have"),
        (["mark", "week4", "."], "no assignment"),
        (["mark", "week3", "nowhere"], "no notebook"),
    ],
)
def test_a_mistake_is_named(course, arguments, cause, monkeypatch):
    monkeypatch.chdir(helpers.data.DATA)
    with pytest.raises(SystemExit, match=cause):
        main([*arguments, "--course", str(course)])
    assert json.loads((course / "week3.json").read_text())["labs"] == [3, 4]


@pytest.mark.parametrize("kind", series.KINDS)
def test_an_invented_series_is_new_each_time(kind):
    assert not series.invent(kind).equals(series.invent(kind))


@pytest.mark.parametrize("step", ["h", "B", "W-TUE", "QE", pd.DateOffset(months=1)])
def test_the_notebook_rebuilds_the_history(step):
    dates = pd.date_range("2001-01-15", periods=40, freq=step)
    values = pd.Series(np.r_[np.nan, -1e-7, np.linspace(-5, 19.99, 38)], dates)
    names = {}
    exec(assignment.source_notebook(values, 4, [1], "naive", 1.0).cells[1].source, names)
    assert names["future"].equals(dates[-4:])
    np.testing.assert_array_equal(names["history"], values[:-4])


def test_students_are_named_by_file_or_by_folder(tmp_path):
    for name in (
        "Ada.ipynb",
        "Ben/week3.ipynb",
        "Ben/.ipynb_checkpoints/a.ipynb",
        "Cy/a.ipynb",
        "Cy/b.IPYNB",
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list(grading.submissions(tmp_path)) == ["Ada", "Ben", "Cy/a", "Cy/b"]
