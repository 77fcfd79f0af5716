import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import read_panel, read_table

NAN = np.nan


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "table.csv"

    def save_text(text):
        path.write_text(text.replace(" ", "\n") if isinstance(text, str) else text.to_csv(index=False))
        return path

    return save_text


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["h", "D", "W-MON", "MS"]), st.integers(0, 1000))
def test_any_step_gives_back_the_rows_and_nan_for_the_absent_ones(save, step, seed):
    rng = np.random.default_rng(seed)
    keys = pd.MultiIndex.from_product(
        [["N", "S"], ["007", "x"], pd.date_range("2024", periods=20, freq=step)]
    )
    whole = keys.to_frame(False, ["region", "part", "date"])[["date", "region", "part"]]
    whole = whole.assign(units=rng.integers(0, 9, 80) * 1.0, price=rng.integers(10, 20, 80) / 4)
    absent = (rng.random(80) < 0.1) & (whole["date"] > whole["date"].min())
    path = save(whole[~absent].sample(frac=1, random_state=seed))
    table = read_table(path, known=["price"])
    assert table.attrs["freq"] == step
    whole.loc[absent, ["units", "price"]] = NAN
    in_order = table.sort_values(["region", "part", "date"], ignore_index=True)
    pd.testing.assert_frame_equal(in_order, whole, check_dtype=False)
    assert table["units"].sum() == read_panel(path, column="units").sum().sum()


def test_a_log_gets_zeros_from_each_first_sale_but_no_known_value(save):
    text = "day,sku,units,promo,temp 2024-01-01,a,1,no,7 2024-01-01,a,2,Yes,9 2024-01-02,b,4,no,8"
    table = read_table(
        save(text + " 2024-01-03,a,5,no,6"), known=["promo", "temp"], freq="D", duplicates="sum"
    )
    assert list(table) == ["date", "sku", "units", "promo", "temp"]
    assert table["sku"].tolist() == list("aaabb")
    expected = [[3, 1, 8], [0, NAN, NAN], [5, 0, 6], [4, 0, 8], [0, NAN, NAN]]
    np.testing.assert_array_equal(table.iloc[:, 2:], expected)


def test_absent_steps_may_be_zero_and_rows_to_come_keep_their_known_values(save):
    path = save("month,units,price 2024-01,1,5 2024-03,2,6 2024-04,,6 2024-05,3,6 2024-07,,7")
    table = read_table(path, known="price", absent=0)
    np.testing.assert_array_equal(table["units"], [1, 0, 2, NAN, 3, NAN, NAN])
    np.testing.assert_array_equal(table["price"], [5, NAN, 6, 6, 6, NAN, 7])


def test_rows_dated_by_their_order_end_with_their_own_series(save):
    table = read_table(save("region,v N,1 N, S,5 S,6 S,7"), start="2024", freq="YS")
    np.testing.assert_array_equal(table["v"], [1, NAN, 5, 6, 7])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "column= with one of 'units', 'price'"),
        ({"known": ["cost"]}, "known= with one of"),
        ({"column": "units", "known": ["Units"]}, "'units' can be only one of"),
        ({"column": "units", "known": ["sky"]}, "'grey' in row 2 of 'sky' is not a number"),
    ],
)
def test_a_refusal_names_its_cause(save, options, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(save("date,units,price,sky 2024-01-01,1,5,grey 2024-01-02,2,6,grey"), **options)
