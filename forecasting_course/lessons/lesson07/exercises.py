"""Exercises of lesson 07."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, close, expect, tried
from forecasting_course.lessons.lesson07 import solutions
from helpers.data import load_web_traffic


def _window_shape(shape: Any) -> None:
    if np.shape(shape) != (3,):
        raise Wrong("Give three numbers: the windows, the steps in each, and the features of each step.")
    mistakes = {
        "The first 10 rows have no full window before them, so they are never a target.": (100, 10, 3),
        "The very last window has no row after it to be its target.": (91, 10, 3),
        "The steps come before the features.": (90, 3, 10),
        "The window moves on by one row at a time, so the windows overlap.": (10, 10, 3),
    }
    expect(shape, (90, 10, 3), mistakes, reveal=False)


window_shape = Exercise(
    _window_shape,
    clue="In the drawing, 7 values and a window of 3 gave 4 rows.",
    worked=solutions.window_shape,
    why="Each of the last 90 rows is the target of the 10 rows before it, and each row has 3 numbers.",
)


def _undo_scaling(undo: Callable[..., Any]) -> None:
    z, mean, std = np.array([-1.0, 0.0, 0.5, 2.0]), 12.0, 6.0
    mistakes = {
        "That adds the mean before it multiplies. Undo the last step first.": ((z + mean) * std) ** 2,
        "That is the square root of the count. One step is left to undo.": z * std + mean,
        "That squares first. The square root was the first step, so it is undone last.": z**2 * std + mean,
    }
    given = {"z": z, "mean": mean, "std": std}
    expect(undo(z.copy(), mean, std), (z * std + mean) ** 2, mistakes, given=given)


undo_scaling = Exercise(
    _undo_scaling,
    clue="We took the root, subtracted the mean, and divided. Undo each, in the opposite order.",
    worked=solutions.undo_scaling,
    why="Steps are undone in reverse, like shoes and socks. Always check a forecast in its real units.",
)


def _swapped_gates(update: Callable[..., Any]) -> None:
    c, f, i, g = np.random.default_rng(0).uniform(size=(4, 3))
    mistakes = {
        "With the forget gate at 1 and the input gate at 0, this throws the old state away.": i * c + f * g,
        "That ties the two gates together, much as a GRU does. Use both.": f * c + (1 - f) * g,
        "The forget gate is the share that is kept, not the share that is lost.": (1 - f) * c + i * g,
    }
    expect(
        update(c.copy(), f.copy(), i.copy(), g.copy()),
        f * c + i * g,
        mistakes,
        given={"c": c, "f": f, "i": i, "g": g},
    )


swapped_gates = Exercise(
    _swapped_gates,
    clue="Set f = 1 and i = 0, which should mean: keep everything, add nothing.",
    worked=solutions.swapped_gates,
    why="The forget gate scales the old cell state, and the input gate scales the candidate.",
)


def _count_weights(count: Any) -> None:
    one_block = 200 * (58 + 200 + 1)
    mistakes = {
        "That is one block, as in a simple RNN. Count the gates and the candidate.": one_block,
        "That covers three gates. The candidate has weights too.": 3 * one_block,
        "Add the biases: one for each unit in each block.": 4 * 200 * (58 + 200),
        "Add U, which connects every unit to every unit.": 4 * 200 * (58 + 1),
        "That includes a Dense layer. Count the LSTM alone.": 4 * one_block + 201,
    }
    expect(count, 4 * one_block, mistakes, tolerance=0, reveal=False)


count_weights = Exercise(
    _count_weights,
    clue="Each of f, i, o and g has its own W (inputs × units), U (units × units) and b (units).",
    worked=solutions.count_weights,
    why="Of the 207,200 weights, 160,000 are in U, and serve only to read the previous step.",
)


def _clock_face(encode: Callable[[np.ndarray], Any]) -> None:
    points = np.asarray(tried(encode(np.arange(24))), dtype=float)
    if points.shape != (24, 2):
        raise Wrong(f"24 hours should give 24 rows of 2 columns, and they gave shape {points.shape}.")
    distance = np.linalg.norm(points[:, None] - points, axis=-1)
    neighbours = np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1)
    if close(neighbours[0], 0):
        raise Wrong("23:00 and 0:00 land on the same point. One turn of the circle takes 24 hours.")
    if not close(neighbours, np.full(24, neighbours[1]), 1e-4):
        raise Wrong("Each hour should be equally far from the next, also from 23:00 to 0:00.")
    if distance[0, 1:].min() < 0.99 * neighbours[0]:
        raise Wrong("Some other hour lies closer to midnight than 1:00 does. Go round once a day.")


clock_face = Exercise(
    _clock_face,
    clue="Turn the hour into an angle in radians, so that 24 hours make one full turn.",
    worked=solutions.clock_face,
    why="On a circle midnight is no edge. It takes two columns, since a sine alone confuses pairs of hours.",
)


def _lucky_seed(pick: Callable[[pd.DataFrame], Any]) -> None:
    errors = pd.DataFrame(30.0, pd.date_range("2012-11-01", "2012-12-31"), range(5))
    errors.loc["2012-11", 3] = 29
    errors.loc["2012-12", 1] = 0
    errors.loc["2012-12-01", 1] = -100  # so that a single day of overlap shows
    chosen = pick(errors.copy())
    if close(chosen, 1):
        raise Wrong("A seed that is good only in December wins, so the test month takes part in the choice.")
    if not close(chosen, 3):
        raise Wrong("Return the column with the lowest mean error in November.")


lucky_seed = Exercise(
    _lucky_seed,
    clue="Print the last date of `validation`.",
    worked=solutions.lucky_seed,
    why="The open slice ran on through December, so the winner's luck there was reported as skill.",
)


lab = Lab(
    lambda: load_web_traffic()["Standard_deviation"].iloc[-1000:],
    horizon=14,
    trains=True,
    clue="Follow the recipe, with 28 days in and 14 out. There are few windows, so use batches of 32.",
    worked=solutions.lab,
    slack=0.4,
    why="Your forecast follows the week. So do cheap baselines: compare the scores below.",
    advice="Plot your forecast. If it is flat, train for longer. If it is near zero, undo the scaling. If "
    "its weekends fall on the wrong days, predict from the last 28 days of `history`.",
)
