"""Case study 18: the M3 competition."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

import helpers
from forecasting_course.checking import Exercise, Wrong, expect, tried
from forecasting_course.lessons.lesson18 import solutions
from forecasting_course.lessons.lesson18.competition import Case, Method, load_cases


def _future_season(continue_season: Callable[..., Any]) -> None:
    pattern = np.array([0.1, 0.3, -0.1, -0.3])
    for n, horizon in ((6, 4), (8, 3), (11, 6)):
        steps = np.arange(horizon)
        mistakes = {
            "That starts at the first quarter again, wherever the history ended.": pattern[steps % 4],
            "That starts one step late. The history fills positions 0 to n - 1.": pattern[
                (n + 1 + steps) % 4
            ],
        }
        given = {"pattern": pattern, "n": n, "horizon": horizon}
        expect(continue_season(pattern.copy(), n, horizon), pattern[(n + steps) % 4], mistakes, given=given)


future_season = Exercise(
    _future_season,
    clue="Repeat the pattern over the history and the horizon together, and keep the end.",
    worked=solutions.future_season,
    why="The slip does no harm if the history is a whole number of years, so one test can easily miss it.",
)


def _mean_of_two(errors: Any) -> None:
    mistakes = {"That averages the two errors. Average the forecasts first, and then take the error.": [8, 7]}
    expect(errors, [2, 7], mistakes, reveal=False)


mean_of_two = Exercise(
    _mean_of_two,
    clue="The mean of 90 and 106 is 98. How far is that from 100?",
    worked=solutions.mean_of_two,
    why="On opposite sides the errors partly cancel. On the same side the mean has their average error. So "
    "its absolute error is never worse than the average of theirs.",
)


@cache
def _lab_cases() -> list[Case]:
    return load_cases(split="validation")[::5]


def _smape(method: Method) -> float:
    forecasts = []
    for case in _lab_cases():
        logs = np.asarray(tried(method(np.log(case.y), case.horizon, case.season)), dtype=float)
        place = f"For the {case.kind} series {case.name}"
        if logs.shape != (case.horizon,):
            raise Wrong(f"{place} your forecast has shape {logs.shape}. Return {case.horizon} values.")
        if not np.isfinite(logs).all():
            raise Wrong(f"{place}, with {len(case.y)} values, your forecast holds NaN or infinity.")
        if logs.max() > 100:
            raise Wrong(f"{place} your forecast is too large to be a log. `x` holds logs: return logs too.")
        forecasts.append(np.exp(logs))
    return helpers.smape(np.concatenate([case.actual for case in _lab_cases()]), np.concatenate(forecasts))


@cache
def _rivals() -> tuple[float, float]:
    return _smape(lambda x, horizon, season: np.resize(x[-season:], horizon)), _smape(solutions.lab())


def _entry(method: Method) -> str:
    error = _smape(method)
    baseline, solution = _rivals()
    needed = (baseline + solution) / 2
    report = (
        f"Validation SMAPE on {len(_lab_cases())} series: yours {error:.2f}, seasonal naive {baseline:.2f}, "
        f"the worked solution {solution:.2f}."
    )
    if error > needed:
        raise Wrong(
            f"{report} To pass, reach {needed:.2f}.\nGive your method a season, a level that averages the "
            "last few values, and a cautious trend. Then try the mean of two methods."
        )
    return report


lab = Exercise(
    _entry,
    clue="Build it from three parts: a season, a recent level, and a part of the slope from `np.polyfit`.",
    worked=solutions.lab,
    why="Your method is well ahead of seasonal naive.",
)
