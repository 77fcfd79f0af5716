"""What lesson 02 says about its results."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import helpers

pytestmark = pytest.mark.lessons


def test_the_airline_baselines(lesson):
    history, actual = lesson.until_1959, lesson.year_1960
    first, last = history.iloc[[0, -1]]
    lesson.says(f"from {first:.0f} in its first month to {last:.0f} in its {len(history)}nd")
    lesson.says(f"That is {last - first:.0f} in 131 steps, or about {(last - first) / 131:.1f} a month")
    naive, drift, seasonal = (helpers.mae(actual, values) for values in lesson.for_1960.values())
    lesson.says(
        f"misses by {seasonal:.0f} thousand passengers a month, against {naive:.0f}", seasonal < drift
    )
    lesson.says("All three are too low", all(helpers.bias(actual, v) < -5 for v in lesson.for_1960.values()))


def test_the_airline_backtest(lesson):
    errors, gain = lesson.fold_errors, lesson.gain
    others = np.delete(errors, 2)
    lesson.says(f"The series has {len(lesson.passengers)} values")
    lesson.says(f"the first cut is at position {lesson.first_cut}")
    lesson.says(f"one row for each forecast, {len(lesson.seasonal_rows)} in all")
    lesson.says(f"only on 1958, when growth paused, we would have reported an MAE of {errors[2]:.0f}")
    lesson.says("The other four years all give 40 or more", others.min() >= 40)
    lesson.says("a miss of 40 to 50 thousand a month in most years", others.max() <= 50)
    lesson.says("positive in all five folds", (gain > 0).sum() == 5)
    lesson.says("more than four standard errors", 4 < gain.mean() / gain.sem() < 5)


def test_the_shape_of_the_views(lesson):
    views, by_month, by_day = lesson.views, lesson.by_month, lesson.by_day
    lesson.says("January draws about eight times the views of June", round(by_month[1] / by_month[6]) == 8)
    lesson.says("Monday beats Sunday", list(by_day.nlargest(2).index) == ["Mon", "Sun"])
    yearly, weekly = by_month.max() / by_month.min(), by_day.max() / by_day.min()
    lesson.says("about three times the views of Saturday", round(by_day["Mon"] / by_day["Sat"]) == 3)
    lesson.says("The yearly swing is much larger than the weekly one", yearly > 2 * weekly)
    lesson.says("The mean is nearly twice the median", 1.8 < views.mean() / views.median() < 2)
    lesson.says("The record came on 3 February 2014", views.idxmax() == pd.Timestamp("2014-02-03"))
    lesson.says("an origin fell on 24 December", list(lesson.christmas.isna()) == [False, True, True, False])
    steps = np.diff(np.log1p(lesson.counts))[[0, 1, 3]]
    lesson.says("Every doubling adds about 0.69", steps == approx(0.69, abs=0.005))


def test_the_metrics(lesson):
    squares = lesson.e**2
    lesson.says("The RMSE is more than twice the MAE", 2 < lesson.rmse / lesson.mae < 3)
    spike = squares.loc["2015-01-10":"2015-01-14"]
    lesson.says("mostly a report on the January spike", spike.sum() > 0.75 * squares.sum())
    lesson.says(f"an error of {round(lesson.mae, -2):,.0f} views")
    lesson.says("A MASE below 1 means that our errors were smaller", lesson.mase < 1)


def test_prophet_against_the_median(lesson):
    saved, first_fold = lesson.saved, lesson.median_rows.iloc[:60]
    too_high = (first_fold["forecast"] > 2 * first_fold["actual"]).sum()
    lesson.says("it is far too high for weeks", too_high > 35)
    lesson.says("close to the 80% that it promised", lesson.covered == approx(80, abs=3))
    lesson.says("It wins four folds of six", (saved > 0).sum() == 4)
    lesson.says("most of its gain comes from the first", saved.iloc[0] > 0.7 * saved.sum())
    lesson.says("The mean gain is less than two standard errors", 0 < saved.mean() < 2 * saved.sem())


def test_mape_rewards_a_low_forecast(lesson):
    actual, forecast = lesson.prophet_rows["actual"], lesson.prophet_rows["forecast"]
    mapes, maes, biases = (
        np.array([metric(actual, forecast), metric(actual, 0.7 * forecast)])
        for metric in (helpers.mape, helpers.mae, helpers.bias)
    )
    # Prophet's optimiser stops at a slightly different point in each of its versions.
    lesson.says("The MAPE falls from 47% to 28%", mapes == approx([47, 28], abs=1))
    lesson.says("the bias has doubled", biases[1] / biases[0] == approx(2, abs=0.15))
    lesson.says("little more than half of the views", -50 < biases[1] < -43)
    lesson.says("too high on most ordinary days", (forecast > actual).mean() > 0.6)
    ordinary = actual < actual.quantile(0.9)
    lesson.says("only because it missed the spikes", helpers.bias(actual[ordinary], forecast[ordinary]) > 0)
    lesson.says("but by less than a tenth", 0.9 < maes[1] / maes[0] < 1)


def test_the_scoreboard(lesson):
    table = lesson.board.table(lesson.task)
    ranks = table[["validation", "test"]].rank()
    lesson.says("Prophet leads on both validation and test", (ranks.loc["Prophet, defaults"] == 1).all())
    lesson.says("near the bottom on validation and second on test", list(ranks.loc["Naive"]) == [4, 2])
    scores = table[["validation", "test"]]
    lesson.says("Drift adds almost nothing", np.allclose(scores.loc["Drift"], scores.loc["Naive"], rtol=0.02))
    lesson.says("is last on test", table["test"].idxmax() == "Seasonal naive")
    lesson.says("Every model does worse on validation", (table["validation"] > table["test"]).all())


def test_going_deeper(lesson):
    half, double, high = (helpers.smape([100], [guess]) for guess in (50, 200, 150))
    lesson.says(f"The SMAPE charges {double:.0f} for either", half == approx(double))
    lesson.says(f"50 too low costs {half:.0f}, and 50 too high costs only {high:.0f}")
    lesson.says(f"about {100 * lesson.D:.0f} percentage points apart")
    _, (raw_gap, _), (log_gap, p) = lesson.tests.values()
    lesson.says(
        "shrinks the gap greatly, yet normality is still rejected", log_gap < raw_gap / 4 and p < 0.01
    )
    lesson.says("The right end bends upwards", (lesson.z[-50:] > lesson.normal[-50:] + 0.3).all())
    task, shuffled, rolling = lesson.task, lesson.shuffled, lesson.rolling
    lesson.says("looks much better when shuffled", task.score(shuffled) < 0.6 * task.score(rolling))
    gaps = task.score_by(rolling) - task.score_by(shuffled)
    lesson.says("The whole gap comes from the first fold", gaps.iloc[0] >= gaps.sum() > 0)
