"""Lesson 05's recipe is right on the files that people have, or stops with the cause."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from recipes import recipe_code

DAYS = pd.date_range("2023-01-02", periods=140)
MONTHLY = {"step": "MS", "season": 12, "horizon": 12}


def rows(dates, values=100.0):
    noise = np.random.default_rng(0).normal(0, 1, len(dates))
    return pd.DataFrame({"date": dates, "births": values + noise})


@pytest.fixture
def recipe(tmp_path):
    """Run the recipe on a table, as if the learner had typed these settings over the lesson's."""
    top, rest = recipe_code(5).split("# Read.")

    def run(table, **settings):
        names = {"path": tmp_path / "mine.csv"}
        table.to_csv(names["path"], index=False)
        exec(top, names)
        names |= {"horizon": 14} | settings
        exec("#" + rest, names)
        plt.close("all")
        return names["forecast"]["yhat"]

    return run


@pytest.mark.parametrize(("settings", "level"), [({}, 300), ({"combine": "mean"}, 100)])
def test_rows_of_one_date_are_summed_or_averaged(recipe, settings, level):
    assert recipe(rows(DAYS.repeat(3)), **settings).median() == pytest.approx(level, rel=0.03)


def test_a_log_is_added_up_by_day(recipe):
    log = rows(pd.date_range("2023-01-02 03:30", periods=4 * 140, freq="6h"))
    assert recipe(log, date_format="%Y-%m-%d %H:%M:%S").median() == pytest.approx(400, rel=0.03)


def test_absent_sundays_stop_it_and_the_remedy_works(recipe):
    open_days = rows(DAYS[DAYS.day_of_week < 6])
    with pytest.raises(AssertionError, match="absent = 0"):
        recipe(open_days)
    forecast = recipe(open_days, absent=0)
    np.testing.assert_allclose(forecast, np.where(forecast.index.day_of_week == 6, 0, 100), atol=5)


def test_a_few_gaps_are_not_zeros(recipe):
    table = rows(DAYS).drop([50, 120, 135])
    table.loc[130, "births"] = np.nan
    np.testing.assert_allclose(recipe(table.iloc[::-1]), 100, atol=3)


def test_dates_are_not_guessed(recipe):
    table = rows(DAYS.strftime("%d/%m/%Y"))
    with pytest.raises(ValueError, match="match format"):
        recipe(table)
    assert recipe(table, date_format="%d/%m/%Y").index[0] == DAYS[-1] + pd.Timedelta(days=1)


def test_weeks_keep_their_weekday(recipe):
    table = rows(pd.date_range("2020-01-04", periods=130, freq="W-SAT"))
    with pytest.raises(AssertionError, match="`step`"):
        recipe(table)
    with pytest.raises(AssertionError, match="`step`.*Saturday"):
        recipe(table, step="W", season=52)
    assert set(recipe(table, step="W-SAT", season=52).index.day_name()) == {"Saturday"}


def test_months_get_their_season_or_a_refusal(recipe):
    months = pd.date_range("2019", periods=48, freq="MS")
    table = rows(months, np.where(months.month == 12, 200.0, 100.0))
    with pytest.raises(AssertionError, match="Too short"):
        recipe(table.tail(24), **MONTHLY)
    np.testing.assert_allclose(recipe(table, **MONTHLY), table["births"].tail(12), rtol=0.15)


def test_an_unfinished_last_month_stops_it(recipe):
    with pytest.raises(AssertionError, match="unfinished"):
        recipe(rows(pd.date_range("2019-01-01", "2022-12-20")), **MONTHLY)


def test_it_prints_its_seasons_and_both_errors(recipe, capsys):
    recipe(pd.DataFrame({"date": DAYS, "births": 100.0 + np.arange(140)}))
    printed = capsys.readouterr().out
    assert "['weekly']" in printed and "MAE of Prophet" in printed
    assert "MAE of seasonal naive: 10.50" in printed  # 7 behind in the first week, and 14 in the second
