"""Numbers that would pass for values: identifiers, codes, part totals, and misread dates and times."""

import gzip
import zipfile

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

from forecasting_course.own_data.reading import cells, readers
from helpers import read_panel, read_series

BY_DAY = {"freq": "D", "duplicates": "sum"}
BY_MONTH = {"freq": "MS", "duplicates": "sum"}
DAYS = pd.date_range("2023-01-01", "2023-06-30")
RNG = np.random.default_rng(0)
SALES = pd.Timestamp("2024") + pd.to_timedelta(np.sort(RNG.integers(0, 70 * 86400, 600)), "s")
DRINKS = RNG.choice(list("abcdefgh"), 600)
WARMTH = RNG.uniform(0, 30, len(DAYS)).round(1)


@pytest.fixture
def save(tmp_path):
    def save_columns(date, **columns):
        pd.DataFrame({"date": date, **columns}).to_csv(tmp_path / "file.csv", index=False)
        return tmp_path / "file.csv"

    return save_columns


@pytest.mark.parametrize("read", [read_series, read_panel])
@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("Receipt", RNG.integers(1, 900, 600)),
        ("customerId", RNG.integers(1, 50, 600)),
        ("Order No.", RNG.integers(1, 900, 600)),
        ("x", 9500 + np.arange(600) // 2),
        ("x", RNG.permutation(600) + 700),
        ("x", RNG.choice([10115, 80331, 50667], 600)),
        ("x", SALES.hour),
    ],
)
def test_an_identifier_is_not_added_up_and_its_rows_can_be_counted(save, read, name, numbers):
    path = save(SALES, **{name: numbers})
    with pytest.raises(ValueError, match="identify.*duplicates='count'.*column="):
        read(path, **BY_DAY)
    counted = read(path, freq="D", duplicates="count")
    assert np.ravel(counted).tolist() == pd.Series(1, SALES).resample("D").sum().tolist()
    assert np.ravel(read(path, column=name, **BY_DAY)).sum() == np.sum(np.asarray(numbers))


def test_quantities_and_a_daily_number_are_no_identifiers(save):
    units = RNG.integers(1, 30, 600)
    assert read_series(save(SALES, x=units), **BY_DAY).sum() == units.sum()
    assert len(read_series(save(DAYS, **{"Sunspot Number": np.arange(len(DAYS))}))) == len(DAYS)


@pytest.mark.parametrize("large", [0, 10**9])
@pytest.mark.parametrize("codes", [[-200], [-1], [-9], [99.9], [9999], [65535], [1e20], [-999, -888]])
def test_a_code_for_a_missing_value_is_questioned(save, monkeypatch, large, codes):
    monkeypatch.setattr(readers, "LARGE", large)
    broken = WARMTH.copy()
    broken[20:28] = np.resize(codes, 8)
    path = save(DAYS, warmth=broken, pressure=1000.5 + WARMTH)
    with pytest.raises(ValueError, match=r"missing=\[" + f"{codes[0]:g}".replace("+", ".")):
        read_panel(path)
    assert read_panel(path, missing=codes)["warmth"].isna().sum() == 8
    assert read_panel(path, missing=[])["warmth"].notna().all()


@pytest.mark.parametrize(
    "values",
    [(WARMTH - 4).round(), np.where(WARMTH < 1, -1, WARMTH // 10 + 1), np.where(WARMTH < 3, 0, WARMTH + 500)],
    ids=["frost", "returns", "closed days"],
)
def test_real_extremes_are_not_questioned(save, values):
    np.testing.assert_allclose(read_series(save(DAYS, x=values)), values)


@pytest.mark.parametrize("blank", [False, True])
@pytest.mark.parametrize("lacking", [5, 20])
@pytest.mark.parametrize("step", ["D", "B", "h"])
def test_a_total_that_lacks_readings_is_unknown(save, step, lacking, blank):
    meter = pd.Series(100.0, pd.date_range("2023", "2023-06-30 23:00", freq=step))
    truth = meter.resample("MS").sum()
    meter["2023-02-06" : f"2023-02-{5 + lacking}"] = truth["2023-02-01"] = np.nan
    meter = meter if blank else meter.dropna()
    path = save(meter.index, kwh=meter.to_numpy())
    totals = read_series(path, **BY_MONTH)
    np.testing.assert_array_equal(totals, truth)
    assert "lack readings, first on 2023-02-01" in " ".join(totals.attrs["notes"])
    assert read_series(path, absent=0, **BY_MONTH)["2023-02-01"] == meter["2023-02"].sum()


@pytest.mark.parametrize(
    ("header", "usual", "odd", "times"),
    [
        ("amount", 150 + 10 * WARMTH, -100, 3),
        ("net units", 20 + WARMTH.round(), -1, 2),
        ("return", WARMTH / 500 - 0.02, -1, 1),
        ("price", 799 + 0 * WARMTH, 999, 40),
        ("temperature", WARMTH + 2, -9, 2),
        ("x", WARMTH - WARMTH.min() - 4, -9, 2),
    ],
)
def test_a_refund_a_price_or_a_frost_is_no_code(save, header, usual, odd, times):
    values = np.where(np.arange(len(DAYS)) < times, odd, usual)
    np.testing.assert_allclose(read_series(save(DAYS, **{header: values})), values)


@pytest.mark.parametrize(
    ("header", "code", "times"),
    [("sales", -999, 1), ("sales", -1, 20), ("price", 9999, 3), ("temp", -200, 3)],
)
def test_no_header_excuses_a_likely_code(save, header, code, times):
    with pytest.raises(ValueError, match="missing="):
        read_series(save(DAYS, **{header: np.where(np.arange(len(DAYS)) < times, code, 1000 + WARMTH)}))


@pytest.mark.parametrize(("freq", "holidays"), [("W", 2), ("MS", 3)])
def test_an_office_has_holidays_but_a_lost_week_is_unknown(save, freq, holidays):
    workdays = pd.bdate_range("2023-05-01", "2023-12-31")
    totals = read_series(save(workdays.delete(range(25, 25 + holidays)), x=5), freq=freq, duplicates="sum")
    assert totals.sum() == 5 * (len(workdays) - holidays)
    assert (
        read_series(save(workdays.delete(range(25, 30)), x=5), freq=freq, duplicates="sum").isna().sum() == 1
    )


def test_the_advice_on_a_dotted_time_beside_its_date_works(save):
    hours = pd.date_range("2024-01-13", periods=30, freq="h")
    path = save(hours.strftime("%d.%m.%Y %H.%M"), x=WARMTH[:30])
    with pytest.raises(ValueError, match="%Y %H"):
        read_series(path)
    assert list(read_series(path, date_format="%d.%m.%Y %H.%M").index) == list(hours)


def test_each_series_has_its_own_part_totals(save):
    late = DAYS[DAYS >= "2023-02-20"]
    path = save(DAYS.append(late), site=["a"] * len(DAYS) + ["b"] * len(late), kwh=5)
    totals = read_panel(path, **BY_MONTH)
    np.testing.assert_array_equal(totals[:3], [[155, np.nan], [140, np.nan], [155, 155]])


def test_a_total_of_sites_is_unknown_while_one_is_silent(save):
    heard = DAYS.delete([10, 11])
    totals = read_series(save(DAYS.append(heard), site=["a"] * 181 + ["b"] * 179, kwh=5), duplicates="sum")
    assert list(totals.index[totals != 10]) == list(totals.index[totals.isna()]) == list(DAYS[10:12])


def test_a_holiday_a_closed_day_and_days_without_a_sale_leave_a_total_known(save):
    assert read_series(save(DAYS.delete(40), x=5), **BY_MONTH)["2023-02-01"] == 135
    assert read_series(save(DAYS, x=[5] * 40 + ["closed"] * 10 + [5] * 131), **BY_MONTH).iloc[1] == 90
    units = RNG.poisson(2, len(DAYS))
    assert read_series(save(DAYS[units > 0], x=units[units > 0]), freq="W", duplicates="sum").notna().all()


@pytest.mark.parametrize("times", [SALES, SALES.normalize()])
def test_a_column_that_follows_from_the_date_is_no_label(save, times):
    derived = {"weekday": times.day_name(), "mon": times.month_name(), "week": times.strftime("week %W")}
    derived |= {"shift": np.where(times.hour < 12, "early", "late"), "sky": DRINKS[times.day_of_year]}
    assert sorted(read_panel(save(times, drink=DRINKS, **derived, x=2), **BY_DAY)) == list("abcdefgh")


@pytest.mark.parametrize(("name", "form"), [("at", "%H.%M.%S"), ("Time", "%H.%M"), ("Time", "%H%M")])
def test_times_without_colons_stay_hours(save, name, form):
    hours = pd.date_range("2004-11-13 18:00", periods=60, freq="h")
    series = read_series(save(hours.strftime("%d/%m/%Y"), **{name: hours.strftime(form)}, x=WARMTH[:60]))
    assert list(series.index) == list(hours)


@pytest.mark.parametrize("form", ["%d%m%Y", "%m%d%Y", "%d%m%y"])
def test_dates_that_lost_their_first_zero(save, form):
    days = pd.date_range("2018", "2018-12-31").delete(58)
    path = save(days.strftime(form).astype(int), x=5)
    with pytest.raises(ValueError, match="date_format="):
        read_series(path)
    assert list(read_series(path, date_format=form).dropna().index) == list(days)


@pytest.mark.parametrize("sheets", [1, 2])
def test_a_workbook_without_numbers_is_told_so(tmp_path, sheets):
    book = Workbook()
    book.active.append(["Nothing", "here"])
    for _ in range(1, sheets):
        book.create_sheet()
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(ValueError, match="no rows of dates and numbers|No sheet holds numbers"):
        read_series(tmp_path / "book.xlsx")


@pytest.mark.parametrize("read", [read_series, read_panel])
@pytest.mark.parametrize("suffix", [".gz", ".zip"])
def test_the_limit_is_on_the_unpacked_size_of_a_plain_file_too(save, monkeypatch, read, suffix):
    plain = save(DAYS, x=5)
    packed = plain.with_suffix(suffix)
    packed.write_bytes(gzip.compress(plain.read_bytes()))
    if suffix == ".zip":
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(plain, "file.csv")
    for name, limit in {"LARGE": 0, "MAX_BYTES": 1500, "MAX_PANEL_BYTES": 1500}.items():
        monkeypatch.setattr(readers, name, limit)
    with pytest.raises(ValueError, match="unpacked; the limit is 1,500"):
        read(packed)


def test_distant_cells_in_a_small_workbook_are_refused_before_they_are_all_read(tmp_path, monkeypatch):
    book, read = Workbook(), []
    for row in range(1, 100):
        book.active.cell(row, 1000, 5)
    book.save(tmp_path / "book.xlsx")
    monkeypatch.setattr(cells, "MAX_CELLS", 5000)
    monkeypatch.setattr(cells, "as_text", lambda value: read.append(value) or "5")
    with pytest.raises(ValueError, match="cells or more"):
        read_series(tmp_path / "book.xlsx")
    assert len(read) <= 5000
