import pandas as pd

import helpers


def scores(rows, forecast):
    return helpers.wape(rows["sales"], forecast), helpers.bias(rows["sales"], forecast)


def test_the_data(lesson):
    sales = lesson.sales
    lesson.says("makes 36 series", sales["series"].nunique() == 36)
    lesson.says("13 origins × 14 days × 36 series", len(lesson.valid) == 13 * 14 * 36)
    lesson.says("ends on the eve of a holiday", lesson.planned["public_holiday"].iloc[0])
    flagged = helpers.load_bakery().query("holiday == 1")["date"]
    lesson.says(
        "marks Epiphany", pd.to_datetime(["2018-01-06", "2018-05-31", "2018-11-01"]).isin(flagged).all()
    )
    rows = lesson.examples
    rows = rows[rows["public_holiday"] & (rows["date"] <= lesson.valid_origins[0])]
    totals = rows.groupby("occasion", observed=True)[["sales", "normal"]].sum()
    ratios = totals["sales"] / totals["normal"]
    lesson.says("On five holidays the chain is shut", (ratios == 0).sum() == 5)
    lesson.says("up to 70% more", 1.65 < ratios.max() < 1.75)


def test_each_gain(lesson):
    valid = lesson.valid
    median, normal, rule = (scores(valid, forecast)[0] for forecast in lesson.simple.values())
    lesson.says(f"misses by {median:.1f}% of the sales, and our normal sales by {normal:.1f}%")
    lesson.says("more than a point", normal - rule > 1)
    recent, flag, names, known = (scores(valid, forecast)[0] for forecast in lesson.trees.values())
    lesson.says("gain only a little over the rule", 0 < rule - recent < 0.6)
    lesson.says("the names add to what a flag gives", recent - flag > 0.6 and flag - names > 0.15)
    lesson.says("known in advance gains little", 0 < names - known < 0.5)
    best_seller = lesson.examples.query("product == '101' and open == 1 and occasion == 'none'")
    totals = best_seller.groupby("promotion")[["sales", "normal"]].sum()
    ratios = totals["sales"] / totals["normal"]
    lesson.says("promotions hardly move product 101", abs(ratios[1] / ratios[0] - 1) < 0.05)
    by_product = lesson.sales.groupby("product")["sales"].sum()
    lesson.says("two thirds of the sales", abs(by_product["101"] / by_product.sum() - 2 / 3) < 0.03)


def test_the_losses(lesson):
    lesson.says("so it takes our lowest guess", list(lesson.losses.idxmin()) == [0.01, 1])
    poisson, absolute = (scores(lesson.valid, forecast) for forecast in lesson.by_loss.values())
    lesson.says("about equal on WAPE", abs(poisson[0] - absolute[0]) < 0.3)
    lesson.says("total is some 2% lower", -2.7 < absolute[1] - poisson[1] < -1.3)


def test_intervals_and_profit(lesson):
    covered = helpers.coverage(lesson.second_half["sales"], lesson.lower, lesson.upper)
    lesson.says("close to the 80%", abs(covered - 80) < 3)
    lesson.says("lies near 0.7", 0.65 <= lesson.profits.idxmax() <= 0.75)
    lesson.says("about 1% less", 0.007 < 1 - lesson.forecast_profit / lesson.profits[0.7] < 0.017)


def test_the_test(lesson):
    baseline, ours = (scores(lesson.test, forecast) for forecast in lesson.finalists.values())
    lesson.says(f"The WAPE is 19.7, against {baseline[0]:.1f}", abs(ours[0] - 19.7) < 0.2)
    lesson.says(f"weekdays | {baseline[0]:.1f} | {baseline[1]:+.1f}")
    lesson.says("Our model | 19.7 | +1.9", abs(ours[1] - 1.9) < 0.5)
    lesson.says("ahead at every origin", (lesson.gains > 0).all())
    report = pd.DataFrame(lesson.report).T
    lesson.says("more than a few percent", report["bias"].abs().max() < 5)
    lesson.says("about 80% or a little more", report["coverage"].between(78, 88).all())
    lesson.says("remain harder", report.loc[["holidays and eves", "school_holiday"], "WAPE"].min() > 24)


def test_the_plan(lesson):
    days = lesson.planned.groupby("date")[["forecast", "bake"]].sum()
    weekend = days.loc["2019-05-04":"2019-05-05", "forecast"]
    lesson.says("as high as for a weekend", days["forecast"].iloc[0] > 0.9 * weekend.mean())
    lesson.says("a little above the forecast", (days["bake"] / days["forecast"]).between(1.03, 1.2).all())


def test_slow_movers(lesson):
    table = pd.DataFrame(lesson.slow_scores).T
    zero, best = table.loc["always zero"], table.idxmin()
    lesson.says("502 car parts", lesson.car_parts.shape[1] == 502)
    lesson.says(
        "more than a unit a month", lesson.croston(lesson.stopped) > 1 > 5 * lesson.tsb(lesson.stopped)
    )
    lesson.says("wins easily", table["WAPE"].drop("always zero").min() > 1.4 * zero["WAPE"])
    lesson.says("zero is narrowly ahead", 0 < table["RMSSE"].drop("always zero").min() - zero["RMSSE"] < 0.02)
    lesson.says("about a quarter of these parts", 0.22 < (lesson.parts_next.sum() == 0).mean() < 0.28)
    lesson.says("TSB is the best", best["weighted RMSSE"] == "TSB")
    lesson.says("every column but the bias", list(table.loc["TSB"] < table.loc["Croston"]) == [1, 1, 1, 0])
    lesson.says("more than 20% too high", table["bias"].drop("always zero").min() > 20)
    lesson.says("is fading", lesson.parts_next.mean().mean() < 0.85 * lesson.parts_past.mean().mean())
