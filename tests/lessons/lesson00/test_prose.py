import numpy as np
import pandas as pd

import helpers


def test_the_airline_series(lesson):
    passengers = lesson.passengers
    by_year = passengers.groupby(passengers.index.year)
    lesson.says("for each month from 1949 to 1960", list(by_year.groups) == list(range(1949, 1961)))
    lesson.says("it peaked every summer", by_year.idxmax().dt.month.isin([7, 8]).all())
    lesson.says("every year so far has been busier than the one before", by_year.sum().diff().min() > 0)
    busy = passengers[lesson.is_busy]
    lesson.says("Only three months had more than 550 thousand", len(busy) == 3)
    lesson.says("all of them were in July or August", set(busy.index.month) == {7, 8})


def test_the_gap_and_its_fills(lesson):
    absent = lesson.five_days.index.difference(lesson.views_in_file.index)
    lesson.says("got four, because the file has no row for 12 October", list(absent.day) == [12])
    guesses = pd.DataFrame(lesson.fills).loc["2015-10-12"]
    lesson.says(f"repeats the last known value, {guesses['ffill()']:,.0f}")
    lesson.says(f"so it gives {guesses['interpolate()']:,.0f}, halfway")


def test_the_monthly_views(lesson):
    first, last = lesson.views.index[[0, -1]]
    lesson.says(f"starts on {first:%d %B %Y} and ends on {last:%d %B %Y}")
    days = lesson.days_counted
    lesson.says(f"covers only {days.iloc[0]} days and the last only {days.iloc[-1]}")
    whole = lesson.whole_months
    assert (days[whole.index] == whole.index.days_in_month).all()
    years = whole.to_numpy().reshape(-1, 12)
    lesson.says("The views rise every autumn", (years[:, 8] > 1.5 * years[:, 5]).all())
    lesson.says("they are low in early summer", np.median(years, axis=0).argmin() in (4, 5))


def test_looking_back(lesson):
    value, before, change = pd.DataFrame(lesson.looking_back).iloc[1]
    lesson.says(f"value is {value:.0f}, the value before it is {before:.0f}, and the change is {change:.0f}")
    a, b, c, d = lesson.five_months.iloc[:4]
    lesson.says(f"The value for March is the mean of {a}, {b} and {c}")
    lesson.says(f"holds {b}, {c} and {d}")
    lesson.says("Every result is NaN", (lesson.early_1960 - lesson.early_1959).isna().all())
    lesson.says(f"There were {lesson.growth['1960-01-01']:.0f} thousand more passengers")
    lesson.says("does the same in one step", lesson.growth.equals(lesson.passengers.diff(12)))


def test_the_rolling_mean(lesson):
    lesson.says("the peaks disappear and the growth remains", lesson.smooth.diff().min() > -1)
    lesson.says("you will see the peaks come back", lesson.passengers.rolling(3).mean().diff().min() < -50)


def test_weekdays_and_tables(lesson):
    means = lesson.by_weekday
    lesson.says("has by far the most views", means[0] > 1.5 * means[1:].max())
    dates = lesson.rush_hour.index
    lesson.says("Each date appears only once", dates.is_unique)
    lesson.says(f"It starts on {dates[0]:%A} {dates[0].day} {dates[0]:%B}")
    lesson.says("here {} days by {} hours".format(*lesson.wide.shape))
    lesson.says("NaN appears wherever the long table had no row", lesson.wide.count().sum() == 17379)


def test_the_arrays(lesson):
    lesson.says(f"The shape `{lesson.values.shape}`")
    shapes = lesson.year_totals.shape, lesson.month_totals.shape
    lesson.says("three totals, one for each year, or twelve, one for each month", shapes == ((3,), (12,)))


def test_the_recipe(lesson):
    repeated = helpers.load_air_passengers().loc["1960"].shift(12, freq="MS")
    holds = repeated.equals(lesson.forecast)
    lesson.says("takes the last twelve values, and gives them next year's dates", holds)


def test_ambiguous_dates(lesson):
    lesson.says("pandas takes the first number for the month", lesson.guessed.month == 3)
    lesson.says("is 3 April in London", (lesson.stated.day, lesson.stated.month) == (3, 4))
