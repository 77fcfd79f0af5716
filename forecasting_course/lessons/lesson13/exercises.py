"""Exercises of lesson 13."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Wrong, close, expect, tried
from forecasting_course.lessons.lesson13 import solutions
from helpers import load_bakery, mae, models
from helpers.backtesting import Forecaster
from helpers.tasks import Task


def differences(seed: int = 3, length: int = 600) -> np.ndarray:
    """Loss differences with a true mean of zero, in which each shock lasts 20 days."""
    return np.convolve(np.random.default_rng(seed).normal(size=length + 19), np.ones(20), "valid")


def _t_statistic(statistic: Callable[..., Any]) -> None:
    # Judged by how it behaves, so that a block bootstrap or batch means pass too.
    spread = np.std([float(tried(statistic(differences(seed), 30))) for seed in range(60)])
    if not spread < 1.6:
        raise Wrong(f"Without any true difference it should vary by about 1, and it varies by {spread:.1f}.")
    if spread < 0.6 or not statistic(differences() + 10, 30) > 2:
        raise Wrong("It is now too cautious, and would miss a real difference. Divide V by n.")


t_statistic = Exercise(
    _t_statistic,
    clue="`d.std() / sqrt(n)` is the standard error of n independent values. Are these independent?",
    worked=solutions.t_statistic,
    why="These 600 days hold only about 30 independent pieces of evidence.",
)


def _averaging_gain(rmse: float) -> None:
    mistakes = {
        "That is the variance. Take its square root.": 90,
        "The factor (1 + ρ) / 2 applies to the variance, not to the RMSE.": 9,
        "That would be right for uncorrelated errors.": 50**0.5,
    }
    expect(rmse, 90**0.5, mistakes, tolerance=0.005, reveal=False)


averaging_gain = Exercise(
    _averaging_gain,
    clue="For an unbiased forecast, the squared RMSE is the variance of its errors.",
    worked=solutions.averaging_gain,
    why="A gain of only 5%. Uncorrelated errors would give 29%.",
)


def _inverse_mse(weights: Callable[..., Any]) -> None:
    errors = np.random.default_rng(0).normal([0, 2, 0], [1, 1, 3], (50, 3))
    mse, variance = (errors**2).mean(axis=0), errors.var(axis=0)
    inverse_variance = 1 / variance
    mistakes = {
        "Scale the weights so that they sum to 1.": 1 / mse,
        "That gives the most weight to the worst model.": mse / mse.sum(),
        "The variance ignores a model's bias. Use the MSE.": inverse_variance / inverse_variance.sum(),
    }
    expect(weights(errors.copy()), 1 / mse / (1 / mse).sum(), mistakes, given={"errors": errors})


inverse_mse = Exercise(
    _inverse_mse,
    clue="Square the errors, take the mean down each column, invert, and divide by the sum.",
    worked=solutions.inverse_mse,
    why="It ignores the correlations between models, which leaves it little to overfit.",
)


def _skill(skill: Callable[..., Any]) -> None:
    for error, baseline in ((30.0, 40.0), (12.0, 10.0)):
        wanted = 100 * (1 - error / baseline)
        mistakes = {
            "That is a share. Multiply it by 100.": wanted / 100,
            "That is the error that is left. Skill is the part that was removed.": 100 - wanted,
            "A model that beats the baseline has a positive skill, and a worse one a negative.": -wanted,
            "Divide by the baseline's error, not by the model's.": 100 * (baseline / error - 1),
        }
        expect(skill(error, baseline), wanted, mistakes, given={"error": error, "baseline_error": baseline})


skill = Exercise(
    _skill,
    clue="Divide the model's error by the baseline's, take that from 1, and multiply by 100.",
    worked=solutions.skill,
    why="An MAE of 30 against 40 is a skill of 25%, and 12 against 10 is a skill of -20%.",
)


def _is_tie(is_tie: Callable[..., Any]) -> None:
    first = pd.Series([20.0, 80, 35, 60, 25, 90])
    steady, erratic = first + pd.Series([3, 4, 3, 5, 4, 3]), first + pd.Series([9, -6, 8, -7, 10, -2])
    cases = [
        (first, steady, False, "The first model wins every fold by 3 to 5, which is no tie."),
        (steady, first, False, "The second model wins every fold by 3 to 5, which is no tie."),
        (first, erratic, True, "Each model wins three folds, and the mean gap is small. That is a tie."),
    ]
    for a, b, wanted, reason in cases:
        if bool(tried(is_tie(a.copy(), b.copy()))) != wanted:
            raise Wrong(f"With the errors {a.tolist()} and {b.tolist()}, you answer {not wanted}. {reason}")


tie = Exercise(
    _is_tie,
    clue="Whose standard error is it? Hard folds make both models' errors vary, but not their difference.",
    worked=solutions.tie,
    why="A model's own spread mostly measures how much the folds differ. Paired differences remove that.",
)


def lab_task() -> Task:
    """Another store's daily sales, a week ahead: 52 folds to choose on, then 52 to test on."""
    sales = load_bakery().query("store == 20").groupby("date")["sales"].sum()
    return Task("Store 20", sales, 7, mae, validation_folds=52, test_folds=52)


def _gains(forecaster: Forecaster, task: Task, split: str) -> pd.Series:
    rival = task.score_by(task.backtest(models.seasonal_naive, split))
    return rival - task.score_by(task.backtest(forecaster, split))


def _worked_solution(history: pd.Series, horizon: int) -> np.ndarray:
    return (models.seasonal_naive(history, horizon) + models.seasonal_naive(history, horizon, 364)) / 2


def _lab(answer: Any) -> str:
    if not isinstance(answer, tuple | list) or len(answer) != 3:
        raise Wrong("Pass three things in one list: [my_combination, my_gain, my_standard_error].")
    forecaster, gain, standard_error = answer
    task = lab_task()
    tried(forecaster(task.before("validation"), task.horizon))
    gains = _gains(forecaster, task, "validation")
    if not close(gain, gains.mean(), 0.01):
        turned = close(gain, -gains.mean(), 0.01)
        raise Wrong(
            "The sign is turned round. The gain is the seasonal naive forecast's error minus yours."
            if turned
            else "That is not your forecaster's mean gain over the seasonal naive forecast, on validation."
        )
    if not close(standard_error, gains.sem(), 0.01):
        raise Wrong("The gain is right. Its standard error is the `.sem()` of the 52 paired differences.")
    later, worked = _gains(forecaster, task, "test"), _gains(_worked_solution, task, "test")
    report = (
        f"Your gain is {gains.mean():.1f} items a day, with a standard error of {gains.sem():.1f}. In the "
        f"test year it is {later.mean():.1f}, with a standard error of {later.sem():.1f}; "
        f"the worked solution gains {worked.mean():.1f}."
    )
    if gains.mean() <= 2 * gains.sem() or later.mean() < worked.mean() / 2:
        raise Wrong(
            f"{report} To pass, gain more than two standard errors, and then {worked.mean() / 2:.1f} in the "
            "test year. Average members that are about equally good and use different information."
        )
    if later.mean() <= 2 * later.sem():
        report += " So yours is still ahead, but on the test year alone it is a tie."
    return report


lab = Exercise(
    _lab,
    clue="Average `models.seasonal_naive` with seasons of 7 and 364. `lab_task.score_by(rows)` gives "
    "the MAE in each fold of `rows = lab_task.backtest(forecaster)`.",
    worked=solutions.lab,
    why="You combined forecasts, and measured the gain before you relied on it.",
)
