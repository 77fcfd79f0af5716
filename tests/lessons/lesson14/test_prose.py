"""What lesson 14 says about its results."""

import numpy as np
import pandas as pd
import pytest

import helpers
from tools.lessons import code_cells

pytestmark = pytest.mark.lessons


def mae(rows):
    return helpers.mae(rows["actual"], rows["forecast"])


def test_the_choice_on_validation(lesson):
    means, gain = lesson.validation_mae.mean(), lesson.gain
    ratios = means.drop("seasonal naive") / means["seasonal naive"]
    lesson.says("little more than half the baseline's error", ratios.between(0.5, 0.6).all())
    lesson.says("The trees are ahead, but by less than one standard error", 0 < gain.mean() < gain.sem())
    lesson.says(f"the winner's {len(lesson.past)} validation forecasts")
    lesson.says("1959 and 1960, are the test", lesson.before_test.index[-1] == pd.Timestamp("1958-12"))


def test_the_test_and_the_forecast(lesson):
    tested, by_hand = lesson.tested, lesson.by_hand
    lesson.says("still well ahead of the baseline", mae(tested) < 0.5 * mae(lesson.simple))
    held = helpers.coverage(tested["actual"], lesson.lower, lesson.upper)
    lesson.says("The interval held more values than it promised", held > 85)
    lesson.says(
        "The summer peak is higher than any before it", by_hand["forecast"].max() > lesson.passengers.max()
    )
    lesson.says("The band is widest there", (by_hand["upper"] - by_hand["lower"]).idxmax().month in (7, 8))
    similar = np.allclose(lesson.automatic["forecast"], by_hand["forecast"], rtol=0.08)
    lesson.says("the same form as the one that we made by hand, and similar forecasts", similar)
    ours, its = (table["upper"] - table["lower"] for table in (by_hand, lesson.automatic))
    lesson.says("Its interval starts narrower than ours", its.iloc[0] < ours.iloc[0])
    notes = " ".join(lesson.automatic.attrs["notes"])
    answers = ("a yearly season", "The forecast did better", "That is too few")
    lesson.says("the answers are yes, yes and no", all(words in notes for words in answers))


def test_the_level_moves_only_the_band(lesson):
    usual, surer = lesson.automatic, helpers.auto_forecast(lesson.passengers, 12, 0.95)
    lesson.says("The forecast stays where it is", np.allclose(usual["forecast"], surer["forecast"]))
    lesson.says("accept a wider band", (surer["upper"] > usual["upper"]).all())


def test_the_saved_bakery_forecast_is_scored_on_its_own_dates(lesson):
    store, march = lesson.store, lesson.march
    lesson.says("three products, numbered 101, 109 and 110", list(store) == ["101", "109", "110"])
    won = [scores["MAE"] < scores["baseline's MAE"] for scores in lesson.marks.values()]
    lesson.says("Product 101 lost to the baseline, and the other two won", won == [False, True, True])
    for product, rows in march.groupby("series"):
        errors = store.loc["2019-03-01":"2019-03-28", product] - rows["forecast"]
        assert lesson.marks[product]["MAE"] == pytest.approx(errors.abs().mean())


def test_a_blank_forecast_is_left_out_of_the_scores(lesson):
    rows, sales = lesson.kept[lesson.kept["series"] == "101"].copy(), lesson.store["101"]
    rows.loc[rows.index[-1], ["forecast", "lower", "upper"]] = np.nan
    names = {"pd": pd, "helpers": helpers, "models": helpers.models}
    exec(next(code for _, code in code_cells(14) if "def score_saved" in code), names)
    scores = names["score_saved"](rows, sales)
    lesson.says("a date whose forecast is blank", scores == names["score_saved"](rows.iloc[:-1], sales))


def test_the_seasons_of_the_example(lesson):
    repeats, week, year = lesson.repeats, lesson.week_shape, lesson.year_shape
    lesson.says("The week and the year pass", repeats[["7 days", "365 days"]].min() > 0.3)
    lesson.says("Ten days gives a negative value", repeats["10 days"] < 0)
    lesson.says("Weekends are quiet, and so is the summer", set(week.nsmallest(2).index) == {5, 6})
    lesson.says("dip in most summers and at the turn of the year", (year[[6, 7, 8, 12, 1]] < 0).all())


def test_going_deeper(lesson):
    lesson.says("No model is best in every year", lesson.by_origin.idxmin(axis=1).nunique() > 1)
    below = (lesson.misses <= lesson.margins).mean()
    lesson.says("The margin rises with the step, and about 80%", lesson.b > 0.005 and abs(below - 0.8) < 0.03)


def test_the_recipe_survives_a_gap(tmp_path):
    path = tmp_path / "gap.csv"
    pd.read_csv(helpers.data_path("air_passengers.csv")).drop([50, 140]).to_csv(path, index=False)
    names = {"path": path}
    exec(
        next(code for tags, code in code_cells(14) if "recipe" in tags).replace(".show()", ".close()"), names
    )
    future = names["future"]
    assert list(future.index) == list(pd.date_range("1961", periods=12, freq="MS"))
    assert 622 < future["mean"].max() < 750
