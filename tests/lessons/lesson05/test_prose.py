"""What lesson 05 says about its results."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import helpers
from forecasting_course.checking.baselines import cheap_baselines

pytestmark = pytest.mark.lessons

TUNED, DEFAULTS = "Prophet, tuned, with events", "Prophet, defaults"


def best_baseline(series, horizon, folds):
    errors = {}
    for name, baseline in cheap_baselines(series).items():
        rows = helpers.backtest(baseline, series, horizon, folds)
        errors[name] = helpers.mae(rows["actual"], rows["forecast"])
    return min(errors, key=errors.get)


def test_the_ward_and_its_rule(lesson):
    recent = lesson.births.iloc[-70:] / 400
    usual = recent.groupby(recent.index.day_of_week).median()
    lesson.says("about 32 midwives", usual[:5].mean() == approx(32, abs=1))
    lesson.says("a Sunday about 19", usual[6] == approx(19, abs=0.7))
    best = best_baseline(lesson.train, 91, 20)
    lesson.says("the best of our cheap baselines", best == "last year times growth")
    short = (lesson.autumn - lesson.by_rule) / 400
    lesson.says("out by less than one midwife", short.iloc[:49].abs().mean() < 1)
    lesson.says(f"{short['2013-11-21']:.0f} midwives short")
    lesson.says(f"called in {-short['2013-11-28']:.0f} too many")
    lesson.says("put Christmas on the 24th", lesson.by_rule.idxmin() == pd.Timestamp("2013-12-24"))


def test_least_squares(lesson):
    m, k = lesson.toy_weights
    guesses = [np.sum((lesson.values - 3 - slope * lesson.times) ** 2) for slope in (1, 2)]
    lesson.says(f"with {guesses[1]} against {guesses[0]}")
    lesson.says(f"starts at {m:.1f} and climbs by {k:.1f}")


def test_the_curve_by_hand(lesson):
    too_high = (lesson.straight - lesson.level).dropna().iloc[-1]
    lesson.says("about 300 a day too high", round(too_high, -2) == 300)
    curves = lesson.by_rule, lesson.week_curve, lesson.by_hand, lesson.prediction["yhat"]
    rule, week, full, prophet = (helpers.mae(lesson.autumn, c.loc[lesson.autumn.index]) for c in curves)
    lesson.says("it already beats the rule", week < rule)
    lesson.says("peaks in September", lesson.leftover.groupby(lesson.train.index.month).mean().idxmax() == 9)
    lesson.says(f"down to {full:.0f}, from the rule's {rule:.0f}")
    weights = lesson.all_weights
    lesson.says(f"some {-round(weights['Sunday'], -2):,.0f} fewer births than a Monday")
    lesson.says("Christmas takes away even more", weights["Christmas Day"] < weights["Sunday"])
    lesson.says("hospitals hardly notice it", abs(weights["Columbus Day"]) < 500)
    finished = helpers.mae(lesson.autumn, lesson.finished.loc[lesson.autumn.index])
    lesson.says(f"The MAE is {finished:.0f}, under half of the rule's", finished < rule / 2)
    lesson.says("beats Facebook's by a little", finished < prophet < 1.2 * finished)
    worst = (lesson.autumn - lesson.by_hand).nsmallest(2).index.strftime("%d %b")
    lesson.says("the Friday after Thanksgiving, and Christmas Eve", set(worst) == {"29 Nov", "24 Dec"})


def test_prophets_defaults(lesson):
    model = lesson.model
    share = (model.history["ds"] <= model.changepoints.max()).mean()
    lesson.says(f"lays down {len(model.changepoints)} hinges")
    lesson.says(f"in the first {share:.0%} of the history only")
    calm, loose = (np.abs(fitted.params["delta"]) for fitted in (model, lesson.loose))
    lesson.says("most hinges go unused", (calm < 0.01).mean() > 0.5 and calm.sum() < loose.sum() / 2)
    lesson.says("35% below an average day", lesson.prediction["weekly"].min() == approx(-0.35, abs=0.01))
    lesson.says(f"one row among {len(model.history):,}")
    day = lesson.day
    lesson.says("rises at the end of December", day["yearly"] > 0)
    lesson.says(f"An average day needs {day['trend'] / 400:.0f} midwives")
    lesson.says("needs a sixth more", day["weekly"] + day["yearly"] == approx(1 / 6, abs=0.01))
    lesson.says("takes off three fifths", day["holidays"] == approx(-0.6, abs=0.02))
    lesson.says(f"That leaves {lesson.day['yhat'] / 400:.0f}")
    lesson.says("a year of ten pairs", model.seasonalities["yearly"]["fourier_order"] == 10)
    lesson.says("three Fourier pairs", lesson.plain.seasonalities["weekly"]["fourier_order"] == 3)


def test_the_first_bet(lesson):
    prophet, bare, rule = lesson.errors.mean()
    lesson.says("a quarter less error", prophet / rule == approx(0.75, abs=0.03))
    lesson.says("just over two standard errors", 2 < lesson.gain.mean() / lesson.gain.sem() < 2.5)
    lesson.says("It is no better than the rule", bare > rule)
    near, other = (row for _, row in lesson.by_kind.iterrows())
    lesson.says("gains about 40 births", other.iloc[2] - other.iloc[0] == approx(40, abs=8))
    lesson.says("gains about 700", near.iloc[2] - near.iloc[0] == approx(700, abs=50))
    lesson.says("a third of the rule's", near.iloc[0] / near.iloc[2] == approx(1 / 3, abs=0.04))
    lesson.says("does better than the Prophet that has none", near.iloc[2] < near.iloc[1])


def test_the_second_bet(lesson):
    lesson.says("the best cheap baseline here", best_baseline(lesson.rail, 28, 12) == "seasonal naive")
    prophet, naive = (column for _, column in lesson.by_origin.items())
    lesson.says("loses at all twelve origins", (prophet > naive).sum() == 12)
    lesson.says("about nine times the error", round(prophet.mean() / naive.mean()) == 9)
    lesson.says("nearly right in July", prophet["2020-07-01"] < 30)
    lesson.says("hopeless all winter", prophet["2020-11":"2021-03"].min() > 100)
    lesson.says("suddenly better in April", prophet["2021-04-07"] < 40)
    _, december, april = lesson.rail_models.values()
    fall = pd.Timestamp("2020-03-21")
    lesson.says("The hinges reach it at last", december.changepoints.max() < fall < april.changepoints.max())
    lesson.says("fewer than no passengers", lesson.predict_days(december, 28)["yhat"].max() < 0)


def test_the_rota(lesson):
    christmas, tuesday = lesson.midwives.loc["2014-12-25"], lesson.midwives.loc["2014-12-23"]
    lesson.says(f"Put {christmas['Prophet']} midwives on Christmas Day, and {tuesday['Prophet']} on the 23rd")
    lesson.says(f"need {christmas['needed']} and {tuesday['needed']}")
    wrong = lesson.midwives.sub(lesson.midwives["needed"], axis="index")
    rule = wrong["ward's rule"]
    lesson.says("nine short on the 23rd", rule["2014-12-23"] == -9)
    lesson.says("called in twelve", rule["2014-12-25"] == 12)
    lesson.says("one that a ward can cope with", wrong["Prophet"].abs().max() <= 4)


def test_the_recipe(lesson):
    last_year = helpers.mae(lesson.held_out, lesson.past.to_numpy()[-364:][:91])
    lesson.says(f"against last year, which scores {last_year:.0f}")


def test_the_football_calendar(lesson):
    factors = np.exp(lesson.largest)
    lesson.says("multiplies the views by about six", factors["super_bowl"] == approx(6, abs=0.5))
    lesson.says("an ordinary game by two or more", factors[["sunday", "monday"]].between(1.9, 3).all())


def test_tuning(lesson):
    lesson.says(f"The middle value, {lesson.best}, has the lowest mean")
    lesson.says("it wins five folds of six", (lesson.fold_errors.idxmin(axis=1) == lesson.best).sum() == 5)
    table = lesson.board.table(lesson.task)
    tuned, defaults = table.loc[TUNED], table.loc[DEFAULTS]
    lesson.says("ahead of the default one on validation", tuned["validation"] < 0.95 * defaults["validation"])
    lesson.says("within 2% of each other", tuned["test"] == approx(defaults["test"], rel=0.02))


def test_twenty_pages(lesson):
    table = lesson.board.table(lesson.web)[["validation", "test"]]
    names = ["Calendar regression", "Calendar regression + holidays"]
    calendars, baselines = table.loc[names], table.drop(names)
    lesson.says("help on both splits, though only a little", calendars.diff().iloc[1].between(-0.5, 0).all())
    lesson.says("beats the baselines on validation", calendars.max().iloc[0] < baselines.min().iloc[0])
    lesson.says("loses to both on test", calendars["test"].min() > baselines["test"].max())

    median, plain, festive = (column for _, column in lesson.by_page.items())
    holidays, others = ["Easter", "Thanksgiving"], ["Microsoft_Office", "George_Washington"]
    lesson.says("the calendar wins clearly", (median - plain)[holidays].min() > 5)
    lesson.says("gain about three points more", ((plain - festive)[holidays].round() == 3).all())
    lesson.says("slow to notice", (plain - median)[others].min() > 15)
