"""Lesson 14's recipe is right on the files that people have, or stops with the cause."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from recipes import recipe_code

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # a fit to pure noise need not converge

DAYS = pd.date_range("2023-01-02", periods=56)


@pytest.fixture
def forecast(tmp_path):
    def run(dates, **typed):
        """`typed` is what the learner writes after the `=` of each setting."""
        code = recipe_code(14)
        for name, text in ({"step": '"D"', "period": "7"} | typed).items():
            code = re.sub(rf"^{name} = .*", f"{name} = {text}", code, count=1, flags=re.MULTILINE)
        names = {"path": tmp_path / "mine.csv"}
        values = np.random.default_rng(0).normal(100, 1, len(dates))
        pd.DataFrame({"month": dates, "passengers": values}).to_csv(names["path"], index=False)
        exec(code, names)
        plt.close("all")
        return names["future"]["mean"]

    return run


@pytest.mark.parametrize(("typed", "level"), [({}, 700), ({"combine": '"mean"'}, 100)])
def test_a_log_is_added_up_unless_the_mean_is_asked_for(forecast, typed, level):
    np.testing.assert_allclose(forecast(DAYS.repeat(7), **typed), level, rtol=0.03)


def test_a_shop_that_closes_on_sundays(forecast):
    open_days = DAYS[DAYS.day_of_week < 6]
    with pytest.raises(AssertionError, match="absent = 0"):
        forecast(open_days)
    with pytest.raises(AssertionError, match="logs = False"):
        forecast(open_days, absent="0")
    np.testing.assert_allclose(forecast(open_days, absent="0", logs="False"), [0] + 6 * [100], atol=3)


def test_month_ends_and_a_gap_are_read(forecast):
    result = forecast(pd.date_range("2020", periods=48, freq="ME").delete(20), step='"MS"', period="12")
    assert result.index[0] == pd.Timestamp("2024-01-01")
    np.testing.assert_allclose(result, 100, rtol=0.03)


def test_an_unfinished_month_of_a_log_is_not_added_up(forecast):
    with pytest.raises(AssertionError, match="few rows"):
        forecast(pd.date_range("2020", "2023-06-12"), step='"MS"', period="12")
