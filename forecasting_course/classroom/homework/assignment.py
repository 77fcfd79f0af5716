"""Write an assignment's two notebooks: the students', and the instructor's."""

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
    3: "**Holt-Winters.** Fit statsmodels' `ETSModel`. Choose its logs and damping by a backtest.",
    4: "**ARIMA.** Choose an order from the ACF and PACF, fit it, check its residuals and forecast.",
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
CHECK_PASSED = "The forecast has the right form."

INTRODUCTION = """\
# Homework: forecast the next {horizon} steps

`history` is a series of {length:,} values. Your instructor has kept the {horizon} values that follow it,
on the dates in `future`. Each task asks for a forecast of them, and is worth 3 points:

- 1 point for a forecast with one number for each date, which the cell below the task checks;
- 2 points if its MAE on the held-out values is lower than that of the {baseline} forecast.

You cannot see those values, so test your method on the end of `history` first. Work in JupyterLab or on
Colab, and add or change cells as you like. Your notebook is run from top to bottom in an empty folder, and
the forecasts that it holds at the end are marked. So restart it and run all of it before you hand it in.
Save it under your own name (on Colab: File, Download, Download .ipynb)."""

DATA = """\
# @title The data: run this cell first.
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

values = \"\"\"
{values}
\"\"\"
dates = {dates}
history = pd.Series(np.array(values.split(), dtype=float), index=dates[:-{horizon}])
future = dates[-{horizon}:]
plt.plot(history);"""

STARTER = """\
# Set {name} to a Series with `future` as its index.
# YOUR CODE HERE
raise NotImplementedError()"""

# With these marks, an instructor who runs nbgrader on the solved notebook releases no secret.
ANSWER_MARKS = {"grade": False, "solution": True, "locked": False, "task": False, "schema_version": 3}
SOLUTION = """\
# Set {name} to a Series with `future` as its index.
### BEGIN SOLUTION
import helpers

{name} = helpers.auto_forecast(history, len(future))["forecast"].fillna(history.median())
held_out = np.array({held_out!r}.split(), dtype=float)
print("MAE on the held-out values:", helpers.mae(held_out, {name}.to_numpy()))
### END SOLUTION"""

# The dates are spelled out, since a student's code may give `future` another meaning, as Prophet's does.
CHECK = """\
_table = pd.DataFrame({name})
assert _table.shape == ({horizon}, 1), "Give one number for each date in `future`."
assert np.isfinite(_table.to_numpy(dtype=float)).all(), "The forecast holds NaN or infinity."
_dates = {dates}[-{horizon}:]
assert _table.index.dtype == int or list(_table.index) == list(_dates), "Give it `future` as its index."
print("{passed}")"""


def check_request(series: pd.Series, horizon: int, labs: list[int]) -> None:
    """Refuse labs, or a series, that no assignment can be made of."""
    if unknown := sorted(set(labs) - set(TASKS)):
        raise ValueError(f"Lab {unknown[0]} is not a forecast of one series. Choose from {list(TASKS)}.")
    if not 3 * horizon <= len(series) <= MAX_VALUES:
        raise ValueError(
            f"The series has {len(series):,} values. It needs three horizons ({3 * horizon:,}), and may have "
            f"{MAX_VALUES:,} at most. Change the horizon, or save another part of the series."
        )


def notebook(series: pd.Series, horizon: int, labs: list[int], baseline: str, solved: bool) -> NotebookNode:
    """The assignment. Only the `solved` one has the last `horizon` values, and a solution."""
    history, held_out = series.iloc[:-horizon], series.iloc[-horizon:]
    offset = series.index.freq
    step = f"pd.DateOffset(**{offset.kwds})" if type(offset) is pd.DateOffset else repr(offset.freqstr)
    dates = f"pd.date_range('{series.index[0]}', periods={len(series)}, freq={step})"
    values = textwrap.fill(spelled(history), 110, break_on_hyphens=False)
    cells = [
        new_markdown_cell(INTRODUCTION.format(length=len(history), horizon=horizon, baseline=baseline)),
        new_code_cell(DATA.format(values=values, dates=dates, horizon=horizon)),
    ]
    cells[-1].metadata.update(jupyter={"source_hidden": True}, cellView="form")
    for lab in labs:
        name = variable(lab)
        answer = (SOLUTION if solved else STARTER).format(name=name, held_out=spelled(held_out))
        cells += [
            new_markdown_cell(f"## The lab of lesson {lab:02d}\n\n{TASKS[lab]}"),
            new_code_cell(answer, metadata={"nbgrader": ANSWER_MARKS | {"grade_id": f"{lab:02d}-answer"}}),
            new_code_cell(CHECK.format(name=name, dates=dates, horizon=horizon, passed=CHECK_PASSED)),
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


def variable(lab: int) -> str:
    return f"forecast_{lab:02d}"


def spelled(series: pd.Series) -> str:
    return " ".join(repr(value).removesuffix(".0") for value in series.tolist())
