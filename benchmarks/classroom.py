"""`python -m benchmarks.classroom`: time what a class waits for: sliders, labs and the homework commands.

Lesson 12 needs the pretrained extra.
"""

import argparse
import ast
import contextlib
import importlib
import io
import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import Mock, patch

import nbformat
from IPython.display import Pretty
from ipywidgets import HBox

from benchmarks.sizes import daily_series
from tools.lessons import code_cells, lesson_paths, run_cells

PARTS = ["sliders", "labs", "homework"]


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float  # with those of the programs that it ran


Timings = Iterator[tuple[str, Timing]]


def timed(job: Callable[[], object]) -> Timing:
    def clocks() -> tuple[float, float]:
        programs = os.times().children_user + os.times().children_system
        return time.perf_counter(), time.process_time() + programs

    start = clocks()
    job()
    end = clocks()
    return Timing(end[0] - start[0], end[1] - start[1])


def run_quietly(source: str, variables: dict[str, Any]) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        exec(source, variables)


def sliders(number: int) -> Timings:
    """Run a lesson as far as its last slider. Time each figure at its default, and at its slowest ends."""
    cells = [source for _, source in code_cells(number)]
    while cells and "sliders.explore(" not in cells[-1]:
        cells.pop()
    variables = vars(run_cells(number, tag="setup"))
    for source in cells:
        with patch("IPython.display.display") as display:
            run_quietly(source, variables)
        shown = [call.args[0] for call in display.call_args_list]
        for row in [output.children for output in shown if isinstance(output, HBox)]:
            name = f"{number:02d} slider {', '.join(slider.description for slider in row)}"
            default = tuple(slider.value for slider in row)
            ends = itertools.product(*[(slider.min, slider.max) for slider in row])
            timings = {values: redraw(row, values, display.return_value) for values in [default, *ends]}
            slowest = max(timings, key=timings.__getitem__)
            yield f"{name}: default", timings[default]
            yield f"{name}: at {', '.join(map(str, slowest))}", timings[slowest]


def redraw(row: tuple[Any, ...], values: tuple[float, ...], figure: Mock) -> Timing:
    """The better of two redraws, from a slider's report of a move to the finished picture."""
    for slider, value in zip(row, values, strict=True):
        slider.value = value
    move = partial(row[0].notify_change, {"name": "value", "type": "change"})
    timing = min(timed(move), timed(move))
    if isinstance(output := figure.update.call_args.args[0], Pretty):
        raise RuntimeError(f"At {values}: {output.data}")
    return timing


def labs(number: int) -> Timings:
    """Answer a lesson's lab with its worked solution, and check that twice."""
    exercises = importlib.import_module(f"forecasting_course.lessons.lesson{number:02d}.exercises")
    variables = vars(run_cells(number, tag="setup")) | {"ex": exercises}
    (cell,) = [source for tags, source in code_cells(number) if "lab" in tags]
    *starter, check = map(ast.unparse, ast.parse(cell).body)
    run_quietly("\n".join(starter), variables)
    run_quietly(exercises.lab.code, variables)
    for attempt in ("first", "second"):
        yield (
            f"{number:02d} lab: {attempt} check",
            timed(partial(run_quietly, f"assert {check}.passed", variables)),
        )


def homework(folder: Path) -> Timings:
    """Two tasks, 28 days ahead. The students answer at once, so the time is that of the marking itself."""

    def command(*arguments: str) -> Timing:
        program = Path(sys.executable).with_name("forecasting-homework")
        return timed(partial(subprocess.run, [program, *arguments], check=True, capture_output=True))

    for days in (3000, 30_000):
        daily_series(days).to_csv(folder / "views.csv")
        options = ["--labs", "1", "2", "--data", "views.csv", "--horizon", "28"]
        yield f"homework make: {days:,} days", command("make", f"days{days}", *options)

    notebook = nbformat.read(folder / "homework/release/days3000/days3000.ipynb", as_version=4)
    for cell in notebook.cells:
        if "YOUR CODE HERE" in cell.source:
            cell.source = "forecast_01 = forecast_02 = pd.Series(history.tail(28).median(), future)"
    for students in (3, 30):
        handed_in = folder / f"class_of_{students}"
        handed_in.mkdir()
        for student in range(students):
            nbformat.write(notebook, handed_in / f"{students}_{student}.ipynb")
        yield f"homework mark: {students} students", command("mark", "days3000", str(handed_in))


def main() -> None:
    lessons = [int(path.name[:2]) for path in lesson_paths()]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--lessons", type=int, nargs="+", choices=lessons, default=lessons, metavar="N")
    options = parser.parse_args()
    print(f"{'':<56}{'seconds':>9}{'of CPU':>9}")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        parts = {
            "sliders": itertools.chain.from_iterable(map(sliders, options.lessons)),
            "labs": itertools.chain.from_iterable(map(labs, options.lessons)),
            "homework": homework(Path(scratch)),
        }
        for part in [options.only] if options.only else parts:
            for name, timing in parts[part]:
                print(f"{name:<56}{timing.seconds:9.2f}{timing.cpu_seconds:9.2f}", flush=True)


if __name__ == "__main__":
    main()
