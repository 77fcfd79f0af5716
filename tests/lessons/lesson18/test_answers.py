import numpy as np
import pytest
from replies import assert_refused

from forecasting_course.lessons.lesson18 import exercises as ex


def seasonal_naive(x, horizon, T):
    return np.resize(x[-T:], horizon)


def median_of_three(x, horizon, T):
    steps = np.arange(1, horizon + 1)
    slope = np.polyfit(np.arange(len(x)), x, 1)[0]
    level = np.full(horizon, x[-max(T, 2) :].mean())
    return (
        np.median([seasonal_naive(x, horizon, T), level, np.full(horizon, x[-1])], axis=0) + slope / 2 * steps
    )


def mean_season_and_recent_level(x, horizon, T):
    seasons = x[len(x) % T :].reshape(-1, T)
    pattern = (seasons - seasons.mean(axis=1, keepdims=True)).mean(axis=0)
    level = (seasons - pattern).ravel()[-3:].mean()
    return level + np.resize(pattern, horizon) + np.diff(x).mean() / 3 * np.arange(1, horizon + 1)


@pytest.mark.parametrize("method", [median_of_three, mean_season_and_recent_level])
def test_other_methods_pass_the_lab(method):
    reply = ex.lab.check(method)
    assert reply.passed, reply.text


@pytest.mark.parametrize(
    ("method", "advice"),
    [
        (seasonal_naive, "To pass"),
        (lambda x, horizon, T: np.full(horizon, x.mean()), "To pass"),
        (lambda x, horizon, T: np.exp(seasonal_naive(x, horizon, T)), "return logs"),
        (lambda x, horizon, T: np.full(18, x[-1]), "Return 6 values"),
        (lambda x, horizon, T: np.full(horizon, np.nan), "NaN"),
    ],
)
def test_the_lab_explains_slips(method, advice):
    assert_refused(ex.lab.check(method), advice)


def test_the_quick_exercises():
    assert ex.future_season.check(lambda pattern, n, horizon: pattern[np.arange(n, n + horizon) % 4]).passed
    late = ex.future_season.check(lambda pattern, n, horizon: np.resize(pattern, n + horizon + 1)[n + 1 :])
    assert_refused(late, "one step late")
    assert_refused(ex.mean_of_two.check([8, 7]), "forecasts first")
