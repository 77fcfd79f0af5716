"""Running a model's training cell and then its scoring cell again scores the new model, and not the old."""

import ast

import pytest

from tools.lessons import code_cells, lesson_numbers


def names(node, context):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and type(part.ctx) is context}


def calls_about(model, node, *methods):
    """The calls of these methods of the board that have `model` among their arguments."""
    calls = [part for part in ast.walk(node) if isinstance(part, ast.Call)]
    on_board = [call for call in calls if ast.unparse(call.func).removeprefix("board.") in methods]
    return [call for call in on_board if model in map(ast.unparse, call.args)]


def trainings(cell):
    """The name of each model that the cell trains, and the variables that its `with` block sets."""
    for block in cell.body:
        for item in getattr(block, "items", []):
            if ast.unparse(item.context_expr).startswith("board.training("):
                yield ast.unparse(item.context_expr.args[0]), names(block, ast.Store)


def left_stale(sources):
    """The variables that a row is made from, and that a cell between its training and its scoring sets."""
    cells, found = [ast.parse(source) for source in sources], set()
    for position, training in enumerate(cells):
        for model, trained in trainings(training):
            fresh, stale = set(trained), set()
            for cell in cells[position:]:
                scoring = calls_about(model, cell, "add", "add_forecast", "run")
                for statement in cell.body:
                    if isinstance(statement, ast.FunctionDef):
                        continue  # it reads its variables when it is called
                    reads, sets = names(statement, ast.Load), names(statement, ast.Store)
                    is_rerun = scoring or cell is training
                    if reads & stale or (reads & fresh and not is_rerun):
                        stale |= sets
                    elif reads & fresh:
                        fresh |= sets
                for call in scoring:
                    found |= names(call, ast.Load) & stale
    return sorted(found)


TRAIN = "with board.training('A'):\n    model = fit()"
SCORE = "board.add_forecast(task, 'A', forecast)"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([TRAIN, "forecast = model.predict()", SCORE], ["forecast"]),
        ([TRAIN, "z = model.predict()", f"forecast = z**2\n{SCORE}"], ["forecast"]),
        ([f"{TRAIN}\nforecast = model.predict()", SCORE], []),
        ([TRAIN, f"forecast = model.predict()\n{SCORE}"], []),
    ],
)
def test_a_stale_forecast_is_found(cells, expected):
    assert left_stale(cells) == expected


@pytest.mark.parametrize("number", lesson_numbers())
def test_no_cell_between_training_and_scoring_holds_the_forecast(number):
    assert left_stale(source for _, source in code_cells(number)) == []
