import numpy as np
import pandas as pd
import pytest
from replies import assert_refused
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor

from forecasting_course.lessons.lesson06 import exercises as ex


def lab_forecast(model, lags, calendar=True):
    history, future = ex.lab.history(), ex.lab.future()
    table = pd.concat([history, future])
    X = pd.DataFrame({f"lag_{lag}": table["sales"].shift(lag) for lag in lags}, table.index)
    if calendar:
        X = X.assign(weekday=table.index.day_of_week, holiday=table["holiday"])
    return model.fit(X.loc[history.index], history["sales"]).predict(X.loc[future.index])


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.rows_are_not_hours, lambda y, k: y.shift(k), "by rows"),
        (ex.rows_are_not_hours, lambda y, k: y.asfreq("h").ffill().shift(k), "Leave them NaN"),
        (ex.rows_are_not_hours, lambda y, k: y.shift(-k, freq="h"), "later counts"),
        (ex.rows_are_not_hours, lambda y, k: y.shift(24, freq="h"), "Expected: "),
        (ex.known_in_time, ["a", "b", "c", "d"], "total"),
        (ex.known_in_time, ["a", "d"], "calendar"),
        (ex.known_in_time, ["c", "d"], "exactly 24 hours"),
        (ex.known_in_time, ["a", "c", "d", "e"], "still to come"),
        (ex.too_recent, lambda y: y.rolling(3).mean().shift(1), "leaks"),
        (ex.too_recent, lambda y: y.rolling(3).mean().shift(23, freq="h"), "leaks"),
        (ex.too_recent, lambda y: y.rolling(3).mean().shift(25), "exactly 24 hours"),
        (ex.too_recent, lambda y: y.shift(24), "Expected: "),
        (ex.beyond_the_last_leaf, 400, "A line"),
        (ex.beyond_the_last_leaf, 99, "Which leaf"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.rows_are_not_hours, lambda y, k: y.shift(k, freq="h")),
        (ex.rows_are_not_hours, lambda y, k: y.reindex(y.index - pd.Timedelta(hours=k)).to_numpy()),
        (ex.known_in_time, "DCA"),
        (ex.too_recent, lambda y: (y.shift(24) + y.shift(25) + y.shift(26)) / 3),
        (ex.too_recent, lambda y: y.rolling(3).mean().shift(24, freq="h")),
        (ex.too_recent, lambda y: y.shift(24).rolling("3h").mean()),
        (ex.beyond_the_last_leaf, np.array([198.0])),
    ],
)
def test_other_right_methods_pass(exercise, answer):
    assert exercise.check(answer).passed


@pytest.mark.parametrize(
    ("model", "lags"),
    [
        (HistGradientBoostingRegressor(), []),
        (RandomForestRegressor(20, min_samples_leaf=5, random_state=0), [28, 35]),
    ],
)
def test_other_trees_pass_the_lab(model, lags):
    reply = ex.lab.check(lab_forecast(model, lags))
    assert reply.passed, reply.text


def test_the_lab_refuses_a_lag_that_is_not_known_in_time():
    forecast = lab_forecast(HistGradientBoostingRegressor(max_iter=30), [1], calendar=False)
    assert_refused(ex.lab.check(forecast), "at least 28 days")
