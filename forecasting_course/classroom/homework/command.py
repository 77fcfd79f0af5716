"""`forecasting-homework make` and `forecasting-homework mark`."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import nbformat
import pandas as pd

import helpers
from forecasting_course.classroom.homework import assignment, grading, series
from forecasting_course.classroom.homework.key import Key
from helpers.export import save_table


def make(options: argparse.Namespace) -> None:
    course, name, labs = options.course.absolute(), options.name, list(dict.fromkeys(options.labs))
    source, release = (course / part / name / f"{name}.ipynb" for part in ("source", "release"))
    if any(path.exists() for path in (source, release, course / f"{name}.json")):
        raise ValueError(f"The assignment {name!r} exists, and students may have it. Choose another name.")
    if options.data and options.horizon is None:
        raise ValueError("Say how many of the last values to hold out, as in --horizon 12.")
    horizon = series.KINDS[options.invent][2] if options.horizon is None else options.horizon
    helpers.check_whole(horizon=horizon)
    values = series.supplied(options.data, options.column) if options.data else series.invent(options.invent)
    assignment.check_request(values, horizon, labs)
    history, held_out = values.iloc[:-horizon], values.iloc[-horizon:]
    baseline, to_beat = assignment.best_baseline(values, horizon)
    solution = helpers.auto_forecast(history, horizon)["forecast"].fillna(history.median())
    solved = helpers.mae(held_out, solution.to_numpy())

    for path in (source, release):
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(assignment.notebook(values, horizon, labs, baseline, solved=path == source), path)
    dates = [str(date) for date in held_out.index]
    key = Key(labs, baseline, to_beat, assignment.spelled(history), assignment.spelled(held_out), dates)
    key.save(course, name)
    print(f"Give students this file, and nothing else: {release}")
    print(f"MAE on the held-out values: {baseline} {to_beat:.5g}, auto_forecast {solved:.5g}.")
    if solved >= to_beat:
        print("The baseline is hard to beat here. Consider another series or horizon.")


def mark(options: argparse.Namespace) -> None:
    helpers.check_whole(seconds=options.seconds)
    key = Key.load(options.course.absolute(), options.name)
    out = (options.out or options.course.absolute() / f"{options.name}_marks.csv").expanduser()
    check_out(out)
    table = grading.mark_folder(key, options.folder, options.seconds)
    saved = save_table(table, out)
    print(table.drop(columns="note").to_string(na_rep=""), end="\n\n")
    for student, note in table.loc[table["note"] != "", "note"].items():
        print(f"{student}: {note}")
    print("Saved as", saved)


def check_out(out: Path) -> None:
    """Save an empty table beside `out`, so that a bad name or folder is found before the marking."""
    advice = (
        f"Cannot write {str(out)!r}. Give --out a file in a folder that exists and that you can write to."
    )
    if out.is_dir():
        raise ValueError(advice)
    try:
        with tempfile.TemporaryDirectory(dir=out.parent) as trial:
            save_table(pd.DataFrame(), Path(trial, out.name))
    except OSError as error:
        raise ValueError(advice) from error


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
    marking.add_argument("--seconds", type=int, default=120, help="the limit for one cell: %(default)s")
    marking.add_argument("--out", type=Path, metavar="FILE", help="the table, as .csv or .xlsx")
    marking.set_defaults(action=mark)
    return whole


def main(arguments: list[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    if not re.fullmatch(r"\w[\w-]*", options.name):
        sys.exit(f"The name {options.name!r} may hold only letters, digits, - and _.")
    try:
        options.action(options)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the command again to start afresh.")
