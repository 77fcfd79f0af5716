"""`auto_forecast` on made-up series whose right forecast is known."""

import numpy as np
import pandas as pd
import pytest
from dateutil.easter import easter

import helpers
from helpers import auto_forecast

pytestmark = pytest.mark.filterwarnings("error")
WEEK = np.array([0.8, 0.9, 0.9, 1.0, 1.1, 1.4, 0.9])
YEAR = np.array([850, 900, 950, 1000, 1000, 1050, 1050, 1000, 1000, 1100, 1400, 2000.0])


@pytest.fixture
def no_backtest(monkeypatch):
    """The backtest takes most of the time, and changes no forecast."""
    monkeypatch.setattr("forecasting_course.own_data.auto.backtest.run_backtest", lambda *_: {"tested": 0})


def noisy(pattern, dates, noise=0.05, seed=0):
    wobble = np.random.default_rng(seed).normal(1, noise, len(dates))
    return pd.Series(np.asarray(pattern(dates)) * wobble, dates)


def shop(dates):
    return 600 * WEEK[dates.day_of_week]


def by_month(dates):
    return YEAR[dates.month - 1]


def flat(dates):
    return np.full(len(dates), 100.0)


def days(periods=1095, end="2024-06-16"):
    return pd.date_range(end=end, periods=periods)


def months(periods):
    return pd.date_range(end="2024-12-01", periods=periods, freq="MS")


def written_as(series, closed, form):
    return series[~closed] if form == "absent" else series.mask(closed, 0 if form == "zero" else np.nan)


def notes(result):
    return " ".join(result.attrs["notes"])


def assert_follows(result, pattern, closed=None, within=0.1, form="zero"):
    is_closed = np.zeros(len(result), bool) if closed is None else closed(result.index)
    expected = np.where(is_closed, 0 if form == "zero" else np.nan, pattern(result.index))
    np.testing.assert_allclose(result["forecast"], expected, rtol=within)
    np.testing.assert_array_equal(result["upper"][is_closed], expected[is_closed])


FORMS = pytest.mark.parametrize("form", ["absent", "nan", "zero"])


@FORMS
@pytest.mark.parametrize(
    ("weekdays", "length"), [([6], 1095), ([0], 30), ([1, 2], 200), ([0, 1, 2, 3, 4], 200)]
)
def test_nothing_is_sold_on_a_closed_weekday(form, weekdays, length):
    def closed(dates):
        return dates.day_of_week.isin(weekdays)

    sales = noisy(shop, days(length))
    result = auto_forecast(written_as(sales, closed(sales.index), form), 28)
    assert_follows(result, shop, closed, within=0.12, form=form)
    assert ("Closed on" if form == "zero" else "No values on") in notes(result)


def test_weekdays_only_are_forecast_on_weekdays_even_with_holidays_absent():
    sales = noisy(shop, pd.bdate_range("2024-01-01", "2024-06-14"))
    result = auto_forecast(sales.drop(sales.index[[20, 61]]), 10)
    assert result.index.equals(pd.bdate_range("2024-06-17", periods=10))
    assert_follows(result, shop)


@FORMS
@pytest.mark.parametrize("length", [10, 60])
def test_nothing_is_sold_at_night_or_over_lunch(form, length):
    def closed(hours):
        return (
            (hours.hour < 7)
            | (hours.hour > 17)
            | (hours.hour == 13)
            | ((hours.day_of_week == 6) & (length > 14))
        )

    sales = noisy(flat, pd.date_range("2024-03-04", periods=24 * length, freq="h"))
    result = auto_forecast(written_as(sales, closed(sales.index), form), 168)
    assert_follows(result, flat, closed, form=form)


@FORMS
@pytest.mark.parametrize("step", ["D", "MS", "W"])
@pytest.mark.parametrize("first_year", [2020, 2022])
def test_nothing_is_sold_out_of_season(form, step, first_year):
    sales = noisy(flat, pd.date_range(f"{first_year}-04-01", "2023-10-31", freq=step))
    closed = (sales.index.month < 4) | (sales.index.month > 10)
    result = auto_forecast(written_as(sales, closed, form), {"D": 300, "MS": 10, "W": 43}[step])
    if step == "W":  # a week at the edge of the season may fall on either side
        result = result[~result.index.strftime("%m-%d").isin(["03-31", "04-07", "11-05"])]
    assert_follows(result, flat, lambda dates: (dates.month < 4) | (dates.month > 10), form=form)
    assert "December" in notes(result)


@FORMS
def test_nothing_is_sold_on_public_holidays(form):
    def closed(dates):
        easter_monday = dates.isin(
            [pd.Timestamp(easter(y)) + pd.Timedelta(days=1) for y in range(2020, 2026)]
        )
        thanksgiving = (dates.month == 11) & (dates.day_of_week == 3) & (dates.day >= 22) & (dates.day <= 28)
        return dates.strftime("%m-%d").isin(["12-25", "01-01"]) | easter_monday | thanksgiving

    sales = noisy(shop, days(end="2024-11-10"))
    assert_follows(auto_forecast(written_as(sales, closed(sales.index), form), 200), shop, closed, form=form)


@FORMS
@pytest.mark.parametrize("weeks", [4, 12])
def test_a_weekday_that_changed_recently_stays_as_it_is_now(form, weeks):
    sales = noisy(shop, days())
    wednesday, recent = sales.index.day_of_week == 2, sales.index.isin(days(7 * weeks))
    assert_follows(auto_forecast(written_as(sales, wednesday & ~recent, form), 14), shop)
    closed_now = auto_forecast(written_as(sales, wednesday & recent, form), 14)
    assert_follows(closed_now, shop, lambda dates: dates.day_of_week == 2, form=form)


def test_the_odd_open_sunday_does_not_open_them_all():
    sales = noisy(shop, days())
    closed = (sales.index.day_of_week == 6) & ~sales.index.isin(sales.index[::-70])
    assert_follows(auto_forecast(sales.mask(closed, 0), 14), shop, lambda dates: dates.day_of_week == 6)


@pytest.mark.parametrize("share", [0.03, 0.2, 0.5])
def test_values_missing_by_chance_close_nothing(share):
    sales = noisy(shop, days())
    assert_follows(auto_forecast(sales.mask(np.random.default_rng(1).random(1095) < share), 60), shop)


@pytest.mark.parametrize("length", [13, 15, 18, 23, 24, 30])
def test_a_short_history_still_has_its_year(length):
    result = auto_forecast(noisy(by_month, months(length), noise=0.03), 12)
    assert_follows(result, by_month, within=0.15)
    assert "history is short" in notes(result)


def test_a_late_start_is_a_short_history_too():
    sales = noisy(by_month, months(14), noise=0.03).reindex(months(48))
    assert_follows(auto_forecast(sales, 12), by_month, within=0.15)


def test_a_short_history_of_noise_seldom_has_a_year():
    found = [
        "Found no season" not in notes(auto_forecast(noisy(flat, months(16), seed=s))) for s in range(30)
    ]
    assert sum(found) <= 6


def test_a_long_horizon_gets_a_forecast_and_a_note_on_the_test():
    result = auto_forecast(noisy(by_month, months(48)), 24)
    assert_follows(result, by_month)
    assert "reached 16 of 24 steps" in notes(result)


@pytest.mark.parametrize(("step", "length"), [("30min", 40), ("h", 21), ("5min", 30)])
def test_a_daily_and_a_weekly_season_are_both_used(step, length):
    def office(times):
        return np.where((times.day_of_week < 5) & (times.hour >= 9) & (times.hour < 17), 100, 30)

    times = pd.date_range("2024-01-01", freq=step, end=pd.Timestamp("2024-01-01") + pd.Timedelta(days=length))
    result = auto_forecast(noisy(office, times, noise=0.03), 7 * len(times) // length)
    assert_follows(result, office, within=0.12)


def test_a_weekly_and_a_yearly_season_are_both_used():
    def pattern(dates):
        return shop(dates) * (1 + 0.4 * np.sin(2 * np.pi * dates.day_of_year / 365.25))

    result = auto_forecast(noisy(pattern, days()), 365)
    assert_follows(result, pattern)
    assert "a weekly and a yearly season" in notes(result)


def test_a_peak_on_one_date_survives_beside_a_smooth_year():
    def pattern(dates):
        valentine = np.where(dates.strftime("%m-%d") == "02-14", 3, 1)
        return shop(dates) * (1 + 0.2 * np.sin(2 * np.pi * dates.day_of_year / 365.25)) * valentine

    assert_follows(auto_forecast(noisy(pattern, days(end="2024-01-31"), noise=0.12), 28), pattern, within=0.2)


@pytest.mark.parametrize(("step", "length"), [("W", 160), ("QS", 16), ("QE-NOV", 16), ("ME", 48), ("B", 800)])
def test_the_year_is_found_at_any_step(step, length):
    def pattern(dates):
        return 100 + 40 * np.sin(2 * np.pi * dates.day_of_year / 365.25)

    assert_follows(
        auto_forecast(noisy(pattern, pd.date_range("2020", periods=length, freq=step), 0.02)), pattern
    )


def test_a_season_may_cross_zero():
    def pattern(dates):
        return 5 - 12 * np.cos(2 * np.pi * dates.month / 12)

    dates = months(60)
    result = auto_forecast(pd.Series(pattern(dates) + np.random.default_rng(0).normal(0, 0.5, 60), dates))
    np.testing.assert_allclose(result["forecast"], pattern(result.index), atol=1)


@pytest.mark.parametrize("aware", [True, False])
@pytest.mark.parametrize("end", ["2024-03-29", "2024-04-03"])
def test_the_day_follows_the_local_clock(aware, end):
    def peak(times):
        local = (times if times.tz else times.tz_localize("UTC")).tz_convert("Europe/Berlin")
        return np.where(local.hour == 8, 300, 100)

    load = noisy(peak, pd.date_range(end=end, periods=1000, freq="h", tz="Europe/Berlin" if aware else None))
    load.attrs = {} if aware else {"timezone": "Europe/Berlin"}
    assert_follows(auto_forecast(load, 120), peak)


@pytest.mark.parametrize("depth", [0, 0.005, 0.3])
def test_an_old_shock_leaves_the_forecast_and_interval_alone(depth):
    sales = noisy(by_month, months(96))
    sales["2020-03":"2021-05"] *= depth
    result = auto_forecast(sales, 12)
    assert_follows(result, by_month)
    assert ((result["upper"] - result["lower"]) / result["forecast"]).between(0.05, 0.35).all()


@pytest.mark.parametrize("since", [20, 100, 400])
@pytest.mark.parametrize("change", [0.4, 2])
def test_a_shift_in_level_is_followed(since, change):
    sales = noisy(shop, days())
    sales.iloc[-since:] *= change
    result = auto_forecast(sales, 28)
    assert_follows(result, lambda dates: change * shop(dates))
    assert ((result["upper"] - result["lower"]) / result["forecast"]).max() < 0.6


def test_one_wild_last_value_does_not_become_the_level():
    sales = noisy(shop, days(200))
    sales.iloc[-1] *= 10
    assert_follows(auto_forecast(sales, 14), shop, within=0.2)


def test_a_trend_goes_on():
    years = pd.date_range("2000", periods=20, freq="YS")
    result = auto_forecast(pd.Series(100 + 10.0 * np.arange(20), years), 3)
    np.testing.assert_allclose(result["forecast"], [300, 310, 320], rtol=0.03)


def test_a_random_walk_is_forecast_about_as_well_as_by_its_last_value():
    ours = naive = 0
    for seed in range(10):
        price = pd.Series(100 * np.exp(np.random.default_rng(seed).normal(0, 0.01, 820).cumsum()), days(820))
        ours += helpers.mae(price.iloc[800:], auto_forecast(price.iloc[:800], 20)["forecast"])
        naive += (price.iloc[800:] - price.iloc[799]).abs().mean()
    assert ours < 1.1 * naive


@pytest.mark.parametrize("rate", [0.05, 0.4, 1.5])
def test_intermittent_sales_get_their_mean_rate(rate):
    sales = pd.Series(np.random.default_rng(0).poisson(rate, 730), days(730))
    result = auto_forecast(sales, 28)
    assert result["forecast"].sum() == pytest.approx(28 * rate, rel=0.3)
    assert (result["lower"] == 0).all()


def test_car_parts_get_a_rate_and_not_zero():
    parts = pd.read_csv(helpers.data_path("car_parts.csv"), index_col=0, parse_dates=True).dropna(axis=1)
    parts = parts.iloc[:, ::8]
    rates = auto_forecast(parts, 12).groupby("series")["forecast"].mean()
    assert (rates > 0).all()
    assert rates.mean() == pytest.approx(parts.iloc[-24:].to_numpy().mean(), rel=0.2)


@pytest.mark.parametrize(
    "sales",
    [
        "000000000000000000000060000000000",  # one order is no season
        "053400225201220002000200032",  # a month that was empty twice is not closed
        "000000000000000000000001154",  # four small sales are no trend
    ],
)
def test_sparse_sales_show_no_pattern_by_chance(sales):
    forecast = auto_forecast(pd.Series(list(map(int, sales)), months(len(sales))), 12)["forecast"]
    assert forecast.min() > 0
    assert forecast.max() == pytest.approx(forecast.min())


def test_a_part_that_sells_only_in_winter_has_an_off_season():
    dates = months(48)
    sales = pd.Series(np.random.default_rng(0).poisson(np.where(dates.month > 9, 3, 0)), dates)
    forecast = auto_forecast(sales, 12)["forecast"]
    assert forecast.iloc[:9].max() < 0.2 < 2 < forecast.iloc[9:].min()


def test_a_rate_follows_a_decline_that_few_sales_cannot_prove():
    sales = pd.Series([1, 0, 2, 0] * 6 + [1, 0, 0, 0] * 4, months(40))
    assert auto_forecast(sales, 1)["forecast"].iloc[0] < 0.4  # the mean is 0.55, and that of late 0.25


@pytest.mark.parametrize("filler", [0, np.nan])
def test_products_that_start_late_or_have_ended(filler):
    sales = noisy(shop, days())
    late, ended = sales.copy(), sales.copy()
    late.iloc[:-60], ended.iloc[-200:] = filler, 0
    result = auto_forecast(pd.DataFrame({"all along": sales, "late": late, "ended": ended}), 14)
    assert_follows(result[result["series"] == "late"], shop)
    assert (result.loc[result["series"] == "ended", "upper"] == 0).all()
    assert "seems to have ended" in " ".join(result.attrs["series_notes"]["ended"])


@pytest.mark.parametrize("gap", [3, 40])
def test_a_trailing_gap_is_unknown_and_not_closed(gap):
    sales = noisy(shop, days())
    sales.iloc[-gap:] = np.nan
    result = auto_forecast(sales, 14)
    assert result.index[0] == pd.Timestamp("2024-06-17")
    assert_follows(result, shop)
    assert "The last value is from" in notes(result)


@pytest.mark.parametrize("value", [0, 7, -3, 1e300, 1e-300])
@pytest.mark.parametrize("length", [1, 3, 800])
def test_a_constant_stays(value, length):
    result = auto_forecast(pd.Series(float(value), days(length)), 5)
    np.testing.assert_allclose(result["forecast"], value)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_unit_does_not_matter(unit):
    sales = noisy(by_month, months(60))
    np.testing.assert_allclose(auto_forecast(sales * unit), auto_forecast(sales) * unit)


def test_three_values_get_a_forecast_and_a_warning():
    result = auto_forecast(pd.Series([10, 14, 12], months(3)), 4)
    assert result["forecast"].between(10, 14).all()
    assert (result["upper"] - result["lower"] > 2).all()
    assert "too few values to test" in notes(result)


def test_a_very_long_history_is_cut_with_a_note():
    result = auto_forecast(noisy(flat, pd.date_range("2020", periods=300_000, freq="h")), 24)
    assert_follows(result, flat)
    assert "Only the last 50,000" in notes(result)


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95])
@pytest.mark.usefixtures("no_backtest")
def test_the_interval_holds_its_share(level):
    held = []
    for seed in range(25):
        sales = noisy(shop, days(228), noise=0.1, seed=seed)
        result = auto_forecast(sales.iloc[:200], 28, level)
        held.append(helpers.coverage(sales.iloc[200:], result["lower"], result["upper"]))
    assert np.mean(held) == pytest.approx(100 * level, abs=8)


@pytest.mark.parametrize("seed", range(60))
def test_any_series_gets_ordered_finite_bounds(seed):
    rng = np.random.default_rng(seed)
    length = int(rng.choice([2, 5, 9, 14, 30, 70, 400, 800]))
    step = rng.choice(["min", "h", "D", "B", "W", "2W", "MS", "QE"])
    values = [rng.normal(size=length).cumsum(), rng.poisson(0.3, length), rng.lognormal(0, 3, length)][
        seed % 3
    ]
    series = pd.Series(values, pd.date_range("2000", periods=length, freq=step))
    series.iloc[1:] = series.iloc[1:].where(rng.random(length - 1) >= rng.choice([0, 0.1, 0.8]), 0)
    series = series.mask((rng.random(length) < rng.choice([0, 0.2, 0.9])) & (np.arange(length) != 1))
    result = auto_forecast(series, int(rng.integers(1, 40)))
    assert np.isfinite(result.to_numpy()).all()
    assert result["forecast"].between(result["lower"], result["upper"]).all()
    assert series.min() < 0 or result["lower"].min() >= 0


def test_a_log_added_up_without_its_empty_days_still_gets_its_rate():
    sales = pd.Series(np.random.default_rng(0).poisson(0.4, 730), days(730))
    assert auto_forecast(sales[sales > 0], 28)["forecast"].sum() == pytest.approx(11.2, rel=0.25)


def test_one_refund_does_not_hide_an_intermittent_rate():
    sales = pd.Series(np.random.default_rng(0).poisson(0.4, 730), days(730))
    sales.iloc[100] = -1
    assert auto_forecast(sales, 28)["forecast"].sum() == pytest.approx(11.2, rel=0.25)


@pytest.mark.parametrize(("step", "length"), [("D", 550), ("D", 730), ("B", 523), ("W", 80)])
def test_a_strong_year_is_found_in_under_three(step, length):
    def pattern(dates):
        return 100 + 50 * np.sin(2 * np.pi * dates.day_of_year / 365.25)

    result = auto_forecast(
        noisy(pattern, pd.date_range("2021", periods=length, freq=step), 0.02), length // 3
    )
    assert_follows(result, pattern, within=0.15)


def test_a_quiet_shop_is_closed_only_when_it_never_sells():
    def closed(hours):
        return (hours.hour < 7) | (hours.hour > 17) | (hours.day_of_week == 6)

    hours = pd.date_range("2024-01-01", periods=24 * 70, freq="h")
    sales = pd.Series(np.random.default_rng(0).poisson(np.where(closed(hours), 0, 0.8)), hours)
    assert_follows(auto_forecast(sales, 168), lambda hours: np.full(168, 0.8), closed, within=0.2)


def test_years_of_hours_have_three_seasons_and_quiet_nights():
    result = auto_forecast(helpers.load_bikes()["cnt"], 48)
    assert "a daily, a weekly and a yearly season" in notes(result)
    assert result["forecast"].iloc[27] < result["forecast"].iloc[41] / 20


@pytest.mark.parametrize(("step", "length"), [("B", 300), ("D", 425), ("h", 200), ("W", 60), ("MS", 14)])
@pytest.mark.parametrize("walks", [True, False])
@pytest.mark.usefixtures("no_backtest")
def test_little_more_than_one_cycle_of_chance_seldom_passes_for_a_season(step, length, walks):
    moves = np.random.default_rng(0).normal(0, 0.015, (length, 30))
    logs = moves.cumsum(axis=0) if walks else moves
    table = pd.DataFrame(100 * np.exp(logs), pd.date_range("2020", periods=length, freq=step))
    found = ["Found no season" not in notes(auto_forecast(series, 1)) for _, series in table.items()]
    assert sum(found) <= (8 if step == "MS" else 4)  # two months that repeat prove little
