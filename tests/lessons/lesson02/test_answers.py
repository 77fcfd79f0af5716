"""Lesson 02's checks accept other right answers, and name the typical slips."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from replies import assert_refused

import helpers
from forecasting_course.lessons.lesson02 import exercises as ex
from helpers import models

week = models.seasonal_naive
year = partial(models.seasonal_naive, season=364)


def loop(notice=7, ahead=14, scored=slice(7, 14), step=7, score=helpers.mae, finish=list):
    """The lab's backtest, with whichever slip the arguments ask for."""

    def my_backtest(forecaster, series, weeks):
        scores = []
        for monday in range(len(series) - 7 * weeks, len(series), step):
            forecast = forecaster(series.iloc[: monday - notice], ahead)[scored]
            scores.append(score(series.iloc[monday + 7 - len(forecast) : monday + 7], forecast))
        return finish(scores)

    return my_backtest


def by_dates(forecaster, series, weeks):
    scores = {}
    for back in range(weeks):
        origin = series.index[-1] - pd.Timedelta(weeks=back + 2)
        actual = series.loc[origin + pd.Timedelta(days=8) :].head(7)
        scores[origin] = (actual - forecaster(series.loc[:origin], 14)[-7:]).abs().mean()
    return pd.Series(scores).sort_index()


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.compromise, lambda y, h: np.mean([week(y, h), year(y, h)], axis=0).tolist()),
        (ex.one_fold, lambda y, cut, h: (y.iloc[: cut + 1], y.iloc[cut + 1 : cut + 1 + h])),
        (ex.rescue, lambda y, h: year(y, h).clip(0, 10_000)),
        (ex.rescue, lambda y, h: np.minimum(year(y, h), year(y.iloc[:-364], h))),
        (ex.rescue, lambda y, h: (year(y, h) + models.seasonal_median(y, h)) / 2),
        (ex.rescue, lambda y, h: year(y.rolling(7, center=True, min_periods=1).median(), h)),
        (ex.lab, loop(finish=np.array)),
        (ex.lab, loop(ahead=28)),
        (ex.lab, by_dates),
    ],
)
def test_another_right_answer_passes(exercise, answer):
    reply = exercise.check(answer)
    assert reply.passed, reply.text


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.compromise, lambda y, h: (week(y, h) + week(y, h, 365)) / 2, "whole number of weeks"),
        (ex.compromise, lambda y, h: week(y, h) + year(y, h), "the sum"),
        (ex.compromise, lambda y, h: week(y, h) + year(y, h) / 2, "brackets"),
        (ex.compromise, lambda y, h: np.mean([week(y, h), year(y, h)]), "one number"),
        (ex.one_fold, lambda y, cut, h: (y.iloc[:cut], y.iloc[cut + 1 : cut + 1 + h]), "skipped"),
        (ex.one_fold, lambda y, cut, h: (y.iloc[: cut + 1], y.iloc[cut + 1 : cut + h]), "has 27 values"),
        (ex.one_fold, lambda y, cut, h: (y, y.iloc[cut : cut + h]), "both in the history"),
        (ex.rescue, models.seasonal_median, "time of year"),
        (ex.rescue, lambda y, h: week(y, h) + year(y, h), "To pass"),
        (ex.lab, loop(notice=0), "should end on that day"),
        (ex.lab, loop(notice=6), "should end on that day"),
        (ex.lab, loop(ahead=7, scored=slice(7)), "You ask for 7 days"),
        (ex.lab, loop(scored=slice(14)), "all 14 days"),
        (ex.lab, loop(scored=slice(7)), "first week's forecast"),
        (ex.lab, loop(step=14), "called 4 time(s)"),
        (ex.lab, loop(score=lambda y, f: (y - f[1:]).abs().mean()), "7 actual values"),
        (ex.lab, loop(score=lambda y, f: (y - f).mean()), "absolute values"),
        (ex.lab, loop(score=lambda y, f: (y - f).abs().sum()), "sums"),
        (ex.lab, loop(finish=np.mean), "one MAE for each"),
        (ex.lab, loop(finish=lambda scores: scores[::-1]), "oldest first"),
        (ex.lab, loop(finish=lambda scores: scores[-1:]), "only the last week"),
        (ex.lab, lambda f, y, weeks: loop()(week, y, weeks), "never called"),
        (ex.lab, lambda f, y, weeks: loop()(f, y, 8), "weeks=3"),
    ],
)
def test_a_slip_is_named(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


def test_the_advice_to_the_bakery():
    sales, answer = ex.bakery_sales(), ex.bakery_advice.answer
    median, weekly, yearly = (by_dates(rule, sales, 52) for rule in (models.seasonal_median, week, year))
    gain = weekly - median
    assert f"{median.mean():.0f}, against {weekly.mean():.0f} for last week and {yearly.mean():.0f}" in answer
    assert (
        f"{(gain > 0).sum()} weeks of 52, by {gain.mean():.0f} with a standard error of {gain.sem():.0f}"
        in answer
    )
    assert (
        f"about {helpers.bias(sales.iloc[-364:], sales.iloc[-728:-364].to_numpy()):.0f}% too high" in answer
    )
