"""Homework from `make` to the table of marks, in real kernels. One class is marked once, for most tests."""

import json
import shutil
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import helpers
from forecasting_course.classroom.homework import assignment, grading, handed_in, running, series
from forecasting_course.classroom.homework.command import main
from forecasting_course.classroom.homework.key import Key

MONTHS = pd.date_range("2015-01-01", periods=60, freq="MS", name="month")
SALES = pd.Series(70_001 + 1000 * np.arange(60) + 20_000 * (MONTHS.month == 12), MONTHS, name="sales")
SECRETS = [str(value) for value in SALES[-12:] if value not in set(SALES[:-12])]
RIGHT = "pd.Series(history.to_numpy()[-12:] + 11_900, future)"  # its MAE is 100, and the baseline's 12,000
BOTH = (f"forecast_03 = {RIGHT}", f"forecast_04 = {RIGHT}")
LOOK_AROUND = """
import json, os, pathlib, sys
names = {name: repr(value) for name, value in globals().copy().items()}
history_of_others = list(get_ipython().history_manager.search("*PRIVATE" + "_IDEA*"))
seen = repr([names, dict(os.environ), sys.argv, sys.path, os.getcwd(), history_of_others])
pathlib.Path(%r).write_text(json.dumps({"seen": seen, "files": os.listdir()}))
"""
ANSWERS = {
    "=Ada, right": (BOTH[0] + "\nopen('mine.txt', 'w').write('PRIVATE_IDEA')", BOTH[1]),
    "own names": (BOTH[0] + f"\nheld_out, error = {RIGHT}, 7", "forecast_04 = held_out + error"),
    "length, dates": (BOTH[0] + "[:11]", "forecast_04 = history[-12:] + 11_900"),
    "table, decade": (BOTH[0] + ".to_frame()", BOTH[1] + ".to_period('M').shift(120, freq='M')"),
    "baseline, NaN": ("forecast_03 = history.to_numpy()[-12:]", BOTH[1] + " * np.nan"),
    "crashing, untried": ("1 / 0", "raise NotImplementedError()"),
    "never [ending]": ("while True: print('again')", BOTH[1]),
    "kills its kernel": ("__import__('os')._exit(1)", BOTH[1]),
}


def make(course, name, values):
    values.to_csv(course / "sales.csv")
    data = ["--data", str(course / "sales.csv"), "--horizon", "12"]
    main(["make", name, "--labs", "3", "4", *data, "--course", str(course)])


def mark(course, folder, *options):
    out = folder.parent / f"{folder.name}_{len(list(folder.parent.iterdir()))}.csv"
    main(["mark", "week3", str(folder), "--course", str(course), "--out", str(out), *options])
    return pd.read_csv(out, index_col="student").fillna({"note": ""})


def answered(course, answers, name="week3"):
    """The released notebook's cells: the introduction, the data, and a title, answer and check per task."""
    cells = nbformat.read(course / "release" / name / f"{name}.ipynb", as_version=4).cells
    for cell, answer in zip([cell for cell in cells if "YOUR CODE" in cell.source], answers, strict=True):
        cell.source = answer
    return cells


def hand_in(path, cells):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(new_notebook() | {"cells": cells}), "utf-8")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    make(folder, "week3", SALES)
    make(folder, "week4", SALES // 7)
    return folder


@pytest.fixture(scope="module")
def marks(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "handed-in"
    for student, answers in ANSWERS.items():
        hand_in(folder / f"{student}.ipynb", answered(course, answers))
    hand_in(
        folder / "another week.ipynb", answered(course, [a.replace("11_900", "0") for a in BOTH], "week4")
    )

    cells = answered(course, ("step = 11_900", BOTH[1]))
    cells.insert(4, new_code_cell(BOTH[0].replace("11_900", "step")))
    hand_in(folder / "split and duplicated.ipynb", cells + cells[-2:])
    cells = [cell | {"metadata": {}} for cell in answered(course, BOTH)[:-1]]
    hand_in(folder / "no metadata or check.ipynb", cells)
    code = ["%matplotlib inline", cells[1]["source"], "\n".join(BOTH)]
    hand_in(folder / "new notebook.ipynb.txt", [new_code_cell(source) for source in code])
    noisy = "\nimport sys, functools\nprint = functools.partial(print, 'Warning:', file=sys.stderr)"
    hand_in(folder / "warning.ipynb", answered(course, (BOTH[0] + noisy, BOTH[1])))
    look = LOOK_AROUND % str(folder.parent / "seen.json")
    hand_in(folder / "watcher.ipynb", answered(course, (BOTH[0], look + BOTH[1])))

    for name in ("Zoe.zip", "Pat.py", "Pia/report.pdf", "warning.pdf", "damaged.ipynb"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("[1]")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PWD", str(course))
        table = mark(course, folder, "--seconds", "4")
    table.attrs["folder"] = folder
    return table


def points(marks, student):
    return marks.loc[student, ["lab 03 points", "lab 04 points"]].tolist()


@pytest.mark.parametrize(
    "student", ["'=Ada, right", "split and duplicated", "no metadata or check", "new notebook", "watcher"]
)
def test_right_forecasts_get_full_marks_whatever_the_cells(marks, student):
    assert marks.loc[student].tolist() == [6, 3, 3, 100, 100, 12_000, ""]


def test_a_check_that_prints_a_warning_costs_nothing(marks):
    assert points(marks, "warning") == [3, 3]


def test_a_students_variables_stay_their_own(marks):
    assert marks.loc["own names", "lab 04 MAE"] == 93


def test_the_kernel_sees_no_held_out_value_and_nothing_of_the_others(marks, course):
    folder = marks.attrs["folder"]
    view = json.loads((folder.parent / "seen.json").read_text())
    assert view["files"] == [] and str(SALES.iloc[-13]) in view["seen"]
    assert [
        word for word in [*SECRETS, "PRIVATE_IDEA", str(course), str(folder)] if word in view["seen"]
    ] == []


@pytest.mark.parametrize(
    ("student", "expected", "reasons"),
    [
        ("length, dates", [0, 0], ["Lab 03", "11 dates", "Lab 04", "from 2018"]),
        ("table, decade", [3, 0], ["Lab 04", "2029"]),
        ("baseline, NaN", [1, 0], ["not below the seasonal naive", "NaN"]),
        ("another week", [1, 1], ["wrong notebook", "not below"]),
        ("crashing, untried", [0, 0], ["not set forecast_03", "Cell 4 raised Zero", "7 was not tried"]),
        ("never [ending]", [0, 3], ["Cell 4 ran out of time"]),
        ("kills its kernel", [0, 0], ["died in cell 4"]),
        ("damaged", [0, 0], ["not a notebook"]),
        ("Zoe", [0, 0], ["Not marked", "Zoe.zip"]),
        ("Pat", [0, 0], ["Not marked", "Pat.py"]),
        ("Pia", [0, 0], ["Not marked", "report.pdf"]),
        ("warning", [3, 3], ["Not marked", "warning.pdf"]),
    ],
)
def test_every_lost_point_and_every_file_is_explained(marks, student, expected, reasons):
    note = marks.loc[student, "note"]
    assert points(marks, student) == expected
    assert [reason for reason in reasons if reason not in note] == []
    assert "Assertion" not in note and "NameError" not in note
    assert ("wrong notebook" in note) == (student == "another week")


def test_the_table_is_a_leaderboard(marks):
    assert marks.index[0] == "own names" and marks["points"].is_monotonic_decreasing
    assert len(marks) == len(list(marks.attrs["folder"].iterdir())) - 1  # one student handed in two files


def test_earlier_marks_are_not_carried_over(marks, course, tmp_path):
    hand_in(tmp_path / "late/=Ada, right.ipynb", [new_code_cell("shopping = ['milk']")])
    row = mark(course, tmp_path / "late").loc["'=Ada, right"]
    assert row["points"] == 0 and "wrong notebook" in row["note"]


def test_an_assignment_made_for_nbgrader_is_marked(tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "fixtures/homework_made_for_nbgrader.zip", tmp_path)
    hand_in(tmp_path / "class/Ada.ipynb", answered(tmp_path, (BOTH[0] + ".to_frame()", BOTH[1] + " * 0")))
    row = mark(tmp_path, tmp_path / "class").loc["Ada"]
    assert row.tolist()[:-1] == [4, 3, 1, 100, pytest.approx(SALES[-12:].mean()), 12_000]
    assert row["note"].startswith("Lab 04") and "Cell" not in row["note"]
    key = Key.load(tmp_path, "mid_month")
    assert (key.held_out, key.dates[0]) == ("47 nan 50 51.5", "2019-01-15 00:00:00")
    assert grading.score(key, [48.0, 0.0, 51.0, 52.5])[1] == 1


def endless(path):
    """A cell that ignores interrupts, starts a program, and writes down both process ids."""
    code = f"""
import os, pathlib, signal, subprocess, sys, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], start_new_session=True)
pathlib.Path({str(path)!r}).write_text(f"{{os.getpid()}} {{child.pid}}")
time.sleep(600)"""
    return [new_code_cell(code)]


def wait_until_ended(path):
    started = [process for process in psutil.process_iter() if str(process.pid) in path.read_text().split()]
    left = psutil.wait_procs(started, timeout=0.5)[1]
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []


def test_a_notebook_that_ignores_interrupts_is_stopped(course, tmp_path, monkeypatch):
    pids, clock = tmp_path / "pids", time.monotonic
    late = lambda: clock() + 1000 * (pids.exists() and pids.stat().st_size > 0)  # noqa: E731
    monkeypatch.setattr(running, "monotonic", late)
    hand_in(tmp_path / "class/stubborn.ipynb", endless(pids))
    row = mark(course, tmp_path / "class").loc["stubborn"]
    assert row["points"] == 0 and "did not finish in 300 seconds" in row["note"]
    wait_until_ended(pids)


def test_ctrl_c_gives_one_line_and_leaves_nothing_running(course, tmp_path):
    hand_in(tmp_path / "class/stubborn.ipynb", endless(tmp_path / "pids"))
    listen = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"  # even in the background
    )
    program = [sys.executable, "-c", f"{listen}; from {main.__module__} import main; main()"]
    options = ["mark", "week3", str(tmp_path / "class"), "--course", str(course)]
    with subprocess.Popen([*program, *options], stderr=subprocess.PIPE, text=True) as command:
        while command.poll() is None and not (tmp_path / "pids").exists():
            time.sleep(0.1)
        command.send_signal(signal.SIGINT)
        assert command.communicate()[1].splitlines() == ["Stopped. Run the command again to start afresh."]
    wait_until_ended(tmp_path / "pids")


@pytest.mark.parametrize("out", ["nowhere/marks.csv", "marks.xls", "."])
def test_a_bad_place_for_the_table_is_found_before_any_notebook_runs(course, tmp_path, out):
    hand_in(tmp_path / "Ada.ipynb", [new_code_cell(f"open({str(tmp_path / 'ran')!r}, 'w')")])
    with pytest.raises(SystemExit, match="Cannot write"):
        main(["mark", "week3", str(tmp_path), "--course", str(course), "--out", str(tmp_path / out)])
    assert not (tmp_path / "ran").exists()


def test_students_get_one_file_without_the_held_out_values_or_the_solution(course):
    (released,) = (course / "release/week3").iterdir()
    text = released.read_text("utf-8")
    assert str(SALES.iloc[-13]) in text
    assert [word for word in [*SECRETS, "auto_forecast", "held_out"] if word in text] == []


def test_the_instructors_notebook_solves_the_tasks(course, capsys):
    names = {}
    for cell in nbformat.read(course / "source/week3/week3.ipynb", as_version=4).cells[:5]:
        exec(cell.source if cell.cell_type == "code" else "", names)
    assert names["held_out"].tolist() == SALES[-12:].tolist()
    assert assignment.CHECK_PASSED in capsys.readouterr().out


def test_the_instructors_secrets_stand_where_nbgrader_would_strip_them(course):
    for cell in nbformat.read(course / "source/week3/week3.ipynb", as_version=4).cells:
        public, _, secret = cell.source.partition("### BEGIN SOLUTION")
        assert [word for word in [*SECRETS, "auto_forecast"] if word in public] == []
        assert not secret or (secret.endswith("### END SOLUTION") and cell.metadata.nbgrader.solution)


@pytest.mark.parametrize("step", ["h", "B", "W-TUE", "QE", pd.DateOffset(months=1)])
def test_the_notebook_rebuilds_the_history_and_checks_a_forecast(step):
    dates = pd.date_range("2001-01-15", periods=40, freq=step)
    values = pd.Series(np.r_[np.nan, -1e-7, np.linspace(-5, 19.99, 38)], dates)
    cells, names = assignment.notebook(values, 4, [1], "naive", solved=False).cells, {}
    exec(cells[1].source, names)
    assert names["future"].equals(dates[-4:])
    np.testing.assert_array_equal(names["history"], values[:-4])
    for right in (values[-4:], values[-4:].to_frame(), [1, 2, 3, 4]):
        exec(cells[-1].source, names | {"forecast_01": right, "future": None})
    for wrong in (values[-5:-1], values[-3:], values[-4:] * np.nan, values[2:6].to_period("D")):
        with pytest.raises(AssertionError):
            exec(cells[-1].source, names | {"forecast_01": wrong})


@pytest.mark.parametrize("answer", [None, [1.0], ["1"] * 12, [[1.0]] * 12, [float("nan")] * 12])
def test_what_comes_from_a_kernel_is_checked_again(course, answer):
    earned, _, note = grading.score(Key.load(course, "week3"), answer)
    assert earned == 0 and note


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["make", "week3", "--labs", "3", "--invent", "daily"], "exists"),
        (["make", "new", "--labs", "11", "--invent", "daily"], "Lab 11"),
        (["make", "new", "--labs", "3", "--invent", "monthly", "--horizon", "100"], "three horizons"),
        (["make", "../new", "--labs", "3", "--invent", "daily"], "only letters"),
        (["make", "new", "--labs", "3", "--data", "x.csv"], "--horizon"),
        (["make", "new", "--labs", "3", "--horizon", "6", "--data", "air_passengers.csv"], "students have"),
        (["mark", "week5", "."], "no assignment"),
        (["mark", "week3", "nowhere"], "no notebook"),
        (["mark", "week3", "."], "no notebook.*air_passengers.csv"),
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


def test_every_file_goes_to_one_student_or_is_named(tmp_path, capsys):
    expected = {
        "Ada": ["Ada/late.ipynb"],
        "Ada (Ada.ipynb)": ["Ada.ipynb"],
        "Ben": ["Ben/week3.ipynb", "Ben/tuning/trial.json"],
        "Cy/a": ["Cy/a.ipynb"],
        "Cy/b": ["Cy/b.IPYNB"],
        "D. Lee": ["D. Lee.ipynb.json", "D. Lee.pdf"],
    }
    for name in [*sum(expected.values(), []), "Eve/.ipynb_checkpoints/a.ipynb"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert handed_in.by_student(tmp_path) == {
        name: list(map(Path, files)) for name, files in expected.items()
    }
    assert "Eve" in capsys.readouterr().out


def test_what_marking_imports_is_declared():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {requirement.split(">")[0] for requirement in project["dependencies"]}
    assert {"ipykernel", "jupyter-client", "nbformat", "psutil"} <= declared
