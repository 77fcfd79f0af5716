"""What lesson 13 says about its results. No claim rests on a near tie or on seconds."""

import numpy as np
import pytest
from pytest import approx

pytestmark = pytest.mark.lessons


def by_family(lesson, task):
    return lesson.champions(task).set_index("family")


def crosses_zero(ranges):
    return (ranges["low"] < 0) & (ranges["high"] > 0)


def test_the_bakery(lesson):
    weekday = lesson.sales.groupby(lesson.sales.index.day_of_week).mean()
    lesson.says("Sundays sell far more", weekday[6] > 2 * weekday.drop(6).mean())
    years = lesson.sales.loc[:"2018"].resample("YS").mean()
    lesson.says("The level changes little", years.max() < 1.15 * years.min())
    week, year, mean = lesson.weekly.mean()
    lesson.says("misses by about 55 items", [week, year] == approx([55, 55], abs=1.5))
    lesson.says("about 50, which is a tenth less", mean == approx(50, abs=1) and mean < 0.91 * year)
    lesson.says("the slightly better member on validation", year < week)
    errors, rmse = lesson.errors, lesson.rmse
    lesson.says(
        "about a third of all days", 0.28 < (errors["last week"] * errors["last year"] < 0).mean() < 0.39
    )
    lesson.says("The formula comes very close", lesson.by_formula == approx(rmse["mean"], rel=0.01))
    lesson.says("much larger than the MAEs", (rmse > 1.5 * errors.abs().mean()).all())
    gains = lesson.gains
    lesson.says("again about a tenth", gains.mean() / lesson.rival_by_week.mean() == approx(0.1, abs=0.015))
    lesson.says("it is more than two standard errors", gains.mean() > 2 * gains.sem())


def test_skill(lesson):
    nfl = by_family(lesson, lesson.nfl)
    lesson.says("Prophet is first on validation", nfl.index[0] == "Prophet")
    lesson.says("The test errors are much lower", (nfl["test"] < 0.7 * nfl["validation"]).all())
    valid, test = lesson.skills("validation"), lesson.skills("test")
    lesson.says("Every champion is far ahead of the best baseline", valid["NFL"].min() > 30)
    lesson.says("the others are not far behind", valid["NFL"].max() - valid["NFL"].min() < 10)
    web, day, hour = valid["Web"], valid["Bikes, day"], valid["Bikes, hour"]
    lesson.says("the pretrained model are equally good", web["Network"] == approx(web["Pretrained"], abs=3))
    ar = by_family(lesson, lesson.web).loc["ARIMA"]
    lesson.says("no season, and no skill", web["ARIMA"] < 2 and ar["validation"] > 29)
    lesson.says("a network leads", day.idxmax() == "Network")
    lesson.says("has little skill here", day["Pretrained"] < 10)
    lesson.says("the trees lead", hour.idxmax() == "Trees")
    lesson.says("regression removes about half", hour["Regression"] == approx(50, abs=5))
    lesson.says(
        "the leaders still lead", list(test[["Bikes, day", "Bikes, hour"]].idxmax()) == ["Network", "Trees"]
    )
    lesson.says("nearly the same skill", np.ptp(test.loc[["Prophet", "Smoothing", "Pretrained"], "NFL"]) < 3)
    lesson.says("well ahead of the network", test.at["Pretrained", "Web"] > test.at["Network", "Web"] + 5)


def test_cost(lesson):
    for task, family in ((lesson.nfl, "Smoothing"), (lesson.day, "Regression")):
        table = by_family(lesson, task)
        first, quick, baseline = table.iloc[0], table.loc[family], table.loc["Baseline"]
        further = quick["validation"] - first["validation"]
        lesson.says("a smaller step further", 0 < further < baseline["validation"] - quick["validation"])
    day = by_family(lesson, lesson.day)["validation"]
    lesson.says("less accurate than the regression", day["Pretrained"] > day["Regression"])


def test_ties(lesson):
    gap = lesson.paired["gap"]
    lesson.says("about 400 views a day better", gap.mean() == approx(400, abs=50))
    lesson.says("One fold supplies most of its advantage", gap.max() > 0.7 * gap.sum())
    lesson.says("only about one standard error", gap.mean() / gap.sem() == approx(1, abs=0.3))
    nfl, day = lesson.validation_gaps.values()
    lesson.says("no bar reaches zero", (day["low"] > 0).all())
    lesson.says("every bar crosses zero, even the baseline's", crosses_zero(nfl).all())
    lesson.says("worse by thousands of views", nfl.at["Baseline", "high"] > 3000)
    nfl, day = lesson.test_gaps.values()
    lesson.says("cannot separate Prophet from", crosses_zero(nfl.drop("Baseline")).all())
    lesson.says("does separate it from the baseline", nfl.at["Baseline", "low"] > 0)
    lesson.says("the network stays ahead of them all", (day["low"] > 0).all())
    lesson.says("Neighbouring days are also correlated", lesson.daily_gap.autocorr() > 0.2)
    lesson.says("This one is nowhere near", abs(lesson.dm) < 1)


def test_combinations(lesson):
    first_days = lesson.member_forecasts(lesson.nfl, "validation").head(3)
    lesson.says("can disagree widely", (first_days.max(axis=1) > 1.25 * first_days.min(axis=1)).all())
    outcome = lesson.outcome
    lesson.says("On all four tasks", (outcome["combination"] < outcome["average member"]).all())
    wins = outcome.index[outcome["combination"] < outcome["best member"]]
    lesson.says("it beats even the best one", {"NFL", "Bikes, hour"} <= set(wins))
    day = outcome.loc["Bikes, day"]
    lesson.says("worse than our first choice", day["combination"] > 1.02 * day["first choice"])
    for task in (lesson.web, lesson.day):
        best, second, _ = sorted(lesson.champions(task)["test"].head(3))
        lesson.says("one member was far better than the rest", second > 1.07 * best)
    web = outcome.loc["Web"]
    lesson.says("It stayed close to the best member", web["combination"] < 1.06 * web["best member"])
    lesson.says("on the wrong one", web["combination"] < by_family(lesson, lesson.web).at["Network", "test"])
    fold_errors = lesson.fold_errors
    for task in (lesson.nfl, lesson.hour):
        first_choice = lesson.champions(task).index[0]
        gain = fold_errors(task, first_choice, "test") - fold_errors(task, "Combination", "test")
        lesson.says("positive but less than two standard errors", 0 < gain.mean() < 2 * gain.sem())


def test_fitted_weights(lesson):
    ratio = lesson.trial["weighted"] / lesson.trial["mean"]
    lesson.says("clearly help on the bikes a day ahead", ratio["Bikes, day"] < 0.95)
    lesson.says("they do worse than the plain mean", ratio["NFL"] > 1.02)
    lesson.says("Most of the weight goes to the network", lesson.day_weights[0] > 0.6)
    network = by_family(lesson, lesson.day).at["Network", "test"]
    lesson.says("close to the network's own", lesson.weighted_error == approx(network, rel=0.03))


def test_seeds_and_folds(lesson):
    lesson.says("The folds matter far more", lesson.tree_folds.std() > 5 * lesson.seed_spread)
    lesson.says("rise and fall together", lesson.web_folds.corr().min(axis=None) > 0.5)


def test_the_full_table(lesson):
    nfl, web, day, hour = (lesson.board.table(task) for task in lesson.all_tasks.values())
    assert max(map(len, (nfl, web, day, hour))) <= 30  # the lesson shows 30 rows of each
    lesson.says("Nearly every model has a negative bias", (nfl["bias"] < 0).mean() > 0.85)
    lesson.says("The combination shares that fault", nfl.at["Combination", "bias"] < -10)
    dense, wavenet = web[web["lesson"] == 9], web.loc["WaveNet"]
    lesson.says("as good as the WaveNet", np.allclose(dense["validation"], wavenet["validation"], rtol=0.05))
    lesson.says("behind it on the test", (dense["test"] > wavenet["test"]).all())
    lesson.says("a match for all of them", web.at["Trees, all pages", "test"] < 1.04 * wavenet["test"])
    lesson.says("they multiply the MASE", web.at["Holt-Winters", "MASE"] > 3 * web["MASE"].median())
    ar = "AR with daily and weekly lags"
    baseline = day[day["family"] == "Baseline"].iloc[0]
    lesson.says(
        "worse than the best baseline on validation", day.at[ar, "validation"] > baseline["validation"]
    )
    lesson.says(
        "about half of the best baseline's test error", 0.4 < hour.at[ar, "test"] / baseline["test"] < 0.6
    )
