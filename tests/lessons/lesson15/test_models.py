"""Case study 15's own networks, on a tiny budget: train on January 2011, choose on February."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from recipes import assert_blind_after_the_first_test_origin

import helpers
from forecasting_course.lessons.lesson15.hourly import Hourly, bike_example
from tools.lessons import run_cells

TASK = helpers.tasks.bikes(24, "2011-03")
WHOLE = bike_example()
DATA = Hourly(
    *(part.loc[:"2011-03"] for part in (WHOLE.values, WHOLE.working_day, WHOLE.calendar, WHOLE.weather))
)
N = len(TASK.before("validation"))


@pytest.fixture(scope="module")
def study():
    return run_cells(15, WINDOW=3, EPOCHS=2, NETWORKS=1)


def test_the_tuned_network_is_blind_to_counts_after_the_origin(study):
    assert_blind_after_the_first_test_origin(
        TASK, lambda y: study.tuned_forecast(replace(DATA, values=y), 24, N, 0)
    )


def test_a_network_that_starts_afresh_equals_a_new_one(study):
    second = study.several_networks(DATA, 24, N, 0, count=2)[1]
    new = study.several_networks(DATA, 24, N, 1, count=1)[0]
    assert np.allclose(second, new, atol=0.01)


@pytest.mark.parametrize("lead", [1, 24])
def test_no_weather_after_the_target_hour_moves_the_networks_inputs(study, lead):
    target, weather = pd.Timestamp("2011-03-10 08:00"), DATA.weather.copy()
    weather[weather.index > target] = 0.9
    before, after = (study.all_inputs(data, lead, N) for data in (DATA, replace(DATA, weather=weather)))
    assert before[:target].equals(after[:target])
    assert not before.equals(after)


def test_the_networks_inputs_do_not_depend_on_units(study):
    other = replace(DATA, values=DATA.values / 1e4, weather=40 * DATA.weather - 8)
    ours, theirs = (study.all_inputs(data, 24, N).to_numpy(float) for data in (DATA, other))
    assert np.allclose(ours, theirs, atol=1e-6)
    assert np.allclose(study.bike_weights(DATA, 24, N), study.bike_weights(other, 24, N), equal_nan=True)


def test_a_constant_series_with_long_gaps_and_no_covariates_is_forecast_as_that_constant(study):
    counts = (TASK.series * 0 + 50).mask(TASK.series.index.day > 12)
    data = replace(DATA.without_weather(), values=counts, calendar=DATA.calendar[[]])
    assert np.allclose(study.tuned_forecast(data, 24, N, 0), 50, atol=1)
