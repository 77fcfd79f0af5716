"""Lesson 02's recipe is right on the files that people have, or stops with the cause."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from recipes import recipe_code

import helpers

DAYS = pd.date_range("2022-01-03", periods=420)
MONTHLY = {"step": "MS", "horizon": 12, "folds": 2, "rules": {"seasonal naive": (12, 1)}}


def rows(dates, values=100.0):
    noise = np.random.default_rng(0).normal(0, 1, len(dates))
    return pd.DataFrame({"date": dates, "rail": values + noise})


@pytest.fixture
def recipe(tmp_path):
    """Run the recipe on a table, as if the learner had typed these settings over the lesson's."""
    top, rest = recipe_code(2).split("# Read.")
    read, rest = rest.split("horizon, folds =")
    race, rest = rest.split("def forecast_after")

    def run(table, result="future", **settings):
        names = {"path": tmp_path / "mine.csv"}
        table.to_csv(names["path"], index=False)
        exec(top + "horizon, folds =" + race, names)
        names |= {"horizon": 14, "folds": 4} | settings
        exec("#" + read + "def forecast_after" + rest, names)
        plt.close("all")
        return names[result]

    return run


@pytest.mark.parametrize(("settings", "level"), [({}, 300), ({"combine": "mean"}, 100)])
def test_rows_of_one_date_are_summed_or_averaged(recipe, settings, level):
    np.testing.assert_allclose(recipe(rows(DAYS.repeat(3)), **settings), level, rtol=0.03)


def test_a_log_is_added_up_by_day(recipe):
    log = rows(pd.date_range("2022-01-03 03:30", periods=4 * 420, freq="6h"))
    np.testing.assert_allclose(recipe(log, date_format="%Y-%m-%d %H:%M:%S"), 400, rtol=0.03)


def test_absent_sundays_stop_it_and_the_remedy_works(recipe):
    open_days = rows(DAYS[DAYS.day_of_week < 6])
    with pytest.raises(AssertionError, match="absent = 0"):
        recipe(open_days, folds=3)
    future = recipe(open_days, absent=0, folds=3)
    np.testing.assert_allclose(future, np.where(future.index.day_of_week == 6, 0, 100), atol=4)


def test_a_gap_keeps_its_weekday(recipe):
    table = rows(DAYS, np.where(DAYS.day_of_week == 0, 300.0, 100.0)).drop([50, 413, 415])
    future = recipe(table.iloc[::-1], rules={"seasonal naive": (7, 1)})
    np.testing.assert_allclose(future, np.where(future.index.day_of_week == 0, 300, 100), atol=4)


def test_dates_are_not_guessed(recipe):
    table = rows(DAYS.strftime("%d/%m/%Y"))
    with pytest.raises(ValueError, match="match format"):
        recipe(table)
    assert recipe(table, date_format="%d/%m/%Y").index[0] == DAYS[-1] + pd.Timedelta(days=1)


def test_weeks_keep_their_weekday(recipe):
    table, rules = rows(pd.date_range("2020-01-04", periods=130, freq="W-SAT")), {"seasonal naive": (52, 1)}
    with pytest.raises(AssertionError, match="`step`"):
        recipe(table)
    with pytest.raises(AssertionError, match="`step`.*Saturday"):
        recipe(table, step="W", rules=rules)
    assert set(recipe(table, step="W-SAT", rules=rules).index.day_name()) == {"Saturday"}


def test_months_get_their_season_or_a_refusal(recipe):
    months = pd.date_range("2019", periods=48, freq="MS")
    table = rows(months, np.where(months.month == 12, 200.0, 100.0))
    with pytest.raises(AssertionError, match="Too short"):
        recipe(table.tail(24), **MONTHLY)
    np.testing.assert_allclose(recipe(table, **MONTHLY), table["rail"].tail(12))


def test_an_unfinished_last_month_stops_it(recipe):
    days = rows(pd.date_range("2019", "2022-12-31"))
    with pytest.raises(AssertionError, match="unfinished"):
        recipe(days.iloc[:-12], **MONTHLY)
    assert recipe(days, **MONTHLY).iloc[0] == pytest.approx(3100, rel=0.01)


def test_its_scores_are_those_of_the_backtest(recipe, capsys):
    table = rows(DAYS, 100.0 + np.arange(len(DAYS)))
    results = helpers.backtest(helpers.models.seasonal_median, table.set_index("date")["rail"], 14, 4)
    misses = (results["actual"] - results["forecast"]).abs()
    np.testing.assert_allclose(
        recipe(table, "scores")["median of 8"], misses.groupby(results["origin"]).mean()
    )
    bias = helpers.bias(results["actual"], results["forecast"])
    assert f"median of 8: MAE {misses.mean():.2f}, bias {bias:+.1f}%" in capsys.readouterr().out
