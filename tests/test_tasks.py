import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from lesson_runs import TASKS

import helpers
from helpers import models, tasks


def test_the_data_are_regular_with_nan_in_their_gaps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    views, bikes, pages = helpers.load_nfl_views(), helpers.load_bikes(), helpers.load_web_traffic()
    assert (views.index.freqstr, views.count(), views.isna().sum()) == ("D", 2905, 59)
    assert (bikes.index.freqstr, bikes["cnt"].count(), bikes["cnt"].isna().sum()) == ("h", 17379, 165)
    assert bikes[["hr", "weekday", "workingday"]].notna().all(axis=None)
    assert pages.shape == (2869, 20)


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_training_validation_and_test_follow_one_another(task):
    validation, test = (task.targets(split)["date"] for split in tasks.SPLITS)
    assert task.before("validation").index[-1] < validation.min()
    assert validation.max() == task.before("test").index[-1] < test.min()
    assert test.max() == task.series.index[-1]
    pd.testing.assert_frame_equal(task.backtest(models.naive).drop(columns="forecast"), task.targets())


def test_the_bike_task_has_the_documented_months_and_baselines():
    hour, day = tasks.bikes(1), tasks.bikes(24)
    assert day.before().index[-1] == pd.Timestamp("2012-10-31 23:00")
    assert day.targets("test")["actual"].count() == 742
    assert hour.score(hour.backtest(models.naive, "test")) == pytest.approx(58.6, abs=0.05)
    assert day.score(day.backtest(models.naive, "test")) == pytest.approx(60.2, abs=0.05)


def test_an_impossible_task_is_refused_at_once():
    with pytest.raises(ValueError, match="too short"):
        tasks.nfl_views(horizon=1000)
    with pytest.raises(ValueError, match="month"):
        tasks.bikes(month="2013-01")


def test_helpers_stays_thin():
    files = Path(tasks.__file__).parent.rglob("*.py")
    assert sum(len(path.read_text("utf-8").splitlines()) for path in files) <= 2600


def test_importing_helpers_loads_no_heavy_library_and_nothing_of_the_other_package():
    heavy = {"tensorflow", "keras", "prophet", "statsmodels", "sklearn", "matplotlib", "torch"}
    code = "import sys, helpers, helpers.panels, helpers.export; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {*heavy, "forecasting_course"} & set(loaded.stdout.split())
