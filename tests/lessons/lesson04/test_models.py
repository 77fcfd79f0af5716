"""The ARIMA that lesson 04 writes by hand, and its benchmark, on settings that the lesson does not show."""

import argparse

import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.arima.model import ARIMA

from benchmarks import arima, classical
from helpers import fill_gaps, models, tasks
from tools.lessons import run_cells


@pytest.fixture(scope="module")
def by_hand():
    return run_cells(4)


@pytest.mark.parametrize("order", [(1, 0, 0), (2, 0, 1), (1, 1, 2), (2, 2, 1)])
def test_the_forecast_and_interval_equal_the_librarys(by_hand, order):
    p, d, q = order
    shocks = np.random.default_rng(0).normal(size=400)
    y = by_hand.lfilter([1, 0.4], [1, -0.6], shocks)
    y -= y.mean()
    for _ in range(d):
        y = y.cumsum()
    phi, theta, e = by_hand.fit_arma(np.diff(y, d), p, q)
    theirs = ARIMA(y, order=order, trend="n").filter([*phi, *theta, np.mean(e**2)]).get_forecast(10)
    ours = by_hand.fast_arima(pd.Series(y), 10, order)
    np.testing.assert_allclose(ours["forecast"], theirs.predicted_mean, atol=1e-3)
    np.testing.assert_allclose(np.c_[ours["lower"], ours["upper"]], theirs.conf_int(alpha=0.2), atol=1e-3)


def test_an_explosive_fit_is_reported(by_hand):
    with pytest.warns(UserWarning, match="unstable"):
        by_hand.fit_arma(1.05 ** np.arange(100), 1, 0)


def test_a_bad_or_failed_fit_does_not_win(by_hand):
    grid = pd.DataFrame({"p": [1, 2, 3], "d": 0, "q": 0, "MAE": [np.nan, 1, 2], "bad fits": [0, 1, 0]})
    assert by_hand.best_order(grid) == (3, 0, 0)


def test_the_grid_is_the_same_in_parallel():
    orders = [(1, 0, 0), (2, 1, 1)]
    one, two = (run_cells(4, JOBS=jobs).search(tasks.nfl_views(), orders, False) for jobs in (None, 2))
    pd.testing.assert_frame_equal(one, two)


@pytest.mark.parametrize("contender", ["course", "baseline"])
def test_a_short_file_is_tested_on_its_last_horizon(contender, tmp_path):
    views = pd.Series(1000 + np.random.default_rng(0).normal(0, 5, 150), pd.date_range("2020", periods=150))
    views.iloc[-10:] /= 2
    views.rename("page").rename_axis("date").to_csv(tmp_path / "views.csv")
    for split, error in (("validation", 0), ("test", 500)):
        options = argparse.Namespace(data=tmp_path / "views.csv", horizon=10, split=split)
        assert arima.contenders(options)[contender](0)["error"] == pytest.approx(error, abs=10)


def test_statsforecast_is_given_the_values_that_the_course_fits(monkeypatch):
    monkeypatch.setattr(classical, "run_statsforecast", lambda script, job: job)
    task = tasks.nfl_views()
    fold = classical.run_peer(task, "validation", yearly=True)["validation"][0]

    def zero_forecast(history, horizon):
        np.testing.assert_allclose(fill_gaps(history), fold["history"])
        return np.zeros(horizon)

    season = models.with_yearly_season(zero_forecast)(np.log1p(task.before("validation")), task.horizon)
    np.testing.assert_allclose(season, fold["season"])
