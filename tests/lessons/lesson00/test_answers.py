import pytest
from replies import assert_refused

import helpers
from forecasting_course.lessons.lesson00 import exercises as ex

AIR = helpers.load_air_passengers()
MONTHS = AIR.to_numpy()
THEIRS = ex.shop_sales(27, 110)
OPEN = THEIRS.iloc[-28:][THEIRS > 0]
BAKERY = helpers.load_bakery().set_index("date").sort_index()
SALES = BAKERY.query("store == 5 and product == 109")["sales"]
MONTHLY = SALES.resample("MS").sum()


def by_weekday(sales):
    return sales.groupby(sales.index.day_name()).mean()


def totals_of(condition):
    return BAKERY.query(condition)["sales"].resample("MS").sum()


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.other_shop, by_weekday(THEIRS.iloc[-28:]), "open on all four"),
        (ex.other_shop, by_weekday(THEIRS[THEIRS > 0]), "whole history"),
        (ex.other_shop, by_weekday(THEIRS[THEIRS > 0].iloc[-28:]), "29 days"),
        (ex.new_till, by_weekday(ex.till_export().iloc[:28]), "not right"),
        (ex.rescue, lambda flu: flu.shift(1), "last week's 0.215"),
        (ex.rescue, lambda flu: flu.shift(1) + flu.diff(), "known in time"),
        (ex.rescue, lambda flu: flu.shift(52), "NaN"),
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
        (ex.other_shop, by_weekday(OPEN).round()),
        (ex.other_shop, OPEN.groupby(OPEN.index.day_of_week).mean()),
        (ex.rescue, lambda flu: (flu + flu.diff()).shift(1)),
        (ex.rescue, lambda flu: flu.shift(1) ** 2 / flu.shift(2)),
        (ex.lab, SALES.groupby([SALES.index.year, SALES.index.month]).sum().iloc[1:]),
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
