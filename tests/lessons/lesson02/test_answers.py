"""Lesson 02's checks accept other right answers, and name the typical slips."""

import numpy as np
import pandas as pd
import pytest
from replies import assert_refused

import helpers
from forecasting_course.lessons.lesson02 import exercises as ex
from helpers import fill_gaps, models


def loop(early=0, step=None, seen=0, late=0, score=helpers.mae, finish=list):
    """The lab's backtest, with whichever slip the arguments ask for."""

    def my_backtest(forecaster, series, horizon, folds):
        scores = []
        for cut in range(len(series) - folds * horizon - early, len(series) - early, step or horizon):
            forecast = forecaster(series.iloc[: cut + seen], horizon)
            scores.append(score(series.iloc[cut + late : cut + late + horizon], forecast))
        return finish(scores)

    return my_backtest


def by_dates(forecaster, series, horizon, folds):
    scores = {}
    for fold in range(1, folds + 1):
        origin = series.index[-1] - pd.Timedelta(days=fold * horizon)
        actual = series.loc[helpers.future_index(series.loc[:origin], horizon)]
        scores[origin] = (actual - forecaster(series.loc[:origin], horizon)).abs().mean()
    return pd.Series(scores).sort_index()


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.one_fold, lambda y, cut, h: (y.iloc[: cut + 1], y.iloc[cut + 1 : cut + 1 + h])),
        (ex.one_fold, lambda y, cut, h: (y.head(cut), y.iloc[cut:].head(h))),
        (ex.year_ago, lambda y, h: y.ffill().tolist()[-364:][:h]),
        (ex.year_ago, lambda y, h: fill_gaps(y).shift(364, "D").loc[y.index[-1] :].iloc[1 : h + 1]),
        (ex.year_ago, lambda y, h: models.seasonal_naive(y, h, 364)),
        (ex.lab, loop(finish=np.array)),
        (ex.lab, by_dates),
    ],
)
def test_another_right_answer_passes(exercise, answer):
    reply = exercise.check(answer)
    assert reply.passed, reply.text


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.one_fold, lambda y, cut, h: (y.iloc[:cut], y.iloc[cut + 1 : cut + 1 + h]), "skipped"),
        (ex.one_fold, lambda y, cut, h: (y.iloc[: cut + 1], y.iloc[cut + 1 : cut + h]), "has 11 values"),
        (ex.game_mape, 4000, "is possible"),
        (ex.year_ago, lambda y, h: models.seasonal_naive(y, h, 365), "weekdays"),
        (ex.year_ago, lambda y, h: y.to_numpy()[-364:][:h], "gap"),
        (ex.year_ago, lambda y, h: fill_gaps(y).shift(364).to_numpy()[-h:], "before tomorrow"),
        (ex.year_ago, lambda y, h: y.dropna().to_numpy()[-364:][:h], "drop no missing day"),
        (ex.year_ago, lambda y, h: y.fillna(0).to_numpy()[-364:][:h], "no views"),
        (ex.year_ago, lambda y, h: fill_gaps(y).to_numpy()[-364:-304], "`horizon` values"),
        (ex.lab, loop(seen=10_000), "saw the whole series"),
        (ex.lab, loop(seen=1), "stops just before its cut"),
        (ex.lab, loop(early=14), "your histories have"),
        (ex.lab, loop(step=28), "called 4 time(s)"),
        (ex.lab, loop(step=1), "actual values in every fold"),
        (ex.lab, loop(late=1), "starting at the cut"),
        (ex.lab, loop(score=lambda y, f: (y - f).mean()), "absolute values"),
        (ex.lab, loop(score=lambda y, f: (y - f).abs().sum()), "sums"),
        (ex.lab, loop(finish=np.mean), "one MAE for each"),
        (ex.lab, loop(finish=lambda scores: scores[::-1]), "oldest first"),
        (ex.lab, loop(finish=lambda scores: scores[-1:]), "only the last fold"),
        (ex.lab, lambda f, y, h, folds: loop()(models.seasonal_naive, y, h, folds), "never called"),
        (ex.lab, lambda f, y, h, folds: loop()(f, y, 14, 8), "horizon=10"),
    ],
)
def test_a_slip_is_named(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)
