import pandas as pd
from replies import assert_refused

from forecasting_course.lessons.lesson17 import exercises as ex


def test_absent_rows():
    assert ex.absent_rows.check(lambda sold, first, last: sold.sum() / len(pd.date_range(first, last))).passed
    assert_refused(ex.absent_rows.check(lambda sold, *_: sold.resample("D").sum().mean()), "before the first")


def test_how_many_cakes():
    for cakes, advice in [(8, "median"), (11, "80% quantile"), (6, "7 days of 9"), (5.6, "whole")]:
        assert_refused(ex.how_many_cakes.check(cakes), advice)


def means_by(*keys):
    history, future = (
        rows.assign(day=rows.index.day_of_week) for rows in (ex.lab.history(), ex.lab.future())
    )
    return future.join(history.groupby(list(keys))["units"].mean(), on=list(keys))["units"]


def test_the_lab_accepts_other_methods():
    assert ex.lab.check(means_by("sku", "day", "promo").fillna(0)).passed
    product = means_by("sku", "promo") * means_by("day") / ex.lab.history()["units"].mean()
    assert ex.lab.check(list(product)).passed


def test_the_lab_refuses_typical_slips():
    assert_refused(ex.lab.check(means_by("sku", "day")), "promo")
    assert_refused(ex.lab.check(means_by("sku", "promo")), "weekday")
    assert_refused(ex.lab.check(means_by("day", "promo")), "level")
