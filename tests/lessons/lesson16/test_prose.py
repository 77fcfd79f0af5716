import numpy as np
import pandas as pd

HOLIDAYS = {"Easter", "Christmas", "Chinese_New_Year", "Thanksgiving"}


def test_the_generated_panel(lesson):
    median, zeros, flagged, guided, medians, mixed = lesson.quiet.values()
    lesson.says("the network is no better than the median", zeros > median - 0.2)
    lesson.says("the same network is ahead", flagged < median - 0.4)
    lesson.says("Notice how small the network's advantage is", flagged > 0.95 * median)
    lesson.says("move the error by less than a point", abs(flagged - guided) < 1)
    lesson.says("is behind the network", medians > guided + 0.1)
    lesson.says("hardly changes the score", abs(mixed - guided) < 0.25)


def test_the_guesses_for_one_page(lesson):
    weeks = lesson.four_weeks
    middles = np.median(weeks, axis=1)
    lesson.says("The origin is a Sunday", lesson.real_pages.index[-1].day_name() == "Sunday")
    lesson.says("Every Saturday and Sunday is well below", (weeks[:, 5:].max(1) < middles - 0.15).all())
    lesson.says("So is the first Monday", weeks[0, 0] < middles[0] - 0.15)
    week, long = lesson.page_medians[0].item(), lesson.page_medians[7].item()
    lesson.says("the last week says that it will stay near its level", abs(week) < 0.15)
    lesson.says("the last 34 weeks that it will fall back", long < -0.15)


def test_the_movements_of_christmas(lesson):
    peaks = lesson.by_year.idxmax()
    lesson.says("the page rises steeply up to 25 December", (peaks == "2022-12-25").all() and len(peaks) == 5)


def test_the_real_pages(lesson):
    _, plain, recent, years, holidays, final = lesson.trials.values()
    table = lesson.board.table(lesson.task)
    lesson.says("nearly six years of training data", 5.5 < len(lesson.training) / 365 < 6)
    lesson.says("within a point or two", abs(plain - table.loc["WaveNet, one input", "validation"]) < 2)
    lesson.says("change little here", abs(plain - recent) < 1.2)
    lesson.says("worth three or four points", 2.5 < recent - years < 5)
    lesson.says("changes the average by less than a point", abs(years - holidays) < 1)
    gain, moving = lesson.holiday_gain, list(HOLIDAYS - {"Christmas"})
    lesson.says("moving holidays gain more than the rest", gain[moving].mean() > gain.drop(moving).mean())
    lesson.says("far less than past years did", abs(holidays - final) < (recent - years) / 2)
    lesson.says("Most of them are several points", (lesson.gain_by_origin > 2).sum() >= 4)


def test_the_test(lesson):
    table = lesson.board.table(lesson.task)
    behind = table["test"] - table.loc["WaveNet, tuned", "test"]
    lesson.says("three or four points ahead of lesson 08's WaveNet", 2.5 < behind["WaveNet"] < 4.5)
    lesson.says("far ahead of the median of medians", behind["Median of medians, by weekday"] > 5)
    lesson.says("only about a point behind", 0.4 < behind.filter(like="Chronos").min() < 1.7)
    lesson.says("The holiday pages show", set(lesson.page_gain.nlargest(4).index) == HOLIDAYS)
    lesson.says("tends to fall short of the real total", table.loc["WaveNet, tuned", "bias"] < 0)


def test_the_forecast_is_of_the_real_future(lesson):
    forecast = lesson.future_views
    assert forecast.index[0] == lesson.panel.index[-1] + pd.Timedelta(days=1)
    assert forecast.shape == (64, 20)
