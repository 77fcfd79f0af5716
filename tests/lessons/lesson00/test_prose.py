import numpy as np
import pandas as pd

from forecasting_course.lessons.lesson00 import exercises as ex


def test_the_shop(lesson):
    recent, level = lesson.recent, lesson.level
    closed = list(recent[recent == 0].index.strftime("%d %b"))
    lesson.says("On Good Friday and today the shop was closed", closed == ["30 Mar", "01 Apr"])
    lesson.says("about 50 rolls a day", round(lesson.table["sales"].tail(3).mean(), -1) == 50)
    ends = round(level.loc["2016"].mean(), -2), round(level.loc["2018"].mean(), -2)
    lesson.says("from about 500 rolls a day to about 400", ends == (500, 400))


def test_the_short_cuts(lesson):
    nothing = list(lesson.copied[lesson.copied == 0].index.day_name())
    lesson.says("bakes nothing on Friday or Sunday", nothing == ["Friday", "Sunday"])
    means = lesson.recent.groupby(lesson.weekday).mean()
    a, b, c = lesson.open_days[lesson.open_days.index.day_of_week == 4]
    lesson.says(f"{means['Friday']:.0f} is less than the shop sold on *any*", means["Friday"] < min(a, b, c))
    lesson.says(f"({a} + {b} + {c}) / 3 = {lesson.usual['Friday']:.0f}")


def test_the_shifts(lesson):
    sales = lesson.sales
    lesson.says("you land on a Friday", lesson.when_open.shift(7)["2018-01-06"] == sales["2017-12-29"])
    lesson.says("That is the right Saturday", lesson.earlier.loc["2018-01-06"].iloc[0] == sales["2017-12-30"])
    lesson.says("two values are NaN", lesson.earlier.loc["2018-01-08"].isna().sum() == 2)
    lesson.says("They agree", np.isclose(lesson.by_shifts["2018-01-06"], lesson.by_piles["Saturday"]))


def test_the_first_bet(lesson):
    last_week, usual = lesson.scored.mean()
    lesson.says(f"misses by {usual:.0f} rolls on an average day, and last week by {last_week:.0f}")
    lesson.says(f"It leads in {lesson.wins.sum()} months of {len(lesson.wins)}")
    lesson.says("never far behind", lesson.by_month.diff(axis=1).max().max() < 10)
    eight = pd.concat([lesson.daily.shift(7 * weeks) for weeks in range(1, 9)], axis=1).mean(axis=1)
    lesson.says(
        "it does a little better still", (lesson.daily - eight)[lesson.scored.index].abs().mean() < usual
    )


def test_the_second_bet(lesson):
    last_week, mean = lesson.by_year.mean()
    lesson.says(
        "Not one year, and its miss is twice", not lesson.flu_wins.any() and round(mean / last_week) == 2
    )
    lesson.says(f"{mean:.2f} percentage points against {last_week:.2f}")
    errors = lesson.flu - lesson.rules["mean of four"]
    lesson.says("All the way up, the mean of four is too low", (errors["2017-10":"2018-02-10"] > 0).all())
    lesson.says("All the way down it is too high", (errors["2018-02-17":"2018-04"] < 0).all())


def test_the_decision(lesson):
    week = lesson.week.set_index("day")
    plan, sold = week["usual weekday"], week["sold"]
    lesson.says(f"Bake {plan['Friday']} rolls on Friday, and {plan['Sunday']} on Sunday")
    lesson.says(f"The shop sold {sold['Friday']} and {sold['Sunday']}")
    lesson.says(f"{plan['Friday'] - sold['Friday']} rolls went in the bin on Friday")
    lesson.says("the worst miss, on the first day", (plan - sold).abs().idxmax() == "Monday")


def test_the_recipe_and_the_lab(lesson):
    mean, naive = lesson.plans.dropna().sub(lesson.lately, axis=0).abs().mean()
    lesson.says("our rule still wins", mean < naive)
    mondays = lesson.series.iloc[-28:].loc[lambda sold: sold.index.day_of_week == 0]
    lesson.says("has lifted next Monday's plan", lesson.forecast["2019-05-06"] > mondays.nlargest(2).iloc[1])
    lesson.says("here {:,} days by {} stores".format(*lesson.wide.shape))
    monthly = ex.lab.worked(lesson.bakery_file)
    assert monthly[monthly > 0].index[0] == pd.Timestamp("2018-05") and "May 2018" in ex.lab.why
    assert monthly.mean() < monthly.tail(6).mean() / 3 and "under a third" in ex.lab.why
