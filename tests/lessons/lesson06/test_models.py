"""Lesson 06's own trees, on a small budget."""

from dataclasses import replace

from recipes import assert_blind_after_the_first_test_origin

import helpers
from helpers.bikes import feature_table
from tools.lessons import run_cells

TASK = helpers.tasks.bikes(24, "2011-03")
BIKES = helpers.load_bikes().loc[:"2011-03"]


def test_the_trees_are_blind_to_counts_after_the_origin():
    trees = run_cells(6, TREES=10)

    def fit(counts):
        history = replace(TASK, series=counts).before("validation")
        return trees.fit_and_forecast(trees.booster(0), *feature_table(BIKES.assign(cnt=counts), 24), history)

    assert_blind_after_the_first_test_origin(TASK, fit)


def test_the_trees_beat_the_baseline_in_a_month_that_they_have_seen_only_once():
    trees, task, bikes = run_cells(6, TREES=100), helpers.tasks.bikes(24, "2012-04"), helpers.load_bikes()
    ours = trees.fit_and_forecast(trees.booster(0), *feature_table(bikes, 24), task.before("validation"))
    usual = trees.baselines(bikes, 24)["Usual for the hour"]
    ours, usual = (task.score(task.with_forecast(values, "test")) for values in (ours, usual))
    assert ours < 0.8 * usual
