"""What lesson 03 says about its results."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import helpers
from forecasting_course.checking.baselines import cheap_baselines
from forecasting_course.lessons.lesson03 import exercises as lesson03
from helpers import models

pytestmark = pytest.mark.lessons

RULE, PLAIN, DAMPED = "budget rule", "Holt-Winters", "damped Holt-Winters"


def test_the_bad_year(lesson):
    years = lesson.passengers.resample("YS").sum()
    growth = years.pct_change()
    lesson.says("about 15% a year", growth.loc[:"1957"].median() == approx(0.15, abs=0.01))
    lesson.says(f"grew by just {growth.iloc[-1]:.0%}, to {years.iloc[-1]:,.0f} thousand")


def test_the_rehearsal(lesson):
    actual, before = lesson.passengers.loc["1955"], lesson.train.iloc[-12:].sum()
    steps = ["rule", "level", "slope", "season", "logs", "library"]
    errors = {step: actual - getattr(lesson, f"by_{step}") for step in steps}
    mae = {step: error.abs().mean() for step, error in errors.items()}
    lesson.says("too low in every month", (errors["rule"] > 0).all())
    lesson.says("a third of a million passengers", errors["rule"].sum() == approx(333, rel=0.1))
    lesson.says("That is worse than the rule", mae["level"] > mae["rule"])
    lesson.says("a hill, with its top in July", errors["slope"].idxmax().month == 7)
    july, november = lesson.first_terms[[6, 10]]
    lesson.says(f"July starts {july:.0f} above the level, and November {-november:.0f} below")
    lesson.says(f"an MAE of {mae['season']:.0f} against its {mae['rule']:.0f}")
    peaks = lesson.train.resample("YS").max() / lesson.train.resample("YS").mean()
    lesson.says("stays near 1.2 times the mean", np.allclose(peaks, 1.2, atol=0.07))
    lesson.says(f"The MAE is {mae['logs']:.0f}, about half", mae["logs"] == approx(mae["rule"] / 2, rel=0.1))
    real, rule, ours = (year.sum() / before - 1 for year in (actual, lesson.by_rule, lesson.by_logs))
    lesson.says(f"with growth of {real:.0%}")
    lesson.says(f"had budgeted for {rule:.0%}, and our forecast adds up to {ours:.0%}")
    lesson.says(f"far ahead of the rule's {mae['rule']:.0f}", mae["library"] < 0.7 * mae["rule"])
    lesson.says(f"close to our own {mae['logs']:.0f}", mae["library"] < mae["logs"] + 3)


def test_the_fit_and_its_interval(lesson):
    alpha, beta, gamma = lesson.fitted_1954.params
    lesson.says("so believe most of it", alpha > 0.5)
    lesson.says("the seasons change slowly", 0.1 < gamma < 0.3)
    lesson.says("found no reason to change it", beta < 0.005)
    growth = lesson.train.rolling(12).sum().pct_change(12)
    lesson.says(f"lurches from over 20% to {growth.iloc[-1]:.0%}", growth.max() > 0.2)
    width = lesson.high / lesson.low
    lesson.says("The futures fan out", width.iloc[-1] - 1 > 2 * (width.iloc[0] - 1))
    above = lesson.passengers.loc["1955"] > lesson.high
    lesson.says("June and July broke through the top", above.loc["1955-06":"1955-07"].all())


def test_the_shops(lesson):
    mape, years, kinds = lesson.budgets.mean(), lesson.by_year, lesson.by_kind
    lesson.says("which led in the shops", lesson.result["MAPE"].idxmin() == DAMPED)
    plain, damped, between = (
        years[RULE] - years[PLAIN],
        years[RULE] - years[DAMPED],
        years[PLAIN] - years[DAMPED],
    )
    lesson.says(f"First bet: {len(lesson.budgets)} budgets")
    lesson.says("takes a sixth off", 1 - mape[DAMPED] / mape[RULE] == approx(1 / 6, abs=0.02))
    lesson.says("the plain one narrowly", 2 < plain.mean() / plain.sem() < 2.5)
    lesson.says("the damped one clearly", damped.mean() > 3 * damped.sem())
    lesson.says("in eight years of the ten", (damped > 0).sum() == 8)
    lesson.says("too small to call", abs(between.mean()) < 2 * between.sem())
    lesson.says("the average rule comes last", lesson.result["MAPE"].idxmax() == "average rule")
    cheap = {}
    for name, baseline in cheap_baselines(lesson.shops).items():
        results = helpers.backtest(baseline, lesson.shops, 12, 10)
        cheap[name] = helpers.mape(results["actual"], results["forecast"])
    best = min(cheap, key=cheap.get)
    lesson.says(f"{best}, scores {cheap[best]:.1f}", cheap[best] > mape[PLAIN])
    boom, fall, ordinary = kinds[RULE] - kinds[DAMPED]
    lesson.says("the rule is only a little behind", 0 < ordinary < 0.4 and min(fall, boom) > 1)


def test_the_births(lesson):
    lesson.says("the rule wins, and easily", lesson.births_gain.mean() < -3 * lesson.births_gain.sem())
    months = lesson.births.groupby(lesson.births.index.month).mean()
    lesson.says("swell every summer", months.idxmax() in (7, 8, 9))


def test_the_budget(lesson):
    own = lesson.own_budgets[list(lesson.runners)].mean()
    lesson.says("plain Holt-Winters has the lowest error", own.idxmin() == PLAIN)
    lesson.says("comes last here", own.idxmax() == DAMPED)
    last_year, actual = lesson.passengers.loc["1958"], lesson.all_passengers.loc["1959"]
    ours, rule = lesson.budget, lesson.budget_rule(lesson.passengers, 12)
    low, high = lesson.totals.quantile([0.1, 0.9]) / 1000
    growth = ours.sum() / last_year.sum() - 1
    lesson.says(f"{ours.sum() / 1000:.2f} million passengers, which is growth of {growth:.0%}")
    lesson.says(f"pay the bills on {low:.1f} million")
    lesson.says(f"be ready for {high:.1f} million", actual.sum() / 1000 < high)
    level = np.exp(lesson.fitted_1958.level)
    lesson.says(f"the slope is {np.expm1(12 * lesson.fitted_1958.slope.iloc[-1]):.0%} a year")
    lesson.says(
        "just where it stood on average", level.iloc[-1] == approx(level.loc["1958"].mean(), rel=0.01)
    )
    lesson.says(
        "a bump each summer", level.loc["1957"].idxmax().month == level.loc["1958"].idxmax().month == 8
    )
    lesson.says("first half almost exactly right", helpers.mape(actual[:6], ours[:6]) < 2)
    lesson.says("its August was smaller", ours.iloc[7] < last_year.iloc[7] < rule[7] < actual.iloc[7])
    lesson.says("it missed the summer", (ours < 0.92 * actual).iloc[6:8].all())
    lesson.says("only a quarter of each error", lesson.fitted_1958.params.iloc[2] == approx(0.25, abs=0.03))
    average = lesson.average_rule(lesson.passengers, 12)
    lesson.says(
        "the average rule would have come closer", helpers.mae(actual, average) < helpers.mae(actual, ours)
    )
    short = [1 - plan.sum() / actual.sum() for plan in (ours, rule)]
    lesson.says(f"we were {short[0]:.0%} short, and the budget rule {short[1]:.0%}")


def test_the_recipe(lesson):
    ours = helpers.mae(lesson.held_out, lesson.middle)
    rivals = [helpers.mae(lesson.held_out, lesson.repeated * factor) for factor in (1, lesson.growth)]
    lesson.says("ties with seasonal naive", ours == approx(rivals[0], rel=0.1) and ours < rivals[1])


def test_the_pass_marks(lesson):
    mark = lesson03.lab.check(models.seasonal_naive).text.partition("To pass, reach ")[2][:3]
    lesson.says(f"get the MAPE down to {float(mark)}")
    lesson.says("bring its MAE below 9,000", "reach 9,000" in lesson03.rescue.check(lesson.months_ahead).text)


def test_the_nfl_views(lesson):
    task = lesson.task
    scores = lesson.board.table(task)[["validation", "test"]]
    weekly, yearly = scores.loc["ETS, weekly"], scores.loc["ETS + yearly season"]
    lesson.says("about half as large", 0.45 < yearly["validation"] / weekly["validation"] < 0.55)
    gain = task.score_by(lesson.weekly_results) - task.score_by(lesson.yearly_results)
    lesson.says("Most of the gain comes from the first", gain.iloc[0] > 0.8 * gain.sum())
    tuned = scores.loc["Holt-Winters + yearly season"]
    lesson.says('a lower error than "ETS + yearly season" on both splits', (tuned < yearly).all())


def test_the_cap(lesson):
    plain, capped = np.array(lesson.plain_fitted), np.array(lesson.capped_fitted)
    lesson.says("the forecast moves far less", capped[43] - 8 < (plain[43] - 8) / 4)
    lesson.says("takes longer to believe the real rise", (capped[71:76] < plain[71:76]).all())


def test_the_chosen_parameters(lesson):
    logs = helpers.fill_gaps(np.log1p(lesson.task.before("test")))
    next_day = lesson.ETSModel(logs, seasonal="add", seasonal_periods=7).fit(disp=False)
    lesson.says("near 0.4 on these views", 0.35 < next_day.smoothing_level < 0.47)
    lesson.says("sets it almost to zero", lesson.chosen["weekly"][0] < 0.01)
    lesson.says(f"rises to about {lesson.chosen['with the year'][0]:.2f}")


def test_the_alarms(lesson):
    views = lesson.log_views
    plain = views[lesson.week_errors.abs() > lesson.half_width].loc["2013-09":]
    lesson.says("Many of these alarms are the usual peak", plain.index.day_of_week.isin([6, 0]).mean() > 0.5)
    expected, d = lesson.brutlag(views)
    alarms = views[(views - expected).abs() > 3 * d].loc["2013-07":]
    lesson.says("The alarms bunch in September", alarms.index.month.value_counts().idxmax() == 9)
    lesson.says(
        "first alarm is on Friday the 6th", alarms.loc["2013-09"].index[0] == pd.Timestamp("2013-09-06")
    )
    lesson.says("most game days pass without an alarm", len(alarms.loc["2013-11":]) <= 3)
    narrow, wide = ((lesson.surprise > m * lesson.d).to_numpy() for m in (2, 6))
    caught_narrow, caught_wide = narrow[lesson.planted].sum(), wide[lesson.planted].sum()
    lesson.says("raises fewer false alarms", wide.sum() - caught_wide < narrow.sum() - caught_narrow)
    lesson.says("misses more of the planted days", caught_wide < caught_narrow)
