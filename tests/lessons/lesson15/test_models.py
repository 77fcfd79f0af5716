"""The models of lessons 06, 07 and 15, on a tiny budget: train on January 2011, choose on February."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import helpers
from forecasting_course.lessons.lesson15.hourly import Hourly, bike_example
from helpers.bikes import feature_table
from tools.lessons import run_cells

TASK = helpers.tasks.bikes(24, "2011-03")
BIKES = helpers.load_bikes().loc[:"2011-03"]
WHOLE = bike_example()
DATA = Hourly(
    *(part.loc[:"2011-03"] for part in (WHOLE.values, WHOLE.working_day, WHOLE.calendar, WHOLE.weather))
)
N = len(TASK.before("validation"))


@pytest.fixture(scope="module")
def study():
    return run_cells(15, EPOCHS=2, NETWORKS=1)


def assert_blind_after_the_first_test_origin(fit):
    """That origin lies in the validation month, so scrambling the test month alone would miss a leak."""
    origin, target = TASK.targets("test")[["origin", "date"]].iloc[0]
    counts = TASK.series
    first, second = fit(counts), fit(counts.where(counts.index <= origin, 3 * counts))
    assert first[:target].equals(second[:target])
    assert first[target:].iloc[1] != second[target:].iloc[1]


def test_the_tuned_network_is_blind_to_counts_after_the_origin(study):
    assert_blind_after_the_first_test_origin(
        lambda y: study.tuned_forecast(replace(DATA, values=y), 24, N, 0)
    )


def test_a_network_that_starts_afresh_equals_a_new_one(study):
    second = study.several_networks(DATA, 24, N, 0, count=2)[1]
    new = study.several_networks(DATA, 24, N, 1, count=1)[0]
    assert np.allclose(second, new, atol=0.01)


def test_the_trees_are_blind_to_counts_after_the_origin():
    trees = run_cells(6, TREES=10)

    def fit(counts):
        history = replace(TASK, series=counts).before("validation")
        return trees.fit_and_forecast(trees.booster(0), *feature_table(BIKES.assign(cnt=counts), 24), history)

    assert_blind_after_the_first_test_origin(fit)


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


def test_the_trees_beat_the_baseline_in_a_month_that_they_have_seen_only_once():
    trees, task, bikes = run_cells(6, TREES=100), helpers.tasks.bikes(24, "2012-04"), helpers.load_bikes()
    ours = trees.fit_and_forecast(trees.booster(0), *feature_table(bikes, 24), task.before("validation"))
    usual = trees.baselines(bikes, 24)["Usual for the hour"]
    ours, usual = (task.score(task.with_forecast(values, "test")) for values in (ours, usual))
    assert ours < 0.8 * usual


def test_the_one_step_recipe_has_58_inputs_and_one_step():
    inputs = run_cells(7).one_step_inputs(helpers.load_bikes())
    assert inputs.shape[1:] == (1, 58)
    assert np.isfinite(inputs).all()
