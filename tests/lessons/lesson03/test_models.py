"""The models that lesson 03 writes by hand, and its benchmark, on data that the lesson does not show."""

import argparse

import numpy as np
import pandas as pd
import pytest

from benchmarks import smoothing
from helpers import tasks
from tools.lessons import run_cells

NOISE = np.random.default_rng(0).normal(8, 0.1, 400)
PARAMETERS = np.array([0.3, 0.05, 0.05])


@pytest.fixture(scope="module")
def code():
    return run_cells(3)


@pytest.fixture(scope="module")
def forecast(code):
    return lambda views: code.forecast_views(pd.Series(views), 14, PARAMETERS, yearly=False, capped=True)


def test_the_size_of_a_spike_does_not_move_the_robust_forecast(forecast):
    large, huge = (forecast(np.exp(np.r_[NOISE, 8 + jump])) for jump in (2, 10))
    np.testing.assert_allclose(large, huge)
    np.testing.assert_allclose(huge, np.exp(8), rtol=0.25)


@pytest.mark.parametrize("before", [np.exp(NOISE), np.zeros(400)], ids=["noisy", "constant"])
def test_a_lasting_change_gets_through_the_cap(forecast, before):
    np.testing.assert_allclose(np.median(forecast(np.r_[before, np.full(70, 500)])), 500, rtol=0.15)


@pytest.mark.parametrize("yearly", [False, True])
def test_the_reference_is_the_same_model(code, yearly):
    history = tasks.nfl_views().before("validation")
    ours = code.forecast_logs(*code.prepare(history, 60, yearly), PARAMETERS, capped=False)
    np.testing.assert_allclose(smoothing.library_model(code, history, 60, yearly)(PARAMETERS), ours)


def test_the_reference_finds_the_same_parameters(code):
    folds = tasks.nfl_views().folds(3)
    history = folds[-1][0]
    ours = code.forecast_views(history, 60, code.choose(folds, True, False), yearly=True, capped=False)
    np.testing.assert_allclose(smoothing.library_forecaster(code, folds, True)(history, 60), ours, rtol=0.005)


@pytest.mark.parametrize(("split", "error"), [("validation", 0), ("test", 500)])
def test_a_short_file_is_tested_on_its_last_horizon(split, error, tmp_path):
    views = pd.Series(1000 + np.random.default_rng(0).normal(0, 5, 150), pd.date_range("2020", periods=150))
    views.iloc[-10:] /= 2
    views.rename("page").rename_axis("date").to_csv(tmp_path / "views.csv")
    contenders = smoothing.contenders(
        argparse.Namespace(data=tmp_path / "views.csv", horizon=10, split=split)
    )
    for name in ("course", "course-capped", "baseline"):
        assert contenders[name](0)["error"] == pytest.approx(error, abs=10)
