import numpy as np
import pandas as pd
import pytest
from replies import assert_refused
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from forecasting_course.lessons.lesson06 import exercises as ex

CALENDAR = ["hour", "weekday", "holiday"]


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.known_in_time, ["a", "b", "c", "d"], "total"),
        (ex.known_in_time, ["a", "d"], "calendar"),
        (ex.known_in_time, ["c", "d"], "exactly 24 hours"),
        (ex.known_in_time, ["a", "c", "d", "e"], "still to come"),
        (ex.too_recent, lambda y: y.rolling(3).mean().shift(1), "tomorrow's value is NaN"),
        (ex.too_recent, lambda y: y.rolling(3).mean().shift(23, freq="h"), "leaks"),
        (ex.too_recent, lambda y: y.rolling(3).mean().shift(25), "exactly 24 hours"),
        (ex.too_recent, lambda y: y.shift(24), "Expected: "),
        (ex.wet_hours, lambda rain: rain.rolling(3).mean(), "share"),
        (ex.wet_hours, lambda rain: rain.rolling(3).sum().shift(1), "this hour too"),
        (ex.wet_hours, lambda rain: rain.rolling(3).sum().shift(24), "known ahead"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.known_in_time, "DCA"),
        (ex.too_recent, lambda y: (y.shift(24) + y.shift(25) + y.shift(26)) / 3),
        (ex.too_recent, lambda y: y.rolling(3).mean().shift(24, freq="h")),
        (ex.too_recent, lambda y: y.shift(24).rolling("3h").mean()),
        (ex.wet_hours, lambda rain: rain + rain.shift(1) + rain.shift(2)),
        (ex.wet_hours, lambda rain: rain.rolling(3, min_periods=1).sum()),
    ],
)
def test_other_right_methods_pass(exercise, answer):
    assert exercise.check(answer).passed


def shop_trees(yardstick, remove=np.divide, restore=np.multiply):
    def forecaster(history, horizon):
        y = history.reindex(pd.date_range(history.index[0], periods=len(history) + horizon, freq="MS"))
        table = pd.DataFrame({"year": y.index.year, "month": y.index.month}, y.index)
        target = remove(y, yardstick(y)).dropna()
        model = HistGradientBoostingRegressor(min_samples_leaf=5).fit(table.loc[target.index], target)
        return restore(model.predict(table.tail(horizon)), yardstick(y).tail(horizon))

    return forecaster


@pytest.mark.parametrize(
    "forecaster",
    [
        shop_trees(lambda y: y.rolling(12).mean().shift(12)),
        shop_trees(lambda y: y.shift(12), np.subtract, np.add),
    ],
)
def test_other_cures_rescue_the_trees(forecaster):
    reply = ex.rescue.check(forecaster)
    assert reply.passed, reply.text


def demand_model(model, columns):
    def forecaster(history, horizon, covariates):
        hours, demand = covariates.index, history.reindex(covariates.index)
        lags = {f"lag {lag}": demand.shift(lag) for lag in (1, 24, 168)}
        table = covariates.assign(hour=hours.hour, weekday=hours.day_of_week, **lags)[columns]
        return model.fit(table.iloc[168:-horizon], history.iloc[168:]).predict(table.tail(horizon))

    return forecaster


@pytest.mark.parametrize(
    ("model", "columns", "passes"),
    [
        (HistGradientBoostingRegressor(max_iter=40), [*CALENDAR, "temperature"], True),
        (DecisionTreeRegressor(min_samples_leaf=5), [*CALENDAR, "temperature", "lag 24"], True),
        (HistGradientBoostingRegressor(max_iter=20), [*CALENDAR, "lag 24", "lag 168"], False),
        (HistGradientBoostingRegressor(max_iter=20), [*CALENDAR, "temperature", "lag 1"], False),
        (LinearRegression(), [*CALENDAR, "temperature", "lag 24", "lag 168"], False),
    ],
)
def test_the_lab_needs_trees_the_temperature_and_lags_known_in_time(model, columns, passes):
    reply = ex.lab.check(demand_model(model, columns))
    assert reply.passed == passes, reply.text
    assert "719" in reply.text and (passes or "To pass, reach 48" in reply.text)
