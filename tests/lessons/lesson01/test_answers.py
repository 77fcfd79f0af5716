import numpy as np
import pandas as pd
import pytest
from replies import assert_refused

import helpers
from forecasting_course.lessons.lesson01 import exercises as ex


def usual(past):
    return past.groupby(past.index.month).mean()


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.best_constant, {"mse": 4, "mae": 10}, "squared error"),
        (ex.best_constant, {"mse": 10, "mae": 10}, "four values"),
        (ex.best_constant, {"mse": 170, "mae": 7.2}, "the guess"),
        (ex.choose_window, 1, "shift(1)"),
        (ex.choose_window, 3, "test period"),
        (ex.choose_window, 30, "lower MAE"),
        (ex.centred_window, lambda y: y.rolling(5).mean(), "leaks"),
        (ex.centred_window, lambda y: y.rolling(5, center=True).mean().shift(1), "below the noise floor"),
        (ex.centred_window, lambda y: y.rolling(5, center=True).mean().shift(2), "leaks"),
        (ex.rescue, lambda past: past.iloc[-12:], "152"),
        (ex.rescue, usual, "its level"),
        (ex.centred_window, lambda y: y.shift(1), "not the mean"),
        (ex.centred_window, lambda y: np.convolve(y, np.full(5, 0.2), "valid")[:-1], "one value for each"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


def test_other_right_methods_pass():
    assert ex.centred_window.check(lambda y: sum(y.shift(k) for k in range(1, 6)).to_numpy() / 5).passed
    assert ex.rescue.check(lambda past: past.rolling(3, center=True, min_periods=1).mean().iloc[-12:]).passed
    assert ex.rescue.check(lambda past: usual(past) * past.iloc[-12:].mean() / past.mean()).passed


def last_year_plus_growth(history, months):
    return history.to_numpy()[-12:] + history.diff(12).iloc[-months:].mean()


@pytest.mark.parametrize("months", [1, 3, 12, 50, 400])
def test_the_lab_passes_any_sensible_window_of_growth(months):
    assert ex.lab.check(last_year_plus_growth(ex.lab.history(), months)).passed


def test_the_lab_passes_an_average_season_on_a_line():
    history = ex.lab.history()
    years = history.to_numpy().reshape(-1, 12)[-5:]
    rise = (years[-1].mean() - years[0].mean()) / 4
    assert ex.lab.check(pd.Series(years.mean(axis=0) + 3 * rise, ex.lab.future().index)).passed


def test_the_lab_refuses_a_forecast_without_season_or_growth():
    history = ex.lab.history()
    last_year = history.to_numpy()[-12:]
    for forecast in (last_year, np.full(12, last_year.mean()), last_year + history.diff().mean()):
        assert_refused(ex.lab.check(forecast), "both a season and a trend")


def test_the_labs_method_beats_naive_in_earlier_years_too():
    for year in range(1994, 2001):
        history, actual = ex.lab.history().loc[: str(year - 1)], ex.lab.history().loc[str(year)]
        naive = helpers.mae(actual, helpers.models.naive(history, 12))
        assert helpers.mae(actual, last_year_plus_growth(history, 12)) < 0.85 * naive
