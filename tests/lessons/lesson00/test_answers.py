import numpy as np
import pandas as pd
import pytest
from replies import assert_refused

import helpers
from forecasting_course.lessons.lesson00 import exercises as ex
from tools.lessons import code_cells

AIR = helpers.load_air_passengers()
MONTHS = AIR.to_numpy()
VIEWS = helpers.load_nfl_views()
BAKERY = helpers.load_bakery().set_index("date").sort_index()
SALES = BAKERY.query("store == 5 and product == 109")["sales"]
MONTHLY = SALES.resample("MS").sum()


def totals_of(condition):
    return BAKERY.query(condition)["sales"].resample("MS").sum()


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.summer_total, AIR["1955-06":"1955-08"], "Add them up"),
        (ex.summer_total, AIR["1955-06":"1955-08"].mean(), "the mean"),
        (ex.summer_total, AIR["1955-06":"1955-09"].sum(), "September"),
        (ex.week_before, VIEWS.dropna().shift(7), "seven rows"),
        (ex.week_before, VIEWS.shift(-7), "a week later"),
        (ex.quarters, MONTHS.reshape(48, 3).sum(axis=0), "axis=1"),
        (ex.quarters, MONTHS.reshape(3, 48).sum(axis=0), "3 months of one quarter"),
        (ex.quarters, MONTHS.reshape(36, 4).sum(axis=1), "a quarter has 3"),
        (ex.lab, MONTHLY, "all of January 2016"),
        (ex.lab, MONTHLY[1:-1], "April 2019 is missing"),
        (ex.lab, SALES.resample("MS").mean(), "needs .sum()"),
        (ex.lab, totals_of("product == 109"), "all the stores"),
        (ex.lab, totals_of("store == 5"), "all the products"),
        (ex.lab, totals_of("store > 0"), "every row"),
        (ex.lab, totals_of("store == 5 or product == 109"), "with &"),
        (ex.lab, totals_of("store == 2 and product == 109"), "store 5 and product 109"),
        (ex.lab, SALES, "several rows"),
        (ex.lab, SALES.groupby(SALES.index.month).sum(), "Januaries"),
        (ex.lab, BAKERY.resample("MS").sum(), '["sales"]'),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.week_before, VIEWS.dropna().shift(7, freq="D")),
        (ex.week_before, VIEWS.interpolate().shift(7)),
        (ex.quarters, AIR.resample("QS").sum()),
        (ex.lab, SALES.resample("ME").sum()[1:]),
        (ex.lab, SALES.groupby(SALES.index.to_period("M")).sum()[1:]),
        (ex.lab, SALES.groupby(SALES.index.strftime("%Y-%m")).sum()[1:]),
        (ex.lab, MONTHLY[1:].to_frame()),
        (ex.lab, MONTHLY.where(SALES.resample("MS").count() == MONTHLY.index.days_in_month)),
    ],
)
def test_other_right_methods_pass(exercise, answer):
    reply = exercise.check(answer)
    assert reply.passed, reply.text


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
@pytest.mark.parametrize("number", [0, 1])
def test_the_recipe_survives_an_absent_row_and_newest_first(number, tmp_path):
    path = tmp_path / "own.csv"
    AIR.drop(AIR.index[-5])[::-1].to_csv(path)
    names = {"path": path}
    exec(next(source for tags, source in code_cells(number) if "recipe" in tags), names)
    names["plt"].close()
    assert list(names["forecast"].index) == list(pd.date_range("1961", periods=12, freq="MS"))
    assert np.isfinite(names["forecast"]).all()
    assert names["forecast"].idxmax().month == 7
