"""Exercises of lesson 09: tuning networks with Keras Tuner."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, expect, tried
from forecasting_course.lessons.lesson09 import solutions


def _gap(windows_to_drop: Callable[[int, int], int]) -> None:
    for n_in, n_out in ((5, 20), (12, 3), (7, 1)):
        mistakes = {
            "That is safe, and one more than you need. Try n_out = 1: must any window go?": n_out,
            "That also keeps the inputs apart. Inputs may overlap: they are the past.": n_in + n_out - 1,
            "With no gap, neighbouring windows share all but one of their targets.": 0,
        }
        given = {"n_in": n_in, "n_out": n_out}
        expect(windows_to_drop(n_in, n_out), n_out - 1, mistakes, given=given, reveal=False)


gap = Exercise(
    _gap,
    clue="A window's targets are steps k to k + n_out - 1. How many of the next windows still hold one?",
    worked=solutions.gap,
    why="Windows n_out steps apart share no target, and n_out - 1 windows lie between them.",
)


def _unused_rate(build: Callable[[Any], Any]) -> None:
    import keras_tuner as kt

    space = kt.HyperParameters()
    tried(build(space))
    if "learning_rate" not in space:
        raise Wrong('Keep the choice called "learning_rate", or the tuner has nothing to search.')
    for rate in (0.01, 0.1):
        space.values["learning_rate"] = rate
        optimizer = getattr(build(space), "optimizer", None)
        if optimizer is None:
            raise Wrong("Return the model, after compiling it.")
        used = float(optimizer.learning_rate)
        if not np.isclose(used, rate):
            raise Wrong(f"The tuner chose a learning rate of {rate}, but the model trains with {used:.3g}.")


unused_rate = Exercise(
    _unused_rate,
    clue="`hp.Choice` returns a number. Where does that number go?",
    worked=solutions.unused_rate,
    why="The tuner only hands over a value. If it goes unused, the trials differ by luck alone.",
)


def _bill(epochs: float) -> None:
    mistakes = {
        "That starts each survivor again from epoch 0. They resume, so count only the new epochs.": 108,
        "That trains every candidate to the end, which is what halving avoids.": 729,
        "One round is missing: the last survivor goes on from epoch 9 to epoch 27.": 63,
    }
    expect(epochs, 81, mistakes, reveal=False)


bill = Exercise(
    _bill,
    clue="The rounds have 27, 9, 3 and 1 candidates, and end at epochs 1, 3, 9 and 27.",
    worked=solutions.bill,
    why="81 epochs try 27 candidates. Random search would try three for the same price.",
)


def _simulated_shop() -> pd.Series:
    """Daily sales with a weekly season, a four-weekly one, and noise."""
    dates = pd.date_range("2022-01-03", periods=1000, freq="D", name="date")
    week = np.array([70, 60, 70, 85, 120, 160, 135])[dates.day_of_week]
    pay_cycle = 25 * np.cos(2 * np.pi * np.arange(len(dates)) / 28)
    noise = np.random.default_rng(0).normal(0, 10, len(dates))
    return pd.Series(week + pay_cycle + noise, index=dates, name="sales").round()


lab = Lab(
    _simulated_shop,
    horizon=28,
    trains=True,
    clue="Follow the recipe with `series = history`, a window of 28, a horizon of 28, and your own `build`.",
    worked=solutions.lab,
    slack=0.6,
    why="A window of 28 days shows the network both the week and the four-week cycle. Seasonal naive "
    "knows only the week. Try it with `season=28` too: a baseline that knows the period is hard to beat.",
    advice="If the forecast is near zero, undo the scaling. If it misses the pattern, let the space reach a "
    "learning rate of 0.01, and remember to train the winner: `build` returns it with random weights.",
)


def _carbon(kilograms: float) -> None:
    wanted = 48 * 3 * 20 / 60 * 0.3 * 1.5 * 0.4
    mistakes = {
        "That is in grams, or you used watts where kilowatts belong.": wanted * 1000,
        "Each candidate is trained three times.": wanted / 3,
        "The overhead u is missing.": wanted / 1.5,
        "A kilowatt-hour needs the time in hours.": wanted * 60,
        "That is the energy in kWh. Now multiply by c.": wanted / 0.4,
    }
    expect(kilograms, wanted, mistakes, tolerance=0.01, reveal=False)


carbon = Exercise(
    _carbon,
    clue="Find the hours of all runs, then kilowatt-hours, then kilograms.",
    worked=solutions.carbon,
    why="48 hours of a GPU take 21.6 kWh with overheads, and emit 8.64 kg.",
)
