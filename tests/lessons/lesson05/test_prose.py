"""What lesson 05 says about its results."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import helpers
from forecasting_course.lessons.lesson05 import exercises as lesson05

pytestmark = pytest.mark.lessons

TUNED, DEFAULTS = "Prophet, tuned, with events", "Prophet, defaults"


def test_least_squares(lesson):
    m, k = lesson.line_weights
    guesses = [np.sum((lesson.values - 3 - slope * lesson.times) ** 2) for slope in (1, 2)]
    best = np.sum(lesson.line_misses**2)
    lesson.says(f"with {guesses[1]} against {guesses[0]}")
    lesson.says(f"starts at {m:.1f} and climbs by {k:.1f}")
    lesson.says(f"Its sum of squares, {best:.1f}, beats both", best < min(guesses))


def test_the_curve_by_hand(lesson):
    straight, bent = (lesson.train - lesson.trends[name] for name in ("straight line", "three changepoints"))
    ends = ["1959", "1999"]
    lesson.says("there are five columns", lesson.bent_columns.shape[1] == 5)
    lesson.says("too low at both ends", all(straight.loc[year].mean() > 2 for year in ends))
    lesson.says("stays in the middle of the wave", bent.groupby(bent.index.year).mean().abs().max() < 1.5)
    lesson.says("all eleven weights", len(lesson.curve_weights) == 11)
    ours, baseline = (helpers.mae(lesson.test, f) for f in (lesson.by_hand, lesson.last_year_again))
    lesson.says("less than half of the baseline's", ours < baseline / 2)
    lesson.says("Prophet does better still", helpers.mae(lesson.test, lesson.band["forecast"]) < 0.9 * ours)


def test_prophets_defaults_and_components(lesson):
    model, yearly = lesson.model, lesson.prediction["yearly"]
    share = (lesson.train.index <= model.changepoints.max()).mean()
    lesson.says(f"{len(model.changepoints)} changepoints over the first {share:.0%}")
    lesson.says("ten yearly pairs", model.seasonalities["yearly"]["fourier_order"] == 10)
    lesson.says("three weekly pairs", lesson.football.seasonalities["weekly"]["fourier_order"] == 3)
    lesson.says("about 3 ppm above the trend in May", (round(yearly.max()), yearly.idxmax().month) == (3, 5))
    lesson.says("about as far below it", yearly.min() == approx(-3, abs=0.7))
    lesson.says("in early autumn", yearly.idxmin().month in (9, 10))


def test_a_countrys_holidays(lesson):
    dates = pd.DatetimeIndex(lesson.next_days["ds"])
    festive, plain = lesson.with_holidays.set_axis(dates), lesson.without_holidays.set_axis(dates)
    actual = lesson.page.loc[dates]
    on_the_day = festive.idxmax() == actual.idxmax() == pd.Timestamp("2022-11-24")
    lesson.says("a spike on 24 November, where it belongs", on_the_day and festive.max() > 4 * plain.max())
    lesson.says("smears the peak over several weeks", (plain > plain.max() / 2).sum() > 14)
    either_side = ["2022-11-23", "2022-11-25"]
    lesson.says("either side are still too low", (festive[either_side] < 0.7 * actual[either_side]).all())


def test_the_football_calendar(lesson):
    factors = np.exp(lesson.largest)
    lesson.says("multiplies the views by about six", factors["super_bowl"] == approx(6, abs=0.5))
    lesson.says("an ordinary game by two or more", factors[["sunday", "monday"]].between(1.9, 3).all())


def test_tuning(lesson):
    lesson.says(f"Three settings on six folds make {lesson.errors.size} fits")
    lesson.says(f"The middle value, {lesson.best}, has the lowest mean")
    lesson.says("it wins five folds of six", (lesson.errors.idxmin(axis=1) == lesson.best).sum() == 5)


def test_the_test_folds(lesson):
    rows = lesson.tuned_rows.set_index("date")
    swing = np.log(rows["forecast"]).diff().abs()
    lesson.says("tall in autumn and small in summer", swing["2015-10"].mean() > 2 * swing["2015-06"].mean())
    width = np.log(rows["upper"] / rows["lower"]).groupby(rows["step"]).mean()
    lesson.says("about as wide on the first day", width.iloc[0] == approx(width.iloc[-1], rel=0.1))


def test_the_scoreboard(lesson):
    table, gain = lesson.board.table(lesson.task), lesson.gain
    tuned, defaults = table.loc[TUNED], table.loc[DEFAULTS]
    lesson.says("ahead of the default one on validation", tuned["validation"] < 0.95 * defaults["validation"])
    lesson.says("small beside an MAE of about 1,800", round(tuned["test"], -2) == 1800 and gain.mean() < 90)
    lesson.says("less than two standard errors", abs(gain.mean()) < 2 * gain.sem())
    earlier = table.groupby("lesson")["test"].min()[[3, 4]] / tuned["test"]
    lesson.says("are about as good on test", earlier.between(0.93, 1.08).all())
    lesson.says("about 90% of the test days", table.loc[[TUNED, DEFAULTS], "coverage"].between(87, 92).all())


def test_the_recipe_and_the_lab(lesson):
    forecast = np.expm1(lesson.output["yhat"])
    lesson.says("The file ends on 20 January 2016", forecast.index[0] == pd.Timestamp("2016-01-21"))
    lesson.says("stays high until early February", forecast[:"2016-02-07"].mean() > 2 * forecast[-40:].mean())
    history = lesson05.lab.history()
    lesson.says("to 2 April 2019", history.index[-1] == pd.Timestamp("2019-04-02"))
    lesson.says("closed on some of them", history["2018-03-30"] == 0 < history["2018-04-02"])


def test_the_penalty_and_the_intervals(lesson):
    calm, loose = (trend.diff().abs().sum() for trend in lesson.two_trends.values())
    unused = np.abs(lesson.football.params["delta"]) < 0.01
    lesson.says("Many changepoints go unused", unused.mean() > 1 / 3)
    lesson.says("the trend stays calm", calm < loose / 2)
    lesson.says("they add almost nothing", lesson.reach[-7:].mean() == approx(lesson.noise_only, rel=0.08))


def test_moving_holidays(lesson):
    forecast = lesson.easter_lines["with holidays"]
    peak = lesson.before_easter.index[-1] + pd.Timedelta(days=1 + forecast.argmax())
    lesson.says("builds up to Easter Sunday", peak == pd.Timestamp("2023-04-09"))
    lesson.says("its peak is too tall", forecast.max() > 1.5 * lesson.web.series.loc[peak, "Easter"])
    lesson.says("lies in the validation period", peak in set(lesson.web.targets("validation")["date"]))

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
