"""`forecasting-homework make` and `forecasting-homework mark`."""

import argparse
import contextlib
import importlib.util
import json
import re
import sys
from functools import partial
from pathlib import Path

import nbformat

from forecasting_course.classroom.homework import assignment, grading, series
from forecasting_course.classroom.homework.worker import Worker
from helpers import auto_forecast, check_whole, mae
from helpers.export import save_table


def make(options: argparse.Namespace) -> None:
    course, name = options.course.absolute(), options.name
    source = course / "source" / name / f"{name}.ipynb"
    if source.exists():
        raise ValueError(f"The assignment {name!r} exists, and students may have it. Choose another name.")
    if options.data and options.horizon is None:
        raise ValueError("Say how many of the last values to hold out, as in --horizon 12.")
    horizon = series.KINDS[options.invent][2] if options.horizon is None else options.horizon
    check_whole(horizon=horizon)
    values = series.supplied(options.data, options.column) if options.data else series.invent(options.invent)
    assignment.check_request(values, horizon, options.labs)
    history, held_out = values.iloc[:-horizon], values.iloc[-horizon:].to_numpy()
    baseline, to_beat = assignment.best_baseline(values, horizon)
    notebook = assignment.source_notebook(values, horizon, options.labs, baseline, to_beat)
    solved = mae(held_out, auto_forecast(history, horizon)["forecast"].to_numpy())

    source.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, source)
    facts = {"labs": list(dict.fromkeys(options.labs)), "baseline": baseline, "baseline_error": to_beat}
    (course / f"{name}.json").write_text(json.dumps(facts), "utf-8")
    with contextlib.closing(Worker()) as worker:  # nbgrader closes the log streams of its process
        fault = worker.run(partial(grading.nbgrader, course, "generate_assignment", name))
    if fault:
        source.unlink()
        raise ValueError(fault)
    print(f"Give students this file, and nothing else: {course / 'release' / name / source.name}")
    print(f"MAE on the held-out values: {baseline} {to_beat:.5g}, auto_forecast {solved:.5g}.")
    if solved >= to_beat:
        print("The baseline is hard to beat here. Consider another series or horizon.")


def mark(options: argparse.Namespace) -> None:
    course = options.course.absolute()
    check_whole(seconds=options.seconds)
    if not (course / f"{options.name}.json").exists():
        raise ValueError(f"{course} has no assignment {options.name!r}. Check its name, and --course.")
    table = grading.mark_folder(course, options.name, options.folder, options.seconds)
    print(table.to_string(na_rep=""))
    print("Saved as", save_table(table, options.out or course / f"{options.name}_marks.csv"))


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("name", metavar="NAME", help="the assignment, such as week3")
    shared.add_argument(
        "--course", type=Path, default=Path("homework"), help="your private folder: %(default)s"
    )
    whole = argparse.ArgumentParser(prog="forecasting-homework", description="Set and mark homework.")
    commands = whole.add_subparsers(required=True)

    making = commands.add_parser("make", parents=[shared], help="make an assignment from labs")
    making.add_argument("--labs", type=int, nargs="+", required=True, help=f"of {list(assignment.TASKS)}")
    origin = making.add_mutually_exclusive_group(required=True)
    origin.add_argument("--data", type=Path, metavar="FILE", help="your series, as CSV or .xlsx")
    origin.add_argument("--invent", choices=series.KINDS, help="a new, made-up series")
    making.add_argument("--column", help="the column of values, if the file has several")
    making.add_argument("--horizon", type=int, help="how many of the last values to hold out")
    making.set_defaults(action=make)

    marking = commands.add_parser("mark", parents=[shared], help="run the students' code, and mark it")
    marking.add_argument("folder", type=Path, metavar="FOLDER", help="notebooks, each named for its student")
    marking.add_argument("--seconds", type=int, default=120, help="the limit for one task: %(default)s")
    marking.add_argument("--out", type=Path, metavar="FILE", help="the table, as .csv or .xlsx")
    marking.set_defaults(action=mark)
    return whole


def main(arguments: list[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    if importlib.util.find_spec("nbgrader") is None:
        sys.exit(
            "Homework needs nbgrader. Run `pip install nbgrader` or, in a clone, `uv sync --extra homework`."
        )
    if not re.fullmatch(r"\w[\w-]*", options.name):
        sys.exit(f"The name {options.name!r} may hold only letters, digits, - and _.")
    try:
        options.action(options)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
