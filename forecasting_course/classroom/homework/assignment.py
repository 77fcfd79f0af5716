"""Write the instructor's notebook for an assignment, with nbgrader's marks around its secret parts."""

import textwrap

import pandas as pd
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers import backtest, mae, models, season_length
from helpers.backtesting import Forecaster

# The labs that forecast one series, each as a task that suits any series.
TASKS = {
    1: "**Simple forecasts.** Combine averages, the last season and recent growth. Use no fitted model.",
    2: "**Backtesting.** Backtest several simple forecasts on `history` in a loop, and hand in the best.",
    3: "**ETS.** Choose a trend and a season for statsmodels' `ETSModel` by AICc, fit it and forecast.",
    4: "**ARIMA.** Identify an ARIMA model, fit it with statsmodels, check its residuals and forecast.",
    5: "**Prophet.** Fit Prophet with the seasons, and any holidays, that suit this series.",
    6: "**Trees.** Build a table of features that are known in time, and fit gradient-boosted trees to it.",
    7: "**LSTM.** Cut `history` into windows, scale them, and train an LSTM in Keras.",
    8: "**A causal network.** Train a stack of causal, dilated convolutions with a direct head.",
    9: "**Tuning.** Write a search space, run Keras Tuner on a validation period, and refit the winner.",
    12: "**Zero-shot.** Forecast with a pretrained model.",
    13: "**A combination.** Combine two or more models, with weights that you choose on `history` alone.",
    14: "**Your choice.** Use any method that you can defend with a backtest.",
}
MAX_VALUES = 50_000  # the history is written into the notebook, so that one file is all that a student needs
BASELINES: dict[str, Forecaster] = {"naive": models.naive, "seasonal naive": models.seasonal_naive}
ERROR_LINE = "MAE on the held-out values:"

INTRODUCTION = """\
# Homework: forecast the next {horizon} steps

`history` is a series of {length:,} values. Your instructor has kept the {horizon} values that follow it,
on the dates in `future`. Each task asks for a forecast of them, and is worth 3 points:

- 1 point for a forecast with one number for each date, which the cell below the task checks;
- 2 points if its MAE on the held-out values is lower than that of the {baseline} forecast.

You cannot see those values, so test your method on the end of `history` first. Work in JupyterLab or on
Colab, add cells as you like, and leave the checking cells as they are. Before you hand in the notebook,
restart it and run all of it. Save it under your own name (on Colab: File, Download, Download .ipynb)."""

DATA = """\
# @title The data: run this cell first.
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

values = \"\"\"
{values}
\"\"\"
dates = pd.date_range({start!r}, periods={periods}, freq={step})
history = pd.Series(np.array(values.split(), dtype=float), index=dates[:-{horizon}])
future = dates[-{horizon}:]
plt.plot(history);"""

ANSWER = """\
# Set {name} to a Series with `future` as its index.
### BEGIN SOLUTION
import helpers

{name} = helpers.auto_forecast(history, len(future))["forecast"]
### END SOLUTION"""

FORM = """\
assert np.shape({name}) == ({horizon},), "Give one number for each date in `future`."
assert np.isfinite(np.asarray({name}, dtype=float)).all(), "The forecast holds NaN or infinity."
if isinstance(getattr({name}, "index", None), pd.DatetimeIndex):
    assert {name}.index[0] == pd.Timestamp({first!r}), "The forecast should start on {first}."
    assert {name}.index[-1] == pd.Timestamp({last!r}), "The forecast should end on {last}."
print("The forecast has the right form.")"""

SCORE = """\
# When the homework is marked, this cell scores {name} on the held-out values.
### BEGIN HIDDEN TESTS
import numpy as np
import pandas as pd

{form}
held_out = np.array({held_out!r}.split(), dtype=float)
error = np.nanmean(np.abs(held_out - np.asarray({name}, dtype=float)))
print({line!r}, error)
assert error < {to_beat!r}, "The {baseline} forecast is as good or better."
### END HIDDEN TESTS"""


def check_request(series: pd.Series, horizon: int, labs: list[int]) -> None:
    """Refuse labs, or a series, that no assignment can be made of."""
    if unknown := sorted(set(labs) - set(TASKS)):
        raise ValueError(f"Lab {unknown[0]} is not a forecast of one series. Choose from {list(TASKS)}.")
    if not 3 * horizon <= len(series) <= MAX_VALUES:
        raise ValueError(
            f"The series has {len(series):,} values. It needs three horizons ({3 * horizon:,}), and may have "
            f"{MAX_VALUES:,} at most. Change the horizon, or save another part of the series."
        )


def source_notebook(
    series: pd.Series, horizon: int, labs: list[int], baseline: str, baseline_error: float
) -> NotebookNode:
    """The assignment with its solutions and hidden tests. The last `horizon` values are held out."""
    history, held_out = series.iloc[:-horizon], series.iloc[-horizon:]
    step = series.index.freq
    facts = {
        "horizon": horizon,
        "baseline": baseline,
        "first": str(held_out.index[0]),
        "last": str(held_out.index[-1]),
    }
    data = DATA.format(
        values=textwrap.fill(_spelled(history), 110, break_on_hyphens=False),
        start=str(series.index[0]),
        periods=len(series),
        step=f"pd.DateOffset(**{step.kwds})" if type(step) is pd.DateOffset else repr(step.freqstr),
        **facts,
    )
    cells = [new_markdown_cell(INTRODUCTION.format(length=len(history), **facts)), _cell(data, "data")]
    cells[-1].metadata.update(jupyter={"source_hidden": True}, cellView="form")
    for lab in dict.fromkeys(labs):
        name = f"forecast_{lab:02d}"
        form = FORM.format(name=name, **facts)
        hidden = {"held_out": _spelled(held_out), "line": ERROR_LINE, "to_beat": baseline_error * (1 - 1e-9)}
        cells += [
            new_markdown_cell(f"## The lab of lesson {lab:02d}\n\n{TASKS[lab]}"),
            _cell(ANSWER.format(name=name), f"{lab:02d}-answer", solution=True),
            _cell(form, f"{lab:02d}-form", points=1),
            _cell(SCORE.format(name=name, form=form, **hidden, **facts), f"{lab:02d}-score", points=2),
        ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def best_baseline(series: pd.Series, horizon: int) -> tuple[str, float]:
    """The baseline that did better before the last `horizon` values, and its MAE on those values."""

    def error(name: str, values: pd.Series, folds: int) -> float:
        results = backtest(BASELINES[name], values, horizon, folds)
        return mae(results["actual"], results["forecast"])

    history = series.iloc[:-horizon]
    folds = min((len(history) - season_length(history)) // horizon, 6)
    best = min(BASELINES, key=lambda name: error(name, history, folds)) if folds > 0 else "naive"
    return best, error(best, series, 1)


def _spelled(series: pd.Series) -> str:
    return " ".join(repr(value).removesuffix(".0") for value in series.tolist())


def _cell(source: str, name: str, solution: bool = False, points: int = 0) -> NotebookNode:
    marks = {"grade_id": name, "grade": points > 0, "solution": solution, "locked": not solution}
    marks |= {"task": False, "schema_version": 3} | ({"points": points} if points else {})
    return new_code_cell(source, metadata={"nbgrader": marks})
