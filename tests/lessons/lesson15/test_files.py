"""A learner's own hourly file, on its way into case study 15."""

import numpy as np
import pandas as pd
import pytest

from forecasting_course.lessons.lesson15.hourly import bike_example, read_hourly, trailing_windows

DATES = pd.date_range("2023-03-06", periods=13 * 168, freq="h", name="when")


def visits():
    columns = {"visitors": 10.0 + DATES.hour, "office": DATES.day_of_week < 4, "fair": DATES.day == 15}
    return pd.DataFrame(columns | {"temp_c": DATES.day / 2, "takings": 5.0}, DATES).astype(float)


def read(table, folder, **names):
    table.to_csv(folder / "visits.csv")
    return read_hourly(folder / "visits.csv", **names)


def test_only_named_covariates_are_used_and_an_absent_hour_keeps_its_calendar(tmp_path):
    gap = pd.Timestamp("2023-03-10 05:00")  # a Friday, which this office takes off
    table = visits().drop(gap).assign(sky="grey", remark=None)
    data = read(table, tmp_path, target="visitors", working_day="office", weather="temp_c")
    assert (list(data.calendar), list(data.weather)) == ([], ["temp_c"])
    assert np.isnan(data.values[gap])
    assert (data.working_day[gap], data.weather["temp_c"][gap]) == (0, 5)
    assert data.observed.index.equals(DATES)
    assert not data.has_future_weather
    assert data.without_weather().has_future_weather


@pytest.mark.parametrize(("empty", "known"), [(5, False), (24, True), (30, True)])
def test_rows_after_the_last_value_describe_the_next_day(tmp_path, empty, known):
    table = visits()
    table.iloc[-empty:, 0] = np.nan
    data = read(table, tmp_path, target="visitors", calendar=["fair"], weather=["temp_c"])
    assert data.observed.index[-1] == data.task(24).series.index[-1] == DATES[-empty - 1]
    assert data.has_future_weather == known


def test_a_file_without_covariates_needs_only_its_path(tmp_path):
    data = read(visits()[["visitors"]], tmp_path)
    assert data.working_day.equals(pd.Series(data.values.index.day_of_week < 5, data.values.index, float))
    assert len(data.task(24).targets("test")) == len(DATES) // 6


@pytest.mark.parametrize(
    ("table", "names", "cause"),
    [
        (visits(), {"target": "cnt"}, "visitors"),
        (visits(), {"target": "visitors", "weather": ["visitors"]}, "only one of"),
        (visits(), {"target": "visitors", "weather": ["Visitors"]}, "only one of"),
        (visits(), {"weather": ["temp_c"]}, "column= with one of"),
        (visits(), {"target": "visitors", "working_day": "temp_c"}, "only 0 and 1"),
        (visits().iloc[:1000], {"target": "visitors"}, "12 weeks"),
        (visits().iloc[::24], {"target": "visitors"}, "not an hour"),
        (visits() - 20, {"target": "visitors"}, "negative"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(tmp_path, table, names, cause):
    with pytest.raises(ValueError, match=cause):
        read(table, tmp_path, **names)


def test_the_day_after_the_bikes_is_a_holiday_without_weather():
    data = bike_example()
    assert (data.calendar.loc["2013-01-01"] == 1).all(axis=None)
    assert (data.working_day.loc["2013-01-01"] == 0).all()
    assert not data.has_future_weather


def test_each_window_ends_with_its_own_row():
    assert trailing_windows(pd.Series([1, 2, 3]), 2).tolist() == [[0, 1], [1, 2], [2, 3]]
    assert trailing_windows(pd.DataFrame({"a": [1, 2], "b": [True, False]}), 1).tolist() == [
        [[1, 1]],
        [[2, 0]],
    ]
