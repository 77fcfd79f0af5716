"""`auto_forecast` on histories that are not what they seem: launches, unfinished ends, typos and gaps."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from test_auto_forecast import assert_follows, by_month, days, flat, months, no_backtest, noisy, notes, shop  # noqa: F401

import helpers
from benchmarks.everyday import load_series
from helpers import auto_forecast

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("no_backtest")]
EMPTY = pytest.mark.parametrize("empty", [0, np.nan])


def ending(step, length, end="2024-06-16"):
    return pd.date_range(end=end, periods=length, freq=step)


def holds(result, values):
    return np.mean((result["lower"] <= values) & (values <= result["upper"]))


@EMPTY
@pytest.mark.parametrize(
    ("step", "before", "since"),
    [
        ("D", 180, 200),
        ("D", 500, 230),
        ("D", 700, 9),
        ("W", 26, 30),
        ("MS", 6, 7),
        ("MS", 30, 3),
        ("h", 300, 99),
    ],
)
def test_what_precedes_a_launch_is_not_history(empty, step, before, since):
    sales = noisy(flat, ending(step, before + since))
    sales.iloc[:before] = empty
    result = auto_forecast(sales, 12)
    np.testing.assert_allclose(result, auto_forecast(sales.iloc[before:], 12))
    assert_follows(result, flat, within=0.2)
    assert "The series starts on" in notes(result)


@EMPTY
@pytest.mark.parametrize("pause", [170, 300, 600])
def test_a_trial_sale_long_before_the_launch_closes_nothing(empty, pause):
    sales = noisy(flat, days(pause + 200))
    sales.iloc[1:pause] = empty
    assert_follows(auto_forecast(sales, 300), flat, within=0.15)


@pytest.mark.parametrize("times", [0, 0.1, 0.3, 0.6, 10, 1000])
@pytest.mark.parametrize("length", [144, 43])
def test_the_airlines_last_month_does_not_decide_its_year(times, length):
    air = helpers.load_air_passengers().astype(float).iloc[:length]
    clean = auto_forecast(air, 12)
    air.iloc[-1] *= times
    result = auto_forecast(air, 12)
    np.testing.assert_allclose(result["forecast"], clean["forecast"], rtol=0.1)
    assert "The last value is far" in notes(result)
    assert "Left out" not in notes(result)


def test_a_stray_minus_sign_changes_nothing_else():
    air = helpers.load_air_passengers().astype(float)
    slipped = air.mask(air.index == air.index[-2], -air)
    np.testing.assert_allclose(auto_forecast(slipped, 12), auto_forecast(air, 12), rtol=0.04)


@pytest.mark.parametrize(("step", "length"), [("W", 16), ("MS", 9), ("D", 20), ("QS", 12), ("YS", 16)])
@pytest.mark.parametrize("last", [300, 3])
def test_a_short_history_with_a_wild_end_allows_for_both_levels(step, length, last):
    sales = 0.32 * noisy(flat, ending(step, length))
    sales.iloc[-1] = last
    result = auto_forecast(sales, 4)
    np.testing.assert_allclose(result["forecast"], 32, rtol=0.15)
    assert holds(result, 32) == holds(result, last) == 1
    assert "the interval allows for both" in notes(result)


@pytest.mark.parametrize("back", [1, 2, 3, 4])
@pytest.mark.parametrize("times", [0.1, 10])
@pytest.mark.parametrize("lift", [0, -110, -300])
def test_a_typo_near_the_end_is_left_out_whatever_the_sign(back, times, lift):
    values = noisy(flat, months(20), noise=0.03)
    values.iloc[-back] *= times
    np.testing.assert_allclose(auto_forecast(values + lift, 6)["forecast"], 100 + lift, atol=8)


@pytest.mark.parametrize("values", [[20, 100, 98], [101, 99, 103, 1000, 100], [100, 104, 30]])
def test_one_odd_value_of_very_few_is_left_out(values):
    assert_follows(auto_forecast(pd.Series(values, months(len(values))), 3), flat)


def test_a_falling_trend_stops_short_of_zero():
    assert auto_forecast(pd.Series(np.linspace(100, 10, 20), months(20)), 12)["forecast"].min() > 0


def test_an_absurd_order_does_not_raise_a_slow_sellers_rate():
    sales = pd.Series(np.random.default_rng(0).poisson(0.4, 300), days(300))
    sales.iloc[-2] = 500
    assert auto_forecast(sales, 28)["forecast"].mean() == pytest.approx(0.4, rel=0.3)


@pytest.mark.parametrize(("step", "since"), [("D", 2), ("D", 3), ("D", 5), ("W", 3), ("MS", 4), ("h", 120)])
@pytest.mark.parametrize("times", [2, 0.5])
def test_a_level_that_has_just_changed_may_stay_or_go(step, since, times):
    sales = noisy(flat, ending(step, 12 * since + 60), noise=0.08)
    sales.iloc[-since:] *= times
    result = auto_forecast(sales, 12)
    assert holds(result, 100) == holds(result, 100 * times) == 1
    assert "The last values, from" in notes(result)


@pytest.mark.parametrize(("zeros", "forecast"), [(2, 100), (5, 100), (20, 0)])
def test_a_few_zeros_at_the_end_are_no_certain_end(zeros, forecast):
    sales = noisy(flat, days(300))
    sales.iloc[-zeros:] = 0
    result = auto_forecast(sales, 14)
    np.testing.assert_allclose(result["forecast"], forecast, rtol=0.05)
    assert holds(result, 0) == holds(result, 100) == 1


def test_an_unfinished_month_is_left_out_of_every_series_of_a_table():
    table = pd.DataFrame({seed: noisy(by_month, months(43), seed=seed) for seed in range(3)})
    table["new"] = noisy(flat, months(43)).iloc[-3:]
    table.iloc[-1] *= 0.4
    result = auto_forecast(table, 3)
    assert_follows(result[result["series"] == 0], by_month, within=0.15)
    assert_follows(result[result["series"] == "new"], flat, within=0.15)
    assert "unfinished" in notes(result)


def test_a_pegged_rate_is_blank_on_holidays_and_never_zero():
    rate = noisy(flat, pd.bdate_range("2020", "2024-12-13"), noise=0.0003) * 0.0746
    result = auto_forecast(rate[~rate.index.strftime("%m-%d").isin(["12-25", "01-01"])], 20)
    assert list(result.index[result["forecast"].isna()].day) == [25, 1]
    np.testing.assert_allclose(result.dropna(), 7.46, rtol=0.01)


@pytest.mark.parametrize("level", [12, 0, -12])
def test_a_thermometer_that_is_not_read_on_sundays_has_no_forecast_for_them(level):
    degrees = noisy(flat, days(200), noise=0.02) - 100 + level
    result = auto_forecast(degrees[degrees.index.day_of_week < 6], 14)
    assert (result.isna().all(axis=1) == (result.index.day_of_week == 6)).all()
    np.testing.assert_allclose(result["forecast"].dropna(), level, atol=1.5)
    assert "No values on Sundays, so their forecast is blank" in notes(result)


def test_zero_nights_and_blank_sundays_each_stay_as_they_are():
    sales = noisy(flat, ending("h", 24 * 40))
    result = auto_forecast(sales.mask(sales.index.hour < 6, 0).mask(sales.index.day_of_week == 6), 168)
    assert (result["forecast"].isna() == (result.index.day_of_week == 6)).all()
    assert_follows(result.dropna(), flat, lambda hours: hours.hour < 6)


@pytest.mark.parametrize(
    ("step", "length", "late"), [("MS", 48, 6), ("MS", 60, 30), ("D", 730, 183), ("W", 156, 26)]
)
def test_a_price_that_is_late_in_a_table_has_not_ended(step, length, late):
    price = noisy(flat, ending(step, length), noise=0.01)
    result = auto_forecast(pd.DataFrame({"prompt": price, "late": price.iloc[:-late]}), 12)
    assert_follows(result, flat)
    assert "The last value is from" in notes(result)


@pytest.mark.parametrize("shares", [[0.22, 0.15, 0.2, 0.21, 0.22], [0.4, 0.1, 0.1, 0.1, 0.3]])
@pytest.mark.parametrize("gaps", [0.1, 0.4])
def test_ratings_with_gaps_are_no_counts(shares, gaps):
    rng = np.random.default_rng(0)
    ratings = pd.Series(rng.choice([1, 2, 3, 4, 5], 500, p=shares), days(500)).mask(rng.random(500) < gaps)
    assert auto_forecast(ratings, 28)["forecast"].mean() == pytest.approx(ratings.mean(), abs=0.4)


@pytest.mark.parametrize(("holiday", "end"), [("12-25", "2024-12-10"), ("01-01", "2024-12-20")])
def test_a_holiday_counts_as_closed_when_it_fell_on_a_closed_sunday(holiday, end):
    def closed(dates):
        return (dates.day_of_week == 6) | (dates.strftime("%m-%d") == holiday)

    sales = noisy(shop, pd.date_range("2022-03-01", end))
    assert_follows(auto_forecast(sales.mask(closed(sales.index), 0), 28), shop, closed)


def test_one_closed_day_does_not_recur_because_its_date_was_once_a_sunday():
    sales = noisy(shop, pd.date_range("2022-03-01", "2024-10-10"))
    closed = (sales.index.day_of_week == 6) | (sales.index == "2023-10-23")
    assert_follows(auto_forecast(sales.mask(closed, 0), 28), shop, lambda dates: dates.day_of_week == 6)


@pytest.mark.parametrize("step", ["W-SUN", "W-MON"])
@pytest.mark.parametrize("length", [52, 60, 104, 130])
def test_a_christmas_peak_is_forecast_as_well_as_by_last_years_weeks(step, length):
    def christmas(weeks):
        to_go = (pd.to_datetime(weeks.year.astype(str) + "-12-25") - weeks).days // 7
        return 100 * pd.Series(to_go).map({0: 3, 1: 2, 2: 1.4}).fillna(1).to_numpy()

    sales = noisy(christmas, ending(step, 143, end="2024-01-31"))
    result = auto_forecast(sales.iloc[-13 - length : -13], 13)
    actual = sales.to_numpy()[-13:]
    assert helpers.mae(actual, result["forecast"]) < 1.15 * helpers.mae(actual, sales.to_numpy()[-65:-52])


@pytest.mark.parametrize(("step", "length"), [("D", 500), ("W", 70)])
def test_news_that_broke_last_december_is_not_repeated(step, length):
    views = noisy(flat, ending(step, length, end="2024-11-30"))
    views.iloc[[5, 15, 50]] *= 20
    views["2023-12-17":"2023-12-18"] *= 20
    assert_follows(auto_forecast(views, 28), flat, within=0.2)


def test_the_fourth_monday_of_may_is_not_taken_for_the_last():
    def pattern(dates):
        return np.where((dates.month == 5) & (dates.day_of_week == 0) & (dates.day > 24), 30, 100)

    assert_follows(auto_forecast(noisy(pattern, days(1800, end="2016-05-08")), 28), pattern, within=0.2)


def test_a_spike_at_another_time_of_year_is_not_repeated():
    sales = noisy(flat, ending("W", 70))
    sales.iloc[-45] *= 3
    assert_follows(auto_forecast(sales, 13), flat)


@pytest.mark.parametrize(
    ("step", "period", "length"),
    [("D", 14, 200), ("D", 14, 900), ("D", 10, 200), ("D", 28, 400), ("W", 4, 80), ("B", 10, 200)],
)
def test_a_cycle_that_the_calendar_lacks_is_found(step, period, length):
    cycle = np.random.default_rng(1).uniform(50, 200, period)
    truth = np.resize(cycle, length + 28)
    sales = noisy(lambda _: truth[:length], ending(step, length))
    result = auto_forecast(sales, 28)
    np.testing.assert_allclose(result["forecast"], truth[length:], rtol=0.1)
    assert f"a {period}-step" in notes(result)


@pytest.mark.parametrize(("step", "peak"), [("B", "BME"), ("D", "BME"), ("B", "BMS"), ("D", "ME")])
@pytest.mark.parametrize("length", [250, 800])
def test_a_peak_at_the_turn_of_the_month_keeps_its_height(step, peak, length):
    def pattern(dates):
        return np.where(dates.isin(pd.date_range("2020", "2025", freq=peak)), 300, 100)

    assert_follows(auto_forecast(noisy(pattern, ending(step, length)), 90), pattern, within=0.12)


@pytest.mark.parametrize(("sign", "limit"), [(1, {"ceiling": 100}), (-1, {"floor": -100})])
def test_a_stated_limit_holds(sign, limit):
    share = sign * pd.Series(np.linspace(40, 98, 30), months(30))
    assert auto_forecast(share, 12)["forecast"].abs().max() > 105
    result = auto_forecast(share, 12, **limit)
    assert result.abs().max().max() == abs(result["forecast"].iloc[-1]) == 100


@pytest.mark.parametrize(
    "limits", [{"ceiling": 1}, {"ceiling": "100"}, {"floor": 5, "ceiling": 5}, {"floor": np.nan}]
)
def test_an_impossible_limit_is_named(limits):
    with pytest.raises(ValueError, match="floor"):
        auto_forecast(noisy(flat, months(30)), **limits)


@pytest.mark.parametrize(("step", "length", "silent"), [("MS", 40, 10), ("W", 120, 12), ("D", 400, 40)])
def test_a_product_whose_rows_stopped_long_ago_has_a_blank_forecast_in_a_table(step, length, silent):
    sales = noisy(flat, ending(step, length))
    table = pd.DataFrame({"on sale": sales, "late": sales.iloc[:-2], "ended": sales.iloc[:-silent]})
    result = auto_forecast(table, 4)
    assert result.loc[result["series"] == "ended", "forecast"].isna().all()
    assert_follows(result[result["series"] != "ended"], flat)
    assert "If it has ended, use .fillna(0)" in notes(result)
    assert_follows(auto_forecast(table["ended"], 4), flat)


def test_slow_and_ended_products_do_not_hide_an_unfinished_month():
    table = pd.DataFrame({seed: noisy(flat, months(30), seed=seed) for seed in range(2)})
    table["new"] = noisy(flat, months(30)).iloc[-2:]
    table.iloc[-1] *= 0.4
    for name in "abc":
        table[f"slow {name}"] = np.resize([0, 1, 0, 0, 2], 30)
        table[f"ended {name}"] = noisy(flat, months(30)) * (np.arange(30) < 20)
    result = auto_forecast(table, 3)
    assert_follows(result[result["series"] == "new"], flat, within=0.15)


@EMPTY
def test_the_part_month_of_a_launch_is_no_trend(empty):
    sales = pd.Series([empty] * 20 + [60, 100, 104, 112], months(24))
    assert auto_forecast(sales, 12)["forecast"].max() < 115


def test_a_launch_on_a_weekend_is_no_trend():
    sales = pd.Series([0] * 50 + [490, 360, 840, 860], days(54))
    assert auto_forecast(sales, 28)["forecast"].between(500, 900).all()


@pytest.mark.parametrize("end", ["2024-02-14", "2024-07-16"])
def test_an_off_season_is_whole_though_its_dates_fell_on_weekends(end):
    def closed(dates):
        return ~dates.month.isin(range(4, 10))

    sales = noisy(flat, ending("B", 780, end))
    assert_follows(auto_forecast(sales.mask(closed(sales.index), 0), 120), flat, closed)


def test_a_christmas_product_stays_off_until_its_season():
    def closed(weeks):
        return 100 * weeks.month + weeks.day < 1116

    sales = noisy(flat, ending("W", 197, end="2024-09-30"))
    assert_follows(auto_forecast(sales.mask(closed(sales.index), 0), 12), flat, closed)


@EMPTY
def test_a_first_sunday_is_a_closure_and_no_launch(empty):
    def closed(hours):
        return (hours.hour < 8) | (hours.hour > 18) | (hours.day_of_week == 6)

    sales = noisy(flat, pd.date_range("2024-06-09", periods=14 * 24, freq="h"))
    result = auto_forecast(sales.mask(closed(sales.index), empty), 48)
    assert_follows(result, flat, closed, form="zero" if empty == 0 else "nan")


def test_a_tariff_that_rose_two_months_ago_stays_up():
    tariff = noisy(flat, months(30), noise=0.002) * np.repeat([1, 1.2], [28, 2])
    np.testing.assert_allclose(auto_forecast(tariff, 6)["forecast"], 120, rtol=0.03)


def test_noise_seldom_passes_for_a_cycle():
    histories = (noisy(flat, ending("W", length), seed=length) for length in range(13, 60))
    assert sum("-step" in notes(auto_forecast(history, 4)) for history in histories) <= 3


SERIES = load_series()


def test_one_busy_hour_does_not_lift_the_next_two_days():
    traffic = SERIES["i94_traffic"][0][:"2018-09-28 23:00"].iloc[-1152:]
    busy = traffic.mask(traffic.index == traffic.index[-1], 2835)
    usual = auto_forecast(traffic.iloc[:-1], 49)["forecast"].mean()
    assert auto_forecast(busy, 48)["forecast"].mean() == pytest.approx(usual, rel=0.1)


@cache
def real(name):
    """A real series up to a random date, its horizon, and its forecast."""
    values, horizon = SERIES[name]
    end = len(values) - np.random.default_rng(list(name.encode())).integers(len(values) // 5)
    history = values.iloc[:end].iloc[-750:]
    return history, horizon, auto_forecast(history, horizon)


def late_launch(history, rng):
    before = pd.date_range(end=history.index[0], periods=rng.integers(10, 60), freq=history.index.freq)[:-1]
    return pd.concat([pd.Series(rng.choice([0, np.nan]), before), history])


def unfinished_end(history, rng):
    return history.mask(history.index == history.index[-1], history * rng.uniform(0.1, 0.5))


def typo(history, rng):
    return history.mask(
        history.index == history.index[-rng.integers(1, 5)], history * rng.choice([0.1, 10, 100])
    )


def regular_gap(history, rng):
    dates = history.index
    place = {"h": dates.hour, "D": dates.day_of_week, "M": dates.month}.get(
        dates.freqstr[0], np.arange(len(dates)) % 9
    )
    return history.mask(place == rng.integers(1, 7))


@pytest.mark.parametrize("mishap", [late_launch, unfinished_end, typo, regular_gap])
@pytest.mark.parametrize("name", SERIES)
def test_a_mishap_moves_a_real_forecast_little_or_is_named_and_allowed_for(name, mishap):
    history, horizon, clean = real(name)
    result = auto_forecast(mishap(history, np.random.default_rng([0, *name.encode()])), horizon)
    blank = result["forecast"].isna()
    assert not blank.any() or (mishap is regular_gap and blank.mean() < 0.2 and "blank" in notes(result))
    result, clean = result[~blank], clean[~blank]
    moved = (result["forecast"] - clean["forecast"]).abs().mean()
    little = max((clean["upper"] - clean["lower"]).mean() / 2, 0.05 * clean["forecast"].mean())
    named = any(words in notes(result) for words in ("The last value", "Left out", "Skipped"))
    assert moved < little or (named and holds(result, clean["forecast"]) > 0.9)


@pytest.mark.parametrize("name", list(SERIES)[::3])
def test_other_units_give_the_same_real_forecast(name):
    history, horizon, clean = real(name)
    unit = np.random.default_rng(list(name.encode())).choice([1e-3, 2.54, 1e6, -1])
    result = auto_forecast(history * unit, horizon)
    np.testing.assert_allclose(np.sort(result / unit), np.sort(clean), rtol=1e-6, atol=1e-9)
