"""The recipes of the later lessons take the files that people have, and not only the course's own."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import helpers
from tools.lessons import code_cells


def run_recipe(number, path):
    names = {"path": path}
    exec(next(code for tags, code in code_cells(number) if "recipe" in tags).replace("plt.show()", ""), names)
    plt.close("all")
    return names


@pytest.mark.parametrize(("number", "result"), [(10, "upper"), (14, "future"), (18, "forecasts")])
def test_month_ends_a_repeated_row_and_a_blank_start_change_nothing(number, result, tmp_path):
    rows = pd.read_csv(
        helpers.data_path("air_passengers.csv"), parse_dates=["month"], dtype={"passengers": float}
    )
    rows.iloc[1:].to_csv(tmp_path / "tidy.csv", index=False)
    rows["month"] += pd.offsets.MonthEnd()
    rows.loc[0, "passengers"] = np.nan
    pd.concat([rows, rows.tail(1)]).to_csv(tmp_path / "untidy.csv", index=False)

    tidy, untidy = (run_recipe(number, tmp_path / file)[result] for file in ("tidy.csv", "untidy.csv"))
    assert list(untidy.index) == list(tidy.index)
    np.testing.assert_allclose(untidy, tidy)


@pytest.mark.parametrize("days", [190, 800])
def test_the_guided_recipe_beats_the_median_on_a_table_with_gaps(days, tmp_path):
    sales = helpers.load_bakery().pivot_table("sales", "date", "store", "sum").tail(days + 64)
    history, actual = sales.iloc[:-64], sales.iloc[-64:]
    with_gaps = history.mask(np.random.default_rng(0).random(history.shape) < 0.05).drop(history.index[-9])
    with_gaps.iloc[::-1].to_csv(tmp_path / "sales.csv")

    forecast = run_recipe(16, tmp_path / "sales.csv")["forecast"]
    assert list(forecast.index) == list(actual.index) and forecast.notna().all(axis=None)
    median = helpers.models.median(history.asfreq("D"), 64)
    assert helpers.mae(actual.to_numpy(), forecast.to_numpy()) < 0.8 * helpers.mae(actual.to_numpy(), median)


@pytest.mark.parametrize(("number", "result"), [(6, "tomorrow"), (7, "prediction"), (15, "next_day")])
def test_an_hour_that_the_clocks_repeat_does_not_stop_an_hourly_recipe(number, result, tmp_path):
    rows = pd.read_csv(helpers.data_path("bike_sharing_hourly.csv")).tail(1000)
    pd.concat([rows, rows.iloc[[500]]]).to_csv(tmp_path / "hours.csv", index=False)
    forecast = run_recipe(number, tmp_path / "hours.csv")[result]
    assert len(forecast) == 24 and np.isfinite(forecast).all()
