import numpy as np
import pytest

import helpers
from forecasting_course.lessons.lesson01 import exercises as ex


def validation_mae(lesson, forecast):
    return helpers.mae(lesson.actual, forecast.loc[635:999])


def test_the_reference_table(lesson):
    scores = [
        tuple(round(metric(lesson.y[1000:], forecast[1000:]), 4) for metric in (helpers.mse, helpers.mae))
        for forecast in lesson.forecasts.values()
    ]
    assert scores == [
        (61.8275, 5.9379),
        (106.6746, 7.1424),
        (52.9737, 5.8393),
        (33.4523, 4.5694),
        (25.4416, 4.0071),
    ]


def test_the_series(lesson):
    lesson.says(f"which is about {lesson.trend[365] - lesson.trend[0]:.0f} a year")
    lesson.says("It jumps twice in each cycle", (lesson.season.diff().abs() > 5).sum() == 2 * 4)
    lesson.says("our series with the original parameters", np.allclose(lesson.task.series, lesson.y))
    steps = lesson.task.targets("validation")["date"]
    lesson.says(f"the validation period, steps {steps.min()} to {steps.max()}")


def test_naive_and_the_moving_average(lesson):
    lesson.says(f"the naive forecast misses by {lesson.mae:.1f} on average")
    last = lesson.small.iloc[-1]
    lesson.says(f'the "forecast" is {last["no shift"]:.0f}, the mean of 40 and 100')
    lesson.says(f"The honest forecast is {last['shift(1)']:.0f}")
    average = validation_mae(lesson, lesson.average)
    lesson.says(f"Its validation MAE is {lesson.mae:.2f}, against {average:.2f} for the window of 30")


def test_differencing_and_smoothing(lesson):
    lesson.says("should be 18.25 plus noise", np.allclose((lesson.y - lesson.noise).diff(365)[365:], 18.25))
    strays = (lesson.growth - 18.25).abs().max()
    lesson.says("The growth never strays far from the dotted line", strays < 0.6 * lesson.d.std())
    lesson.says(
        f"only a little better than the naive forecast's {lesson.mae:.2f}",
        0.93 < lesson.last_year_mae / lesson.mae < 1,
    )
    lesson.says(f"The MAE falls from {lesson.last_year_mae:.2f} to {lesson.smoothed_mae:.2f}")
    windows = [validation_mae(lesson, lesson.y.rolling(w).mean().shift(1)) for w in range(1, 31)]
    lesson.says("our best score so far", lesson.smoothed_mae < min(windows))
    lesson.says("a clear win over the naive forecast", lesson.smoothed_mae < 0.85 * lesson.mae)


def test_the_leak_and_the_floor(lesson):
    lesson.says("it beats all of ours", lesson.suspect_mae < lesson.smoothed_mae)
    floor = validation_mae(lesson, lesson.trend + lesson.season)
    lesson.says("A score below the floor, like the one in exercise 3", lesson.suspect_mae < floor)
    scores = [helpers.mae(lesson.test_values, forecast[1000:]) for forecast in lesson.forecasts.values()]
    naive, *_, smoothed, perfect = scores
    lesson.says("The smoothed forecast wins again", smoothed == min(scores[:-1]))
    lesson.says(f"the MAE is {naive:.2f}, and with perfect knowledge it would be {perfect:.2f}")
    lesson.says(f"closed {(naive - smoothed) / (naive - perfect):.0%} of that gap")


def test_the_scoreboard(lesson):
    table = lesson.board.table(lesson.task)
    assert len(table) == 4
    lesson.says("It picks the smoothed forecast", table.index[0] == "Smoothed last year + growth")
    for name in table.index:
        for split in ("validation", "test"):
            results = lesson.board.results(lesson.task, name, split)
            same = np.allclose(results["forecast"], lesson.forecasts[name][results["date"]])
            lesson.says("Both columns repeat the MAEs that we computed with shifts", same)


def test_how_far_the_forecasters_reach(lesson):
    whole_year = lesson.last_year_plus_growth(lesson.y, 365)
    lesson.says("can look a whole year ahead", np.isfinite(whole_year).sum() == 365)
    lesson.says(
        f"can therefore look {np.isfinite(lesson.smoothed_plus_growth(lesson.y, 365)).sum()} steps ahead"
    )


def test_the_recipe_and_the_lab(lesson):
    lesson.says(f"lifted by about {lesson.recent_growth:.0f} thousand passengers a month")
    lesson.says(f"The forecast for {lesson.dates[1].year} has the shape of 1960")
    years = ex.lab.history().index.year
    lesson.says(f"for each month from {years[0]} to {years[-1]}", ex.lab.history().notna().all())
    lesson.says(f"Forecast the {ex.lab.horizon} months of {ex.lab.future().index[0].year}")


def test_going_deeper(lesson):
    lesson.says(
        "half as tall and comes 90 steps earlier", np.allclose(2 * lesson.earlier[:-90], lesson.season[90:])
    )
    correlations = lesson.white.autocorr(), lesson.sticky.autocorr()
    lesson.says("close to 0 for white noise", correlations == pytest.approx((0, lesson.phi), abs=0.03))
    jumps = lesson.season.diff().abs()[1000:] > 5
    lesson.says("Those three steps are the jumps", set(lesson.worst.index) == set(jumps.index[jumps]))
    lesson.says(
        f"fewer than 1% of the steps, but they make up {lesson.share_of_mse:.0%} of the MSE",
        len(lesson.test_errors) > 300,
    )
