import numpy as np
import pytest

EIGHT = "2012-10-02 08:00"


def misses(lesson, forecast, days=slice("2012-10-01", "2012-10-07")):
    return (lesson.rentals - forecast).loc[days].abs().mean()


def test_the_rule(lesson):
    rentals, usual = lesson.rentals, lesson.usual_count
    working, off = lesson.profiles["working day"], lesson.profiles["day off"]
    lesson.says("at 8:00 and 17:00", (working[:12].idxmax(), working.idxmax(), off.idxmax()) == (8, 17, 13))
    lesson.says("about 650 rentals", round(usual["2012-11-13 08:00"], -1) == 650)
    lesson.says(f"put out {usual[EIGHT]:.0f} bikes, and {rentals[EIGHT]:.0f} people came")
    months = slice("2012-01", "2012-09")
    copies = [misses(lesson, rentals.shift(lag), months) for lag in (24, 168)]
    lesson.says("beats copying yesterday or last week", misses(lesson, usual, months) < min(copies))
    assert usual["2011-02":].equals(lesson.usual(rentals, lesson.bikes["workingday"], 24)["2011-02":])


def test_the_small_trees(lesson):
    lesson.says("hardly the morning peak", lesson.stages[5][8] < 0.6 * lesson.profile[8])
    lesson.says("passes close to every dot", np.abs(lesson.stages[40] - lesson.profile).max() < 25)


def test_the_wet_week(lesson):
    steps = [lesson.usual_count, lesson.by_three, lesson.by_weather, lesson.by_all]
    _, three, weather, everything = steps
    lesson.says("rain costs about 85 rentals", round(lesson.line.coef_[2]) == -85)
    lesson.says("dips below zero", lesson.by_line.min() < 0)
    lesson.says("the nights stay above zero", three.min() > 0)
    lesson.says("about 300 below the usual count", 250 < lesson.usual_count[EIGHT] - three[EIGHT] < 350)
    sunday = [misses(lesson, forecast, "2012-10-07") for forecast in (three, weather)]
    lesson.says("down by more than a third", sunday[1] < 2 / 3 * sunday[0])
    warmth = lesson.celsius["2012-09-01":"2012-10-07"].resample("D").mean()
    lesson.says("the first cold day of the autumn", warmth.iloc[-1] < warmth.iloc[:-1].min() - 3)
    lesson.says("at eight it made things worse", weather[EIGHT] < everything[EIGHT])
    days = [f"2012-10-0{day}" for day in range(1, 8)]
    helped = sum(misses(lesson, everything, day) < misses(lesson, weather, day) for day in days)
    lesson.says("helped on six days of the seven", helped >= 6)
    deep = lesson.deep_tree.predict(lesson.first.loc[everything.index])
    lesson.says("worse than the depot's rule", np.abs(deep - lesson.rentals[everything.index]).mean() > 75)
    errors = [misses(lesson, forecast) for forecast in steps]
    lesson.says("71 to 65, 56 and now 48", errors == pytest.approx([71, 65, 56, 48], abs=1))


def test_the_first_bet(lesson):
    trees, no_weather, line, rule = lesson.errors.mean()
    lesson.says("win every month, with over a fifth less", (lesson.gain > 0).all() and trees < 0.8 * rule)
    lesson.says("gains only two or three bikes", 2 < rule - line < 3)
    lesson.says("without weather gain nothing", abs(rule - no_weather) < 1)
    dry, wet = lesson.by_sky["depot's rule"] - lesson.by_sky["trees"]
    lesson.says("about 8 bikes. In wet hours they gain about 45", abs(dry - 8) < 1 and abs(wet - 45) < 3)
    share = (lesson.sky == "wet hours").mean()
    lesson.says("one hour in fourteen is wet", round(1 / share) == 14 and share * wet < (1 - share) * dry)


def test_the_trend(lesson):
    trees, rule = lesson.shop_errors.mean()
    lesson.says("lose every year, with more than twice the error", lesson.wins == 0 and trees > 2 * rule)
    lesson.says("it is 2008 for ever", np.allclose(lesson.decade["2009"], lesson.decade["2018"]))
    count, ratio = lesson.by_target.mean()
    lesson.says("takes three more bikes off", 2.5 < count - ratio < 3.7)
    gains = lesson.by_target["count"] - lesson.by_target["ratio"]
    lesson.says("largest gain is in March", gains.idxmax() == "March")


def test_the_answer(lesson):
    rule, dry, wet, actual = lesson.tuesdays["tomorrow"]
    lesson.says("Expect about 400 riders", abs(wet - 400) < 20)
    lesson.says("nearly half of the commuters at home", 0.5 < wet / dry < 0.6)
    lesson.says("even busier than usual", dry > rule)
    lesson.says(f"{actual:.0f} came")
    lesson.says(f"the rule would have left {rule - actual:.0f}")
    rule, _, wet, actual = lesson.tuesdays["two weeks later"]
    lesson.says("nearer again, but this time they were too low", 0 < actual - wet < rule - actual)
    lesson.says("400 riders or fewer", lesson.forecast["2012-11-13 08:00"] < 400)


def test_going_deeper(lesson):
    day, hour = (
        lesson.board.table(task)[["validation", "test"]] for task in (lesson.day_ahead, lesson.hour_ahead)
    )
    trees = day.loc["Gradient boosting"]
    lesson.says(f"with {lesson.exam_table.shape[1]} features")
    lesson.says("The trees lead in both months", (day.idxmin() == "Gradient boosting").all())
    lesson.says("by about 40% or more", (trees < 0.61 * day.loc["Same hour yesterday"]).all())
    lesson.says("the line is not far behind", day.loc["Linear regression", "test"] < 1.1 * trees["test"])
    lesson.says("cut the error by a third or more", (hour.loc["Gradient boosting"] < 0.68 * trees).all())
    lesson.says("The usual count leads by far", lesson.importance["usual"] > 5 * lesson.importance.iloc[-2])
    lesson.says("The direct model wins here", lesson.direct_mae < lesson.recursive_mae - 2)
