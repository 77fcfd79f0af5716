"""Each exercise cell, as the notebook has it: its starter is refused and its solution accepted."""

import ast
import importlib
import re

import pandas as pd
import pytest
from lesson_runs import OPTIONAL_LESSON, skip_without_model
from replies import assert_refused

from forecasting_course.checking import Exercise, Lab
from tools.lessons import code_cells, lesson_paths, run_cells

LESSONS = [int(path.name[:2]) for path in lesson_paths()]
CELLS = [
    pytest.param(number, source, id=f"{number:02d}-{re.search(r'ex[.]([a-z_0-9]+)[.]check', source)[1]}")
    for number in LESSONS
    for tags, source in code_cells(number)
    if tags & {"exercise", "lab"}
]


def exercises_of(number):
    return importlib.import_module(f"forecasting_course.lessons.lesson{number:02d}.exercises")


LABS = [
    pytest.param(value, id=f"{number:02d}-{name}")
    for number in LESSONS
    for name, value in vars(exercises_of(number)).items()
    if isinstance(value, Lab)
]


@pytest.mark.parametrize(("number", "source"), CELLS)
def test_the_starter_is_refused_and_the_solution_accepted(number, source):
    namespace = vars(run_cells(number, tag="setup")) | {"ex": exercises_of(number)}
    *starter, check = ast.parse(source).body
    exercise = eval(ast.unparse(check.value.func.value), namespace)

    exec(ast.unparse(starter), namespace)
    refusal = eval(ast.unparse(check), namespace)
    assert not refusal.passed
    assert "raised" not in refusal.text

    if number == OPTIONAL_LESSON and isinstance(exercise, Lab):
        skip_without_model()
    exec(exercise.solution().text.split("```")[1].removeprefix("python"), namespace)
    verdict = eval(ast.unparse(check), namespace)
    assert verdict.passed, verdict.text
    assert exercise.clue in exercise.hint().text


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_sets_all_of_its_exercises(number):
    defined = {name for name, value in vars(exercises_of(number)).items() if isinstance(value, Exercise)}
    assert defined == {cell.id[3:] for cell in CELLS if cell.values[0] == number}


@pytest.mark.parametrize("lab", LABS)
def test_a_lab_refuses_the_baseline_wrong_dates_and_a_copy(lab):
    if "load_chronos" in lab.code:
        skip_without_model()
    held_out = lab._held_out
    baseline = lab._baseline[1](lab._values.iloc[: -lab.horizon], lab.horizon)
    assert_refused(lab.check(baseline), "To pass")
    assert_refused(lab.check(held_out), "too close")
    assert_refused(lab.check(1.001 * held_out), "too close")
    assert_refused(lab.check(held_out + 0.1 * lab._rivals.solution), "too close")
    assert_refused(lab.check(held_out.set_axis(lab.history().index[-lab.horizon :])), "It should cover")
    assert lab.history().index.intersection(lab.future().index).empty
    assert lab._target not in pd.DataFrame(lab.future())


@pytest.mark.parametrize("number", LESSONS)
@pytest.mark.parametrize("nonsense", [None, "text", [], {}, -123.456, lambda *args, **kwargs: 1 / 0])
def test_nonsense_is_refused_without_an_exception(number, nonsense):
    for exercise in list(vars(exercises_of(number)).values()):
        if isinstance(exercise, Exercise):
            assert not exercise.check(nonsense).passed


def test_a_hint_without_its_brackets_does_not_give_the_solution_away():
    exercise = Exercise(print, clue="a nudge", code="answer = 42", why="a reason")
    assert "answer = 42" not in repr(exercise.hint)
    assert ".hint()" in repr(exercise.hint)
