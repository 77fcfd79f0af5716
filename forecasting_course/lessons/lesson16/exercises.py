"""Case study 16: web traffic."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, expect
from forecasting_course.lessons.lesson16 import solutions
from helpers import load_bikes, smape


def _level_with_gaps(level: Callable[[np.ndarray], Any]) -> None:
    views = np.arange(60.0, 0, -1) ** 2
    views[[35, 40, 41, 42, 43, 50, 51]] = np.nan
    views[-5:] = 0
    logs = np.log1p(views)
    mistakes = {
        "One gap makes an ordinary median NaN. Leave the gaps out.": np.nan,
        "These gaps are not days with zero views. Leave them out.": np.median(np.nan_to_num(logs[-28:])),
        "A zero is an observed value. Keep it.": np.median(logs[-28:][logs[-28:] > 0]),
        "Take the last 28 days first, and then leave out the gaps.": np.median(logs[logs >= 0][-28:]),
        "Use only the last 28 days.": np.nanmedian(logs),
        "That is the mean, which a spike would move. Take the median.": np.nanmean(logs[-28:]),
        "That is in views. Take log(1 + y).": np.nanmedian(views[-28:]),
    }
    expect(level(views.copy()), np.nanmedian(logs[-28:]), mistakes, given={"views": views})


level_with_gaps = Exercise(
    _level_with_gaps,
    clue="NumPy has `log1p`, and a median that skips NaN.",
    worked=solutions.level_with_gaps,
    why="Zeros count and gaps do not. Filling the gaps with zeros would drag the level down.",
)


def _rentals_by_hour() -> pd.DataFrame:
    rentals = load_bikes().loc[:"2012-09-30"]
    table = rentals.assign(day=rentals.index.normalize()).pivot(index="day", columns="hr", values="cnt")
    return table.asfreq("D")


lab = Lab(
    _rentals_by_hour,
    28,
    trains=True,
    metric=smape,
    clue="`fit(history, 28, recent_guessers, rounds=1, seed=0)` gives a predictor. Make a forecaster of it "
    "with `panels.as_forecaster`, and call that with `history` and 28. The worked solution starts afresh.",
    worked=solutions.lab,
    slack=0.3,
    why="Each hour has a week of its own: 8 o'clock is busy on working days, and 1 at night at weekends.",
    advice="A flat forecast cannot pass. Give the network the weekday guesses, and check that you return "
    "rentals, not their logarithms.",
)
