"""Lesson 14's own cells, from the kinds of file that learners bring to the saved forecast."""

import sys
import types

import numpy as np
import pandas as pd
import pytest

from helpers import read_series, wikipedia
from helpers.upload import upload_file
from tools.lessons import run_cells

COLUMNS = ["date", "forecast", "lower", "upper", "level", "model", "series"]
DAYS = pd.date_range("2023-01-02", "2023-12-30", name="date")  # from a Monday to a Saturday


def around(level, dates):
    noise = np.random.default_rng(0).normal(1, 0.03, len(dates))
    return pd.Series(level * noise, dates, name="sales").rename_axis("date").round(1)


def saved_by(folder, output="forecast.csv", **parameters):
    lesson = run_cells(14, "own_file", OUTPUT=folder / output, **parameters)
    read = pd.read_excel if output.endswith(".xlsx") else pd.read_csv
    saved = read(lesson.saved, parse_dates=["date"])
    assert list(saved.columns) == COLUMNS
    filled = saved.fillna(0)
    assert filled["forecast"].between(filled["lower"], filled["upper"]).all()
    return saved.set_index("date")


@pytest.fixture
def run(tmp_path):
    def from_file(table, **parameters):
        path = tmp_path / "forecast.csv"  # the default OUTPUT too, which must not replace it
        table.to_csv(path)
        original = path.read_bytes()
        saved = saved_by(tmp_path, FILE=path, **parameters)
        assert path.read_bytes() == original
        return saved

    return from_file


@pytest.mark.parametrize(
    ("sundays", "is_zero", "output"),
    [("absent", False, "f.csv"), ("absent", False, "f.xlsx"), ("closed", True, "f.csv")],
)
def test_a_day_without_values_is_saved_blank_unless_it_is_said_to_be_zero(run, sundays, is_zero, output):
    sales = around(600, DAYS).astype(object).mask(DAYS.day_of_week == 6, "closed")
    saved = run(
        sales[sales != "closed"] if sundays == "absent" else sales, BLANK_IS_ZERO=is_zero, output=output
    )
    assert list(saved.index) == list(pd.date_range("2023-12-31", periods=28))
    np.testing.assert_allclose(
        saved["forecast"], np.where(saved.index.day_of_week == 6, 0 if is_zero else np.nan, 600), rtol=0.05
    )


def test_nothing_is_sold_at_night(run):
    saved = run(
        around(40, pd.date_range("2024-01-01", periods=24 * 35, freq="h")).between_time("7:00", "17:00"),
        BLANK_IS_ZERO=True,
    )
    is_open = (saved.index.hour >= 7) & (saved.index.hour <= 17)
    np.testing.assert_allclose(saved["forecast"], 40 * is_open, rtol=0.05)


def test_january_is_not_forecast_like_december_after_two_years(run):
    year = np.array([850, 900, 1000, 1050, 1100, 1150, 1150, 1100, 1100, 1200, 1500, 2000])
    saved = run(around(np.tile(year, 2), pd.date_range("2022", periods=24, freq="MS")), HORIZON=1, LEVEL=0.9)
    assert list(saved.index) == [pd.Timestamp("2024-01-01")]
    assert 750 < saved["forecast"].item() < 1150
    assert saved["level"].item() == 0.9


def test_a_log_gives_its_total_unless_its_products_are_kept_apart(run):
    sales = [("09:10", "tea", 2), ("11:45", "tea", 1), ("15:20", "cake", 5)]
    rows = [(f"{day:%Y-%m-%d} {time}", name, units) for day in DAYS[:90] for time, name, units in sales]
    log = pd.DataFrame(rows, columns=["time", "product", "units"]).set_index("time")
    daily = {"freq": "D", "duplicates": "sum"}
    np.testing.assert_allclose(run(log, READ=daily)["forecast"], 8)
    apart = run(log, READ=daily | {"by": ["product"]})
    assert apart.groupby("series")["forecast"].mean().to_dict() == pytest.approx({"tea": 3, "cake": 5})


@pytest.mark.parametrize("layout", ["wide", "long"])
def test_many_products_go_into_one_workbook_by_name(run, layout):
    levels = {f"sku {n}": 100 * n for n in range(1, 6)}
    table = pd.DataFrame({name: around(level, DAYS[:90]) for name, level in levels.items()})
    if layout == "long":
        table = table.melt(var_name="sku", value_name="units", ignore_index=False)
    saved = run(table, HORIZON=7, output="f.xlsx")
    assert len(saved) == 5 * 7
    assert saved.groupby("series")["forecast"].mean().to_dict() == pytest.approx(levels, rel=0.05)


LAUNCHES = {
    "bread": ("2021-01-01", 30),
    "buns": ("2023-03-14", 20),
    "pies": ("2023-11-20", 12),
    "tarts": ("2024-03-01", 25),
}


@pytest.mark.parametrize("rows", ["months", "days", "sales"])
def test_products_launched_at_different_times_with_an_unfinished_last_month(run, rows):
    rng, parts = np.random.default_rng(0), []
    for product, (launch, a_day) in LAUNCHES.items():
        days = pd.date_range(launch, "2024-06-10", name="date")
        sold = pd.Series(rng.poisson(a_day, len(days)), days)
        if rows == "months":
            sold = sold.resample("MS").sum()
        elif rows == "sales":  # two purchases a day, at any time
            sold = pd.concat([sold // 2, sold - sold // 2])
            sold.index += pd.to_timedelta(rng.integers(8 * 3600, 18 * 3600, len(sold)), "s")
        parts.append(pd.DataFrame({"product": product, "units": sold}))
    by_month = {} if rows == "months" else {"freq": "MS", "duplicates": "sum", "by": ["product"]}
    saved = run(pd.concat(parts).rename_axis("date").sort_index(), READ=by_month, HORIZON=6)
    assert saved.index[0] == pd.Timestamp("2024-07" if rows == "months" else "2024-06")
    assert set(saved["series"]) == set(LAUNCHES)
    for product, own in saved.groupby("series"):
        a_month = 30.4 * LAUNCHES[product][1]
        np.testing.assert_allclose(own["forecast"], a_month, rtol=0.15)
        assert (own["upper"] > own["forecast"]).all()


def test_a_percentage_stays_under_its_ceiling(run):
    share = pd.Series(np.linspace(40, 98, 30), pd.date_range("2022", periods=30, freq="MS"), name="share")
    assert run(share, CEILING=100)[["forecast", "upper"]].max().tolist() == [100, 100]


def test_the_example_leaves_the_name_of_the_output_free(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_cells(14, "own_file").saved.name == "forecast_example.csv"
    around(600, DAYS[:30]).to_csv("sales.csv")
    assert run_cells(14, "own_file", FILE="sales.csv").saved.name == "forecast.csv"


def test_hours_with_offsets_follow_the_local_clock(run):
    hours = pd.date_range("2024-03-01", "2024-04-05 23:00", freq="h", tz="Europe/Vienna")
    saved = run(around(np.where(hours.hour == 12, 300, 100), hours), HORIZON=24)
    assert saved["forecast"].idxmax() == pd.Timestamp("2024-04-06 12:00")


def test_start_leaves_out_the_past_and_a_name_stays_text(run):
    sales = pd.Series(np.where(DAYS < "2023-12-20", DAYS.day_of_week, -7), DAYS, name=r"=1+1 $\nope{$")
    saved = run(sales, START="2023-12-20", READ={"missing": []})
    np.testing.assert_allclose(saved["forecast"], np.full(5, -7))
    assert set(saved["series"]) == {r"'=1+1 $\nope{$"}


def test_a_refusal_is_answered_in_read(run):
    sales = around(600, DAYS).astype(object).mask(DAYS == "2023-05-05", "broken")
    with pytest.raises(ValueError, match="missing="):
        run(sales)
    np.testing.assert_allclose(run(sales, READ={"missing": ["broken"]})["forecast"], 600, rtol=0.05)


@pytest.mark.parametrize(("name", "value"), [("LEVEL", 80), ("LEVEL", "80%"), ("HORIZON", 1.5)])
def test_an_impossible_parameter_is_named(run, name, value):
    with pytest.raises(ValueError, match=name.lower()):
        run(around(600, DAYS[:30]), **{name: value})


def test_the_forecast_outlives_a_folder_that_cannot_be_written(tmp_path):
    around(600, DAYS[:90]).to_csv(tmp_path / "sales.csv")
    lesson = run_cells(
        14, "own_file", FILE=tmp_path / "sales.csv", OUTPUT=tmp_path / "absent" / "forecast.csv"
    )
    assert not hasattr(lesson, "saved")
    assert len(lesson.to_save) == 28


def test_an_article_is_forecast_under_its_title(tmp_path, monkeypatch):
    def page_views(article, contact):
        assert contact == "me@example.org"
        views = around(600, DAYS).rename(article)
        views.attrs["notes"] = []
        return views

    monkeypatch.setattr(wikipedia, "page_views", page_views)
    assert set(saved_by(tmp_path, ARTICLE="Tea", CONTACT="me@example.org")["series"]) == {"Tea"}


def test_an_upload_is_read_from_its_contents(tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="only on Colab"):
        upload_file()
    chosen = {"sales.csv": b"year,v\n2020,2\n2021,2\n"}
    colab = types.SimpleNamespace(files=types.SimpleNamespace(upload=lambda: chosen))
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    assert read_series(upload_file()).tolist() == [2, 2]
    assert saved_by(tmp_path, UPLOAD=True)["forecast"].to_dict() == {pd.Timestamp("2022"): 2}
    chosen.clear()
    with pytest.raises(ValueError, match="exactly one"):
        upload_file()
