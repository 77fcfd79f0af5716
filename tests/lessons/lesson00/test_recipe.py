"""The recipes of lessons 00 and 01 are right on the files that people have, or stop with the cause."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from recipes import recipe_code

DAYS = pd.date_range("2023-01-02", periods=70)
MONTHS = pd.date_range("2019", periods=60, freq="MS")


@pytest.fixture(params=[0, 1], ids=["mean of four", "plus growth"])
def recipe(request, tmp_path):
    """Run a recipe on some rows, as if the learner had typed these settings over the lesson's."""
    settings, rest = recipe_code(request.param).split("# Read.")

    def run(dates, values=100.0, step="D", season=7, **changes):
        names = {"path": tmp_path / "mine.csv"}
        pd.DataFrame({"when": dates, "sold": values}).to_csv(names["path"], index=False)
        exec(settings, names)
        names |= {"date_column": "when", "value_column": "sold", "date_format": "%Y-%m-%d"}
        names |= {"step": step, "season": season, "period": season} | changes
        exec("#" + rest, names)
        plt.close("all")
        return names["forecast"]

    return run


def test_a_log_is_summed_or_averaged(recipe):
    log = {"dates": pd.date_range("2023-01-02 03:30", periods=280, freq="6h"), "date_format": "ISO8601"}
    assert set(recipe(**log)) == {400}
    assert set(recipe(**log, combine="mean")) == {100}


def test_absent_sundays_stop_it_and_the_remedy_works(recipe):
    open_days = DAYS[DAYS.day_of_week < 6]
    with pytest.raises(AssertionError, match="absent = 0"):
        recipe(open_days)
    forecast = recipe(open_days, 100.0 + np.arange(60), absent=0)
    assert list(forecast[forecast < 100].items()) == [(DAYS[-1], 0)]


def test_gaps_in_a_file_that_lists_the_newest_first_keep_the_week(recipe):
    dates = DAYS.delete([20, 66])[::-1]
    forecast = recipe(dates, 10.0 * dates.day_of_week)
    assert list(forecast) == [0, 10, 20, 30, 40, 50, 60]
    assert forecast.index[0] == DAYS[-1] + pd.Timedelta(days=1)


def test_dates_are_not_guessed(recipe):
    with pytest.raises(ValueError, match="match format"):
        recipe(DAYS.strftime("%d/%m/%Y"))
    assert recipe(DAYS.strftime("%d/%m/%Y"), date_format="%d/%m/%Y").index[0] == pd.Timestamp("2023-03-13")


def test_weeks_keep_their_weekday(recipe):
    saturdays = pd.date_range("2018-01-06", periods=260, freq="W-SAT")
    for step in ("D", "W"):
        with pytest.raises(AssertionError, match="`step`"):
            recipe(saturdays, step=step, season=52)
    assert set(recipe(saturdays, step="W-SAT", season=52).index.day_name()) == {"Saturday"}


def test_months_get_their_season_or_a_refusal(recipe):
    with pytest.raises(AssertionError, match="Too short"):
        recipe(MONTHS[:24], step="MS", season=12)
    assert list(recipe(MONTHS + pd.offsets.MonthEnd(), MONTHS.month, "MS", 12)) == list(range(1, 13))


def test_both_errors_are_printed(recipe, capsys):
    forecast = recipe(DAYS, np.arange(70.0))
    own, naive = (float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()[:2])
    assert naive == 7
    assert own == 70 - forecast.iloc[0]  # 17.5 behind a line for the mean, and 0 with the growth


def test_an_unfinished_last_month_stops_it(recipe):
    with pytest.raises(AssertionError, match="last step looks unfinished"):
        recipe(pd.date_range("2015-01-01", "2022-12-10"), step="MS", season=12)
