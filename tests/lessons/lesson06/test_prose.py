import numpy as np
import pytest


def test_the_data(lesson):
    rentals = lesson.rentals
    growth = rentals["2012-01":"2012-10"].sum() / rentals["2011-01":"2011-10"].sum() - 1
    lesson.says(f"2012 is {growth:.0%} above 2011")
    lesson.says(f"no row for {rentals.isna().sum()} hours")
    lesson.says(
        "at the end of October 2012", str(rentals.resample("D").sum().idxmin().date()) == "2012-10-29"
    )


def test_the_exploration(lesson):
    working, off = lesson.profiles["working day"], lesson.profiles["day off"]
    lesson.says("at 8:00 and 17:00", (working[:12].idxmax(), working.idxmax(), off.idxmax()) == (8, 17, 13))
    by_warmth = lesson.days.groupby(np.digitize(lesson.days["celsius"], [10, 20, 25, 29]))["cnt"].mean()
    lesson.says(
        "dip on the hottest days", by_warmth[0] < by_warmth[1] < by_warmth[2] and by_warmth[4] < by_warmth[3]
    )
    weather = lesson.past.groupby("weathersit")["cnt"]
    lesson.says("less than half of that in clear weather", weather.median()[3] < weather.median()[1] / 2)
    lesson.says("only three hours", weather.size()[4] == 3)
    lesson.says("mornings was wet", lesson.bikes["weathersit"][lesson.last_eight.idxmin()] == 3)


def mae(lesson, forecast):
    return (lesson.rentals - forecast)["2012-11-01":"2012-11-30"].abs().mean()


def test_the_first_models(lesson):
    yesterday, usual = (
        mae(lesson, lesson.simple[name]) for name in ("Same hour yesterday", "Usual for the hour")
    )
    line, trees = mae(lesson, lesson.line_forecast), mae(lesson, lesson.first_forecast)
    lesson.says(f"misses by {yesterday:.1f} bikes")
    lesson.says(f"down to {usual:.1f}")
    lesson.says("beats either copy alone, but it loses to the usual count", usual < line < yesterday)
    lesson.says("a blend of yesterday and last week", abs(lesson.line.coef_[1]) < 0.1)
    lesson.says(f"from {line:.0f} to about 51, just ahead", 49.5 < trees < usual)


def test_the_small_trees(lesson):
    lesson.says("Is it at most 5.5?", list(lesson.tree.tree_.threshold[:2]) == [6.5, 5.5])
    lesson.says("hardly the morning peak", lesson.stages[5][8] < 0.6 * lesson.profile[8])
    lesson.says("passes close to every dot", np.abs(lesson.stages[40] - lesson.profile).max() < 25)
    share = lesson.both.mean() / lesson.rentals[lesson.both.index].mean()
    lesson.says("Only the ratio follows the growth", share.iloc[0] > 0.95 and share.iloc[1] < 0.7)


def test_the_full_table(lesson):
    lesson.says(f"There are {lesson.X.shape[1]} features")
    line, trees, no_weather = (mae(lesson, forecast) for _, forecast in lesson.forecasts.items())
    lesson.says("beats the baseline by more than 10", line < 42.7)
    lesson.says("The trees gain 3 or 4 more", 2.5 < line - trees < 4.5)
    lesson.says("they lose about 5", 4 < no_weather - trees < 6)
    holiday = slice("2012-11-22", "2012-11-25")
    actual, expected = lesson.rentals[holiday].sum(), lesson.simple["Usual for the hour"][holiday].sum()
    lesson.says(
        "The trees expect fewer riders",
        1.1 * actual < lesson.forecasts["trees"][holiday].sum() < 0.8 * expected,
    )
    lesson.says("more than doubles", lesson.mae_after > 2 * lesson.mae_before)
    lesson.says(
        "`usual` leads, together with", list(lesson.importance.index[-2:]) == ["usual_weekday", "usual"]
    )
    assert lesson.importance["usual"] == pytest.approx(lesson.mae_after - lesson.mae_before, rel=0.15)


def test_the_scoreboard(lesson):
    day, hour = (
        lesson.board.table(task)[["validation", "test"]] for task in (lesson.day_ahead, lesson.hour_ahead)
    )
    trees = day.loc["Gradient boosting"]
    lesson.says("The trees lead in both months", (day.idxmin() == "Gradient boosting").all())
    lesson.says("by about 40% or more", (trees < 0.61 * day.loc["Same hour yesterday"]).all())
    lesson.says("the line is not far behind", day.loc["Linear regression", "test"] < 1.1 * trees["test"])
    lesson.says("cut the error by a third or more", (hour.loc["Gradient boosting"] < 0.68 * trees).all())


def test_the_recipe_and_going_deeper(lesson):
    tomorrow = lesson.tomorrow
    lesson.says("has two rush hours", tomorrow.iloc[8] > 1.5 * tomorrow.iloc[10] < tomorrow.iloc[17])
    lesson.says("The direct model wins here", lesson.direct_mae < lesson.recursive_mae - 2)
