import dataclasses
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from helpers import Scoreboard, mae, models, smape, tasks
from helpers.scoreboard import RESULTS


def test_fresh_rows_stand_beside_those_of_earlier_lessons_and_nothing_is_written():
    saved = {path: path.read_bytes() for path in RESULTS.iterdir()}
    task, board = tasks.nfl_views(), Scoreboard(lesson=3)
    board.run(task, "Mine", models.naive)
    board.run(task, "Mine", models.median)
    table = board.table(task)
    assert set(table["lesson"]) == {2, 3}
    assert table.loc["Mine", "test"] == pytest.approx(table.loc["Median of 28 days", "test"], rel=1e-5)
    assert table["validation"].is_monotonic_increasing
    assert {path: path.read_bytes() for path in RESULTS.iterdir()} == saved


def test_another_horizon_is_never_ranked_with_the_saved_rows():
    task, board = tasks.nfl_views(horizon=7), Scoreboard(lesson=5)
    board.run(task, "Mine", models.naive)
    table = board.table(task)
    assert set(table.index) == {"Mine", "Naive", "Drift", "Seasonal naive", "Median of 28 days"}
    assert table.loc["Naive", "test"] == table.loc["Mine", "test"]
    assert board.results(task, "Drift", "test")["step"].max() == 7
    assert "not comparable: Prophet, defaults" in repr(board.show(task))


@pytest.mark.parametrize("change", [{"series": 2 * tasks.nfl_views().series}, {"metric": smape}])
def test_tasks_that_share_only_a_name_have_separate_tables(change):
    task, board = tasks.nfl_views(), Scoreboard(lesson=3)
    namesake = dataclasses.replace(task, baselines={}, **change)
    board.run(task, "Mine", models.naive)
    board.run(namesake, "Other", models.naive)
    assert board.table(namesake).index.tolist() == ["Other"]
    assert {"Mine", "Naive"} <= set(board.table(tasks.nfl_views()).index)
    assert "Other" not in board.table(task).index


@pytest.mark.parametrize("dtype", ["int64", "float32", "Int64", "Float64"])
@pytest.mark.parametrize("dates", [pd.date_range, pd.period_range])
def test_any_kind_of_number_or_date_gets_a_row(dtype, dates):
    series = pd.Series(np.arange(60), dates("2020", periods=60), dtype=dtype)
    task, board = tasks.Task("Ramp", series, 2, mae), Scoreboard(lesson=1)
    board.run(task, "Naive", models.naive)
    assert board.table(task).loc["Naive", "test"] == 1.5


def test_a_small_score_keeps_its_digits_and_its_bias_is_shown():
    task, board = tasks.Task("Tiny", pd.Series(0.0002 * np.arange(30)), 1, mae), Scoreboard(lesson=1)
    board.run(task, "Naive", models.naive)
    assert "0.000200" in repr(board.show(task))
    assert "-3.8%" in repr(board.show(task))  # 1 too low, of a mean of 26.5


def test_forecasting_low_does_not_win_the_nfl_task():
    task, board = tasks.nfl_views(), Scoreboard(lesson=1)
    typical = task.targets("validation")["actual"].median()
    board.run(task, "Typical", lambda history, horizon: np.full(horizon, typical))
    board.run(task, "Lowered", lambda history, horizon: np.full(horizon, 0.7 * typical))
    table = board.table(task)
    assert table.index.tolist() == ["Typical", "Lowered"]
    assert table["MAPE"].idxmin() == "Lowered"


def interrupt(*_):
    raise KeyboardInterrupt


def test_an_interrupted_run_or_training_leaves_no_old_row():
    task, board = tasks.nfl_views(), Scoreboard(lesson=3)
    board.run(task, "Mine", models.naive)
    with pytest.raises(KeyboardInterrupt):
        board.run(task, "Mine", interrupt)
    assert "Mine" not in board.table(task).index

    board.run(task, "Mine", models.naive)
    with pytest.raises(KeyboardInterrupt), board.training("Mine"):
        interrupt()
    assert "Mine" not in board.table(task).index
    with pytest.raises(ValueError, match="did not finish"):
        board.add_forecast(task, "Mine", task.series.ffill().shift(60))


def test_a_row_is_timed_with_its_training(monkeypatch):
    clock = SimpleNamespace(perf_counter=iter([0, 30, 50, 52]).__next__)
    monkeypatch.setattr("helpers.scoreboard.board.time", clock)
    task, board = tasks.nfl_views(), Scoreboard(lesson=1)
    with board.training("Mine"):
        pass
    board.run(task, "Mine", models.naive, family="Network")
    assert board.table(task).loc["Mine", ["seconds", "family"]].tolist() == [32, "Network"]


def test_a_training_for_one_task_leaves_the_other_tasks_row_and_time(monkeypatch):
    clock = SimpleNamespace(perf_counter=iter([0, 30, 50, 52, 60, 65]).__next__)
    monkeypatch.setattr("helpers.scoreboard.board.time", clock)
    leads, board = [tasks.bikes(24), tasks.bikes(1)], Scoreboard(lesson=1)
    forecast = leads[0].series.ffill().shift(24)
    for task in leads:
        with board.training("Mine", task):
            pass
        board.add_forecast(task, "Mine", forecast)
    assert [board.table(task).loc["Mine", "seconds"] for task in leads] == [30, 2]

    with board.training("Mine"):
        pass
    board.add_forecast(leads[0], "Mine", forecast)
    assert board.table(leads[0]).loc["Mine", "seconds"] == 5


def test_a_learners_variable_in_capitals_retires_no_row(monkeypatch):
    notebook = SimpleNamespace(get_ipython=None, T=12)
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    task, board = tasks.nfl_views(), Scoreboard(lesson=3)
    board.run(task, "Mine", models.naive)
    notebook.T = 7
    assert "Mine" in board.table(task).index


def test_the_table_names_a_model_whose_training_has_no_row():
    task, other, board = tasks.bikes(24), tasks.bikes(1), Scoreboard(lesson=7)
    forecast = task.series.ffill().shift(24)
    board.add_forecast(task, "Mine", forecast)
    with pytest.raises(KeyboardInterrupt), board.training("Mine"):
        interrupt()
    assert "'Mine' is missing: its last training did not finish" in repr(board.show(task))
    with board.training("Mine"):
        pass
    assert "'Mine' is missing: its last training has not been scored" in repr(board.show(task))
    board.add_forecast(task, "Mine", forecast)
    assert "missing" not in repr(board.show(task)) + repr(board.show(other))


def test_a_task_is_not_taken_for_the_courses_by_its_name():
    task = tasks.Task(
        "NFL views, mine", pd.Series(np.arange(60.0)), 2, mae, baselines={"Naive": models.naive}
    )
    board = Scoreboard(lesson=5)
    board.run(task, "Mine", models.drift)
    assert "not comparable" not in repr(board.show(task))


def test_rows_from_other_origins_are_refused():
    task = tasks.nfl_views()
    results = task.backtest(models.naive)
    with pytest.raises(ValueError, match="test rows"):
        Scoreboard(lesson=2).add(task, "Mine", results, results, seconds=1)


def test_a_model_name_stays_text():
    task, board = tasks.nfl_views(), Scoreboard(lesson=2)
    board.run(task, "<b>Mine</b>", models.naive)
    assert "&lt;b&gt;Mine" in board.show(task)._repr_html_()


def test_a_panels_mase_is_the_mean_over_the_series_that_have_a_scale():
    t = np.arange(20.0)
    panel = pd.DataFrame({"ramp": t, "steep": 5 * t, "flat": 0 * t, "ended": np.where(t < 18, t, np.nan)})
    task, board = tasks.Task("Lines", panel, 2, mae, 1, 1, 1), Scoreboard(lesson=2)
    board.run(task, "Naive", models.naive)
    assert board.table(task).loc["Naive", "MASE"] == 1.5  # one step behind, then two
