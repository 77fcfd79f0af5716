import numpy as np
import pytest
from recipes import run_recipe

import helpers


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
