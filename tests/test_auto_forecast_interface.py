"""What `auto_forecast` takes and returns, its backtest, its recursion, and its benchmark."""

import argparse

import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.holtwinters import Holt

import helpers
from benchmarks import auto, competition, everyday
from forecasting_course.own_data.auto import smoothing
from helpers import auto_forecast
from helpers.export import save_csv


@pytest.fixture
def air():
    return helpers.load_air_passengers().astype(float)


@pytest.mark.parametrize("setting", [13, 60, 120])
def test_the_recursion_equals_statsmodels(air, setting):
    y = air.to_numpy()
    alpha, beta, phi = smoothing.ALPHA[setting], smoothing.BETA[setting], smoothing.PHI[setting]
    levels, slopes = smoothing.smooth(y, np.ones(len(y)), start=100.0)
    line = smoothing.Line(levels[:, setting], slopes[:, setting], phi)
    model = Holt(y, damped_trend=True, initialization_method="known", initial_level=100, initial_trend=0)
    theirs = model.fit(alpha, beta, damping_trend=phi, optimized=False).forecast(6)
    np.testing.assert_allclose(smoothing.forecast_from([line], np.array(-1), np.arange(1, 7)), theirs)


def test_the_backtest_is_what_a_user_would_have_got_at_the_time(air):
    figures = auto_forecast(air, 12).attrs["backtest"]
    earlier = pd.concat([auto_forecast(air.iloc[:end], 12) for end in (96, 108, 120, 132)])
    actual = air.to_numpy()[96:]
    assert figures["error"] == pytest.approx(helpers.mae(actual, earlier["forecast"]))
    assert figures["coverage"] == helpers.coverage(actual, earlier["lower"], earlier["upper"])
    assert figures["baseline_error"] == pytest.approx(helpers.mae(actual, air.to_numpy()[84:-12]))


def test_the_notes_say_when_the_baseline_did_better():
    rises_then_stops = np.minimum(np.arange(30), 20) + 10.0
    result = auto_forecast(pd.Series(rises_then_stops, pd.date_range("1990", periods=30, freq="YS")), 5)
    assert "The baseline did better." in " ".join(result.attrs["notes"])


@pytest.mark.parametrize(
    ("index", "following"),
    [
        (pd.period_range("2020-01", periods=30, freq="M"), "2022-07-01"),
        (pd.date_range("2020-01-15", periods=30, freq=pd.DateOffset(months=1)), "2022-07-15"),
        (pd.date_range("2020-01-31", periods=30, freq="ME"), "2022-07-31"),
        (pd.date_range("2020-01-31", periods=30, freq="BME"), "2022-07-29"),
        (pd.date_range("2020-03-28", periods=30, freq="2h", tz="Europe/Berlin"), "2020-03-30 13:00"),
        (pd.date_range("2020-01-01", periods=30, freq="QS"), "2027-07-01"),
        (pd.date_range("2020-01-06", periods=30, freq="W-MON"), "2020-08-03"),
        (pd.date_range("2020-03-10", periods=30, tz="Europe/Berlin"), "2020-04-09"),
        (pd.date_range("2020-01-01", periods=30, freq="15min"), "2020-01-01 07:30"),
    ],
)
@pytest.mark.parametrize("absent", [[], [7]])
def test_the_dates_go_on_in_their_own_way(index, following, absent):
    result = auto_forecast(pd.Series(range(10, 40), index, dtype="Int64").drop(index[absent]), 1)
    assert list(result.index.tz_localize(None)) == [pd.Timestamp(following)]
    assert list(result.columns) == ["forecast", "lower", "upper"]


@pytest.mark.parametrize("step", ["D", "MS"])
def test_a_few_scattered_rows_keep_their_step(step):
    dates = pd.date_range("2020", periods=41, freq=step)
    assert auto_forecast(pd.Series(7.0, dates[[0, 3, 13, 30, 39]]), 1).index[0] == dates[40]


def test_a_list_is_forecast_by_position():
    assert list(auto_forecast([3, 4, 5, 4, 3, 4], 2).index) == [6, 7]


@pytest.mark.parametrize(("step", "horizon"), [("h", 48), ("D", 28), ("W", 13), ("MS", 12), ("QS", 8)])
def test_the_horizon_defaults_to_a_usual_one(step, horizon):
    assert len(auto_forecast(pd.Series(1.0, pd.date_range("2000", periods=100, freq=step)))) == horizon


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_a_bad_series_does_not_lose_the_rest(air, n_jobs):
    table = pd.DataFrame({"a": air, "empty": np.nan, "words": "x", "endless": np.inf, "b": 2 * air})
    result = auto_forecast(table, 3, n_jobs=n_jobs)
    assert list(result["series"]) == ["a"] * 3 + ["b"] * 3
    np.testing.assert_allclose(result.iloc[3:, 1:], auto_forecast(2 * air, 3))
    assert "No forecast for 'empty'" in " ".join(result.attrs["notes"])
    assert "infinite" in result.attrs["series_notes"]["endless"][0]
    assert list(result.attrs["backtest"]) == ["a", "b"]
    assert result.head().attrs["backtest"] is result.attrs["backtest"]


def test_many_series_save_into_one_file_that_names_each(air, tmp_path):
    result = auto_forecast(pd.DataFrame({"a": air, "b": air}).rename_axis(None), 2)
    saved = pd.read_csv(save_csv(result.assign(level=0.8, model="auto"), tmp_path / "forecast.csv"))
    assert list(saved.columns) == ["date", "series", "forecast", "lower", "upper", "level", "model"]
    assert list(saved["series"]) == ["a", "a", "b", "b"]


def test_it_prints_nothing_and_leaves_its_input_alone(air, capfd):
    air.iloc[60] *= 20
    before = air.copy()
    auto_forecast(air)
    pd.testing.assert_series_equal(air, before)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("horizon", [0, -1, 2.5, "12", True, 10**12])
def test_a_bad_horizon_is_named(air, horizon):
    with pytest.raises(ValueError, match="horizon"):
        auto_forecast(air, horizon)


@pytest.mark.parametrize("level", [0, 1, 80, np.nan, "0.8", None, True])
def test_a_bad_level_is_named(air, level):
    with pytest.raises(ValueError, match="such as 0.8"):
        auto_forecast(air, level=level)


def test_a_series_that_cannot_be_forecast_is_told_why(air):
    sales_log = pd.Series(
        1, pd.to_datetime(["2024-01-01 09:13:07", "2024-01-03 11:00:00", "2024-02-01 10:00:02"])
    )
    for bad, remedy in [
        (air.iloc[::-1], "sort_index"),
        (air.iloc[:0], "empty"),
        (air * np.nan, "no values"),
        (air.reset_index(), "set_index"),
        (pd.concat([air, air], axis=1), "name of its own"),
        (sales_log, "resample"),
        (air.shift(1, freq="ME").shift(-1, freq="D"), "to_period"),  # the day before each month's last
    ]:
        with pytest.raises(ValueError, match=remedy):
            auto_forecast(bad)


def test_the_benchmarks_validation_split_ignores_the_test_part(air, tmp_path):
    rows = pd.DataFrame({"series": "air", "kind": "monthly", "part": "train", "value": air.to_numpy()})
    rows.loc[132:, ["part", "value"]] = "test", 400
    pd.concat([rows, rows.assign(series="odd", kind="unheard of")]).to_csv(tmp_path / "m.csv", index=False)
    monthly, odd = competition.load_cases(tmp_path / "m.csv")
    np.testing.assert_array_equal(monthly.actual, air.iloc[120:132])
    assert (len(monthly.history), monthly.season, odd.season) == (120, 12, 1)
    contenders = auto.contenders(argparse.Namespace(data=tmp_path / "m.csv", split="validation", sample=None))
    assert contenders["course"](0).keys() >= {"error", "smape", "coverage"}


@pytest.fixture
def everyday_file(air, tmp_path):
    rows = pd.DataFrame({"freq": "MS", "horizon": 6, "date": air.index, "value": air.to_numpy()})
    both = [rows.assign(series="air"), rows.assign(series="reversed", value=air.to_numpy()[::-1])]
    pd.concat(both).to_csv(tmp_path / "everyday.csv", index=False)
    return tmp_path / "everyday.csv"


@pytest.mark.parametrize(("split", "first"), [("test", 120), ("validation", 96)])
def test_the_everyday_splits_follow_each_other(air, everyday_file, split, first):
    cases = everyday.load_cases(everyday_file, split)[:4]
    assert [len(case.history) for case in cases] == list(range(first, first + 24, 6))
    np.testing.assert_array_equal(np.hstack([case.actual for case in cases]), air.iloc[first : first + 24])


def test_the_everyday_scores_are_relative_and_paired(everyday_file):
    case = everyday.Case("a", "days", [7], None, np.array([10, 20, np.nan]))
    scores = everyday.series_scores([case], [np.array([[11.0] * 3, [9] * 3, [15] * 3])])
    assert scores.iloc[0].to_dict() == {"error": 5, "winkler": 6 + 10 * 5 / 2, "coverage": 50}
    contenders = everyday.contenders(argparse.Namespace(data=everyday_file, split="test", only=None))
    course, naive = contenders["course"](0), contenders["seasonal-naive"](0)
    assert course["error"] < naive["error"] == naive["winkler"] == naive["months"] == 1
    assert naive["error_gap"] == pytest.approx(-np.log(course["error"]), abs=1e-4)


def test_it_beats_seasonal_naive_on_a_sample_of_m3():
    contenders = auto.contenders(argparse.Namespace(data=None, split="validation", sample=100))
    assert contenders["course"](0)["error"] < 0.9 * contenders["seasonal-naive"](0)["error"]
