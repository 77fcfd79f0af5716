import numpy as np
import pandas as pd
import pytest
from replies import assert_refused
from sklearn.base import clone
from sklearn.model_selection import TimeSeriesSplit, cross_val_predict
from statsmodels.tsa.ar_model import AutoReg

from forecasting_course.lessons.lesson10 import exercises as ex


def margin_from(train, calibrate, size=np.abs, level=0.8):
    def fit_margin(model, X, y):
        model.fit(X[train], y[train])
        return np.quantile(size(y[calibrate] - model.predict(X[calibrate])), level)

    return fit_margin


def in_any_order(model, X, y):
    return np.quantile(np.abs(y - cross_val_predict(model, X, y)), 0.8)


EARLY, LATE = slice(0, 700), slice(700, None)


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.growing_width, 64, "square root"),
        (ex.growing_width, 1, "forgotten"),
        (ex.training_errors, margin_from(slice(None), LATE), "memorised"),
        (ex.training_errors, margin_from(LATE, EARLY), "Split by time"),
        (ex.training_errors, margin_from(slice(0, None, 2), slice(1, None, 2)), "Split by time"),
        (ex.training_errors, margin_from(EARLY, LATE, size=np.asarray), "80%"),
        (ex.training_errors, margin_from(EARLY, LATE, level=0.9), "80%"),
        (ex.training_errors, in_any_order, "Split by time"),
        (ex.training_errors, lambda model, X, y: 1.28, "held-out rows"),
        (ex.known_errors, lambda e: e.abs().rolling(168).quantile(0.8), "unknown"),
        (ex.known_errors, lambda e: e.abs().rolling(168).quantile(0.8).shift(1), "unknown"),
        (ex.known_errors, lambda e: e.abs().rolling(168).quantile(0.8).shift(23), "unknown"),
        (ex.known_errors, lambda e: e.abs().rolling(168).quantile(0.8).shift(48), "Nothing leaks"),
        (ex.known_errors, lambda e: e.rolling(168).quantile(0.8).shift(24), "absolute"),
        (ex.known_errors, lambda e: e.abs().quantile(0.8), "each hour"),
        (ex.bikes_ready, 280, "the mean"),
        (ex.bikes_ready, 225, "the median"),
        (ex.bikes_ready, 180, "wrong way round"),
        (ex.bikes_ready, 312.5, "interpolated"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


def test_other_right_methods_pass():
    def conformal(model, X, y):
        scores = np.sort(np.abs(y[500:] - model.fit(X[:500], y[:500]).predict(X[500:])))
        return scores[int(np.ceil(0.8 * 501)) - 1]

    def rolling_origins(model, X, y):
        folds = TimeSeriesSplit().split(X)
        errors = [y[new] - clone(model).fit(X[old], y[old]).predict(X[new]) for old, new in folds]
        return np.quantile(np.abs(errors), 0.8)

    def in_a_loop(errors):
        sizes = errors.abs().to_numpy()
        return [np.nan] * 191 + [np.sort(sizes[t - 191 : t - 23])[134] for t in range(191, len(sizes))]

    demand = np.array([120, 150, 180, 200, 210, 240, 260, 330, 420, 690])
    cheapest = min(range(700), key=lambda n: np.maximum(9 * (demand - n), 3 * (n - demand)).sum())

    assert ex.growing_width.check(8).passed
    assert ex.training_errors.check(conformal).passed
    assert ex.training_errors.check(rolling_origins).passed
    assert ex.known_errors.check(in_a_loop).passed
    assert ex.known_errors.check(lambda e: e.abs().rolling("7D").quantile(0.8).shift(freq="24h")).passed
    assert ex.known_errors.check(lambda e: e.shift(24).abs().rolling(168).quantile(0.8).dropna()).passed
    assert ex.bikes_ready.check(cheapest).passed


def band(centre, margin):
    return {"lower": centre - margin, "upper": centre + margin}


def test_the_lab_accepts_other_methods():
    history = ex.lab.history()
    by_weekday = np.quantile(history.tail(364).to_numpy().reshape(-1, 7), [0.1, 0.9], axis=0)
    lower, upper = np.tile(by_weekday, 12)
    assert ex.lab.check({"lower": lower, "upper": upper}).passed

    fit = AutoReg(history, lags=7, seasonal=True, period=7).fit()
    ends = fit.get_prediction(len(history), len(history) + 83).conf_int(alpha=0.2)
    assert ex.lab.check(ends).passed


def test_the_lab_refuses_slips():
    history, held_out = ex.lab.history(), ex.lab._held_out
    solution = ex.lab._rivals["the worked solution"]
    centre = solution.mean(axis=1)
    noise = np.random.default_rng(0).normal(0, 6, 84)
    refused = [
        (band(centre, 10_000), "too wide"),
        (ex.lab._rivals["a flat band"], "too wide"),
        (band(centre, 5), "misses too often"),
        (band(history.tail(28).median(), solution["upper"] - centre), "follow the season"),
        (np.log1p(solution.clip(lower=0)), "expm1"),
        (solution.set_axis(history.index[-84:]), "It should cover"),
        (solution.iloc[:14], "It should cover"),
        (band(held_out, 30), "too close"),
        (band(held_out + noise + 20, 30), "too close"),
        (pd.DataFrame({"lower": 0.8 * held_out, "upper": 1.4 * held_out}), "too close"),
        (band(centre, -30), "swapped"),
        (band(centre, np.nan), "NaN"),
        (centre, "lower"),
    ]
    for answer, advice in refused:
        assert_refused(ex.lab.check(answer), advice)
