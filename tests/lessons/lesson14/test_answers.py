import pandas as pd
import pytest
from replies import assert_refused

from forecasting_course.lessons.lesson14 import exercises as ex
from helpers import auto_forecast, future_index, models, read_series


def report(**options):
    return read_series(ex.shop_file(), **{"dayfirst": True, "where": {"Shop": "North"}} | options)


def by_period(daily):
    months = daily.dropna().groupby(lambda day: day.to_period("M")).agg(["sum", "size"])
    return months["sum"][months["size"] == months.index.days_in_month]


def test_the_report_needs_both_arguments():
    for left_out, cause in [("dayfirst", "ambiguous"), ("where", "several series")]:
        with pytest.raises(ValueError, match=cause):
            report(**{left_out: None})


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.read_the_report, report(dayfirst=False), "day first"),
        (ex.read_the_report, report(where={"Shop": "South"}), "South"),
        (ex.read_the_report, report(where=None, duplicates="sum"), "both shops"),
        (ex.read_the_report, report().fillna(0), "unknown"),
        (ex.read_the_report, report().dropna(), "each day"),
        (ex.whole_months, lambda daily: daily.resample("MS").sum(), "incomplete"),
        (ex.whole_months, lambda daily: daily.resample("MS").sum()[1:-1], "missing day"),
        (ex.lucky_winner, lambda validation, test: validation.min(), "just as lucky"),
        (ex.lucky_winner, lambda validation, test: test.mean(), "lowest validation"),
        (ex.next_dates, lambda y, h: pd.date_range(y.index[-1], periods=h, freq=y.index.freq), "later"),
        (ex.next_dates, lambda y, h: pd.date_range(y.index[-1], periods=h + 1)[1:], "business-day"),
    ],
)
def test_mistakes_get_advice(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (ex.whole_months, by_period),
        (ex.lucky_winner, lambda validation, test: test.iloc[validation.argmin()]),
        (ex.next_dates, future_index),
        (ex.next_dates, lambda y, h: [y.index[-1] + k * y.index.freq for k in range(1, h + 1)]),
    ],
)
def test_other_right_methods_pass(exercise, answer):
    assert exercise.check(answer).passed


def cafe(**options):
    right = {"where": {"Branch": "Harbour"}, "missing": ["power cut"], "duplicates": "sum"}
    return read_series(ex.cafe_file(), **right | options)


def test_the_cafes_file_holds_the_labs_history():
    takings, history = cafe(), ex.lab.history()
    assert takings.index.equals(history.index)
    assert takings.count() == (history > 0).sum() - 1
    assert (takings - history).abs().max() < 1e-9


@pytest.mark.parametrize("left_out", ["missing", "duplicates"])
def test_the_cafes_file_is_refused_at_first(left_out):
    with pytest.raises(ValueError, match=left_out):
        cafe(**{left_out: None})


@pytest.mark.parametrize("forecaster", [models.seasonal_naive, models.holt_winters])
def test_other_methods_pass_the_lab_with_sundays_at_zero(forecaster):
    assert ex.lab.check(forecaster(cafe().fillna(0), 28)).passed
    assert_refused(ex.lab.check(forecaster(cafe(), 28)), "zero on Sundays")


@pytest.mark.parametrize(
    "slip",
    [{"duplicates": "mean"}, {"duplicates": "first"}, {"where": None}, {"where": {"Branch": "Station"}}],
)
def test_a_misread_file_fails_the_lab(slip):
    assert_refused(ex.lab.check(auto_forecast(cafe(**slip), 28).fillna(0)), "sum of Harbour's two")
