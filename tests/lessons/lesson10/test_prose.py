import numpy as np
import pytest

import helpers

NETWORK, SPLIT, ADAPTIVE = "Quantile network", "Trees, split conformal", "Trees, adaptive conformal"


def inside(rows):
    rows = rows.dropna()
    return 100 * rows["actual"].between(rows["lower"], rows["upper"])


def test_the_first_interval(lesson):
    lesson.says(f"{inside(lesson.ten_days).sum() // 100} of these 10 days")
    lesson.says(f"delivered {lesson.covered:.0f}%")
    errors = lesson.views.diff()
    later = errors.loc["2022"].between(*errors.loc["2021"].quantile([0.1, 0.9]))
    lesson.says(f"covers only {later.mean():.0%} of 2022")


def test_the_model_interval_and_the_bootstrap(lesson):
    assert "2023-02-07" in lesson.web.targets()["origin"].astype(str).to_list()
    lesson.says(f"z = {lesson.z:.2f}")
    lesson.says("After about a week the band stops growing", lesson.margins[6] > 0.98 * lesson.margins[-1])
    residuals = lesson.fit.resid / lesson.sigma
    lesson.says("Most days are calmer than the curve says", np.mean(np.abs(residuals) < 1) > 0.78)
    lesson.says("lie far out to the right", residuals.max() > 5)
    low, lower, middle, upper, high = np.percentile(lesson.paths, [0.5, 10, 50, 90, 99.5], axis=1).mean(
        axis=1
    )
    lesson.says("more than twice as wide", high - low > 2 * (upper - lower))
    lesson.says("reaches further up than down", high - middle > 1.5 * (middle - low))


def test_the_conformal_margins(lesson):
    lesson.says(f"we need the 9th, which is {lesson.conformal_margin(lesson.ten_scores, 0.8)}")
    lesson.says("its 43rd smallest score", lesson.step_margins[0] == sorted(lesson.score_table[1])[42])


def test_the_pages_on_validation(lesson):
    normal, bootstrap, conformal = lesson.validation_results.values()
    lesson.says(
        "All three keep the promise",
        all(75 <= inside(r).mean() <= 85 for r in (normal, bootstrap, conformal)),
    )
    lesson.says("covers too much in the first week", inside(normal[normal["step"] <= 7]).mean() > 86)
    growth = []
    for rows in (normal, bootstrap, conformal):
        width = rows["upper"] - rows["lower"]
        growth.append(width[rows["step"] > 56].median() / width[rows["step"].between(9, 16)].median())
    lesson.says("both AR intervals hardly grow", max(growth[:2]) < 1.2)
    lesson.says("it keeps widening", growth[2] > 1.5)
    for rows in (normal, bootstrap):
        above, below = (rows["actual"] > rows["upper"]).sum(), (rows["actual"] < rows["lower"]).sum()
        lesson.says("miss mostly on the high side", above > 2 * below)
        by_block = inside(rows).groupby((rows["step"] - 1) // 16).mean()
        lesson.says("their coverage sinks", by_block.iloc[-1] < by_block.iloc[0] - 8)


def test_the_pages_on_test(lesson):
    tables = [lesson.board.results(lesson.web, name, "test") for name in lesson.web_names]
    normal, bootstrap, conformal = (inside(rows) for rows in tables)
    lesson.says(f"The conformal interval covers {conformal.mean():.0f}%")
    lesson.says("only just keeps its promise", 75 <= normal.mean() < 77)
    lesson.says("the bootstrap breaks it", bootstrap.mean() < 75)
    by_page = conformal.groupby(tables[2]["series"]).mean()
    lesson.says(f"range from {by_page.min():.0f}% to {by_page.max():.0f}%")
    lesson.says("also the widest", np.argmax([(t["upper"] - t["lower"]).median() for t in tables]) == 2)
    errors = lesson.board.table(lesson.web)["test"]
    lesson.says("well behind lesson 08's WaveNet", errors[lesson.web_names].min() > errors["WaveNet"] + 3)


def test_the_pinball_loss(lesson):
    lesson.says(f"on the third day, costs {lesson.losses[2]:.0f}.")
    lesson.says(f"on the fourth, costs {lesson.losses[3]:.0f}.")
    trees = lesson.bike_validation.loc["Quantile trees"]
    lesson.says("The trees break the promise", trees["inside, %"] < 75)
    lesson.says("most of their misses lie below", trees["below, %"] > 2 * trees["above, %"])
    cost, evenings = lesson.cost, lesson.evenings
    lesson.says("The cost is lowest at the 0.8 quantile", abs(cost.idxmin() - evenings.quantile(0.8)) < 10)
    lesson.says("would cost far more", cost[round(evenings.mean(), -1)] > 1.5 * cost.min())


def test_going_deeper(lesson):
    trials, november, december = lesson.trials, lesson.bike_validation, lesson.bike_test
    lesson.says("the coverage falls short", trials.loc[0, "inside, %"] < 77)
    lesson.says("0.005 reaches about 80%", trials.loc[0.005, "inside, %"] == pytest.approx(80, abs=2))
    more = trials.loc[0.02] / trials.loc[0.005]
    lesson.says("add mostly width", more["mean width"] > 1.15 and more["inside, %"] < 1.04)
    lesson.says("covers only about 70%", november.loc[SPLIT, "inside, %"] == pytest.approx(70, abs=4))
    winkler = november["Winkler"]
    lesson.says(
        "hardly changes the Winkler score", winkler[ADAPTIVE] == pytest.approx(winkler[SPLIT], rel=0.06)
    )
    lesson.says("The network has the best Winkler score,", winkler.idxmin() == NETWORK)
    errors = lesson.board.table(lesson.task)["validation"]
    lesson.says(
        "its centre is more accurate", errors[NETWORK] < 0.93 * errors[[SPLIT, "Quantile trees"]].min()
    )
    lesson.says("best Winkler score again", december["Winkler"].idxmin() == NETWORK)
    lesson.says("from its misses, keeps the promise", 75 <= december.loc[ADAPTIVE, "inside, %"] <= 85)
    lesson.says("breaks it badly", december.loc[SPLIT, "inside, %"] < 68)
    christmas = lesson.rentals["2012-12-22":"2012-12-27"]
    for table in lesson.intervals.values():
        ends = table.loc[christmas.index]
        lesson.says("every method fails", helpers.coverage(christmas, ends["lower"], ends["upper"]) < 65)
