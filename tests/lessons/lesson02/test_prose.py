"""What lesson 02 says about its results."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import helpers
from forecasting_course.lessons.lesson02 import figures

pytestmark = pytest.mark.lessons


def test_the_shape_of_the_trains(lesson):
    recent = lesson.rail.iloc[-70:]
    weekday, sunday = (
        recent[on].median() for on in (recent.index.day_of_week < 5, recent.index.day_of_week == 6)
    )
    lesson.says("about 800 thousand boardings and needs 2,400 trains", weekday == approx(800, rel=0.03))
    lesson.says("a Sunday needs about 1,000", 3 * sunday == approx(1000, rel=0.1))
    lesson.says("behaves like a Sunday", recent["2017-09-04"] == approx(sunday, rel=0.1))
    peaks = [lesson.weekly[year].idxmax().month for year in ("2014", "2015", "2016")]
    lesson.says("a peak in the autumn", set(peaks) <= {9, 10, 11})


def test_the_rehearsal(lesson):
    week, median, year = (lesson.october - rule(lesson.seen, 28) for rule in lesson.three_rules.values())
    scores = [errors.abs().mean() for errors in (week, median, year)]
    lesson.says("So the score is {:.0f}, {:.0f} and {:.0f}".format(*scores))
    lesson.says(f"is {scores[0]:.0f} thousand boardings a day, or {3 * round(scores[0])} trains")
    lesson.says("The worst miss is the marathon", week.abs().idxmax() == pd.Timestamp("2017-10-08"))
    mondays = lesson.eight_weeks[:, 0]
    lesson.says(f"down to {mondays.mean():.0f}, lower than six of", (mondays > mondays.mean()).sum() == 6)
    lesson.says(f"the two middle values, is {np.median(mondays):.0f}")
    lesson.says("her weekdays are too low", (median[median.index.day_of_week < 5] > 0).mean() >= 0.85)
    lesson.says("He gets the marathon", abs(year["2017-10-08"]) < 20)


def test_five_folds(lesson):
    maes, five = lesson.by_hand, lesson.five
    lesson.says("October was this rule's best month of the five", np.argmin(maes) == 4)
    lesson.says("nearly four times as large", 3.6 < maes[1] / maes[4] < 4)
    short = 3 * (lesson.july - lesson.last_week(lesson.rail.loc[:"2017-07-09"], 28)).iloc[1::7]
    lesson.says("over 1,000 trains short every Tuesday", short.between(1000, 1200).all())
    lesson.says(f"wins one fold by {five.max():.1f}, loses another by {-five.min():.1f}")
    lesson.says(f"would have to be {2 * five.sem():.0f}. Five folds say: a tie", five.mean() < five.sem())


def test_the_first_bet(lesson):
    maes, gain = lesson.maes, lesson.pair["gain"]
    lesson.says("last year is the best and last week the worst", maes.mean().is_monotonic_decreasing)
    lesson.says("copying Christmas into January", maes["last week"].idxmax().strftime("%m-%d") > "12-24")
    lesson.says("plenty of months to pick from", (maes.idxmin(axis=1) != "last year").sum() > 20)
    lesson.says("The gain is three standard errors", round(gain.mean() / gain.sem()) == 3)
    lesson.says(f"wins only {(gain > 0).sum()} folds of 52")
    others = gain[~figures.in_winter(gain.index)]
    lesson.says("Outside the grey bands the two are about even", abs(others.mean()) < others.sem())
    lesson.says("Its own worst fold is the very first", gain.argmin() == maes["last year"].argmax() == 0)
    lesson.says("a holiday timetable on an ordinary Thursday", lesson.rail.diff(364)["2013-11-21"] > 500)
    lesson.says("even a whole year was too little", gain.tail(13).mean() < 2 * gain.tail(13).sem())


def test_the_bias(lesson):
    year, levels = lesson.biases["last year"], lesson.rail.rolling(364).mean()
    lesson.says("laid on all those trains for the Cubs", lesson.october_bias > 0)
    lesson.says("rose until early 2016", "2016-01" <= f"{levels.idxmax():%Y-%m}" <= "2016-04")
    lesson.says(
        f"too low on the way up, and now it is {year.iloc[-1]:.0f}% too high", year.iloc[:2].max() < 0
    )
    lesson.says("cancel to almost nothing", abs(year.mean()) < 0.5)
    lesson.says("The median runs too high in all four years", (lesson.biases["median of 8"] > 1).all())


def test_the_second_bet(lesson):
    maes, by_month = lesson.view_maes, lesson.by_month
    gain, means = maes["last year"] - maes["median of 8"], maes.mean()
    lesson.says("January draws eight times the views of June", round(by_month[1] / by_month[6]) == 8)
    lesson.says("it has the largest error of the three", means.idxmax() == "last year")
    lesson.says("most folds, but its gain is under two", gain.median() > 0 and gain.mean() < 2 * gain.sem())
    lesson.says(f"has about {round(lesson.copied['actual'].mean(), -2):,.0f} views")
    lesson.says(f"the best rule misses by {round(means.min(), -2):,.0f}")
    lesson.says(f"from {round(means.max(), -2):,.0f} to 5,100")
    ordinary = gain.drop(gain.abs().nlargest(5).index)
    lesson.says("why the standard error is so large", ordinary.sem() < gain.sem() / 2)


def test_mape_rewards_a_low_forecast(lesson):
    percent = lesson.three_days["percent"]
    lesson.says("nine times as much", percent[0] / percent[2] == approx(9))
    views, trains = (helpers.backtest(lesson.median_of_8, y, 28, 52) for y in (lesson.views, lesson.rail))

    def cut(metric, results):
        return [metric(results["actual"], share * results["forecast"]) for share in (1, 0.7)]

    honest, lowered = cut(helpers.bias, views)
    lesson.says(f"already {-honest:.0f}% too low")
    lesson.says("only half of the readers", lowered == approx(-50, abs=1))
    lesson.says("falls from {:.0f}% to {:.0f}%".format(*cut(helpers.mape, views)))
    lesson.says("so there it backfires", np.diff(cut(helpers.mape, trains)) > 10)
    low_spring, low_trains = (rows.query("actual < forecast / 2") for rows in (lesson.spring, trains))
    lesson.says("For weeks, the days are like the 20 in our table", len(low_spring) > 21)
    lesson.says("a few holidays a year", len(low_trains) < 4 * 10)


def test_the_decision(lesson):
    plan, november, rail = lesson.plan, lesson.november, lesson.all_rail
    lesson.says(f"{plan[24]:.0f} thousand boardings, so run {3 * plan[24]:.0f} trains on Thanksgiving")
    lesson.says("the busiest day in the whole file", rail.idxmax() == pd.Timestamp("2016-11-04"))
    lesson.says(f"the city needed {3 * november['2017-11-23']:.0f} trains")
    lesson.says(f"would have sent out {round(3 * lesson.last_week(lesson.rail, 28)[24], -2):,.0f}")
    excess = (plan - november).to_numpy().reshape(4, 7).mean(axis=1)
    lesson.says("most of all in the first week", excess.min() > 0 and excess.argmax() == 0)
    (week, median, year), gain = lesson.test.mean(), lesson.test["median of 8"] - lesson.test["last year"]
    lesson.says("the same order, and again by more than two", median < week and gain.mean() > 2 * gain.sem())
    lesson.says("nearly twice as wrong for two years", 1.75 < week / year < 2)


def test_the_recipe_and_the_advice(lesson):
    scores = lesson.scores
    gain = scores["last week"] - scores["median of 8"]
    lesson.says("Last week ties with the median", abs(gain.mean()) < 2 * gain.sem())
    lesson.says(f"it ran {-lesson.bias:.0%} too low", scores.mean().idxmax() == "last year")
    worst = {race.mean().idxmax() for race in (lesson.maes, lesson.view_maes, scores)}
    lesson.says("the only rule that never came last in a race", worst == {"last week", "last year"})


def test_going_deeper(lesson):
    squares = lesson.e**2
    lesson.says("The RMSE is about twice the MAE", round(lesson.rmse / lesson.e.abs().mean()) == 2)
    lesson.says("one spike in January", squares.loc["2015-01-10":"2015-01-14"].sum() > 0.75 * squares.sum())
    half, double = (helpers.smape([100], [guess]) for guess in (50, 200))
    lesson.says(f"{half:.0f}% for half the truth, and the same for double", half == approx(double))
    lesson.says("a better rule than last week", lesson.filling_mae < lesson.maes["last week"].mean())


def test_the_scoreboard(lesson):
    table, gains = lesson.board.table(lesson.task), lesson.board_maes["median"] - lesson.board_maes["Prophet"]
    ranks = table[["validation", "test"]].rank()
    lesson.says("Prophet leads on both", (ranks.loc["Prophet, defaults"] == 1).all())
    lesson.says("near the bottom on validation and second on test", list(ranks.loc["Naive"]) == [4, 2])
    lesson.says("Every model does worse on validation", (table["validation"] > table["test"]).all())
    lesson.says("It is a tie: six folds", len(gains) == 6 and gains.mean() < 2 * gains.sem())
