from recipes import assert_untidy_months_change_nothing


def test_month_ends_a_repeated_row_and_a_blank_start_change_nothing(tmp_path):
    assert_untidy_months_change_nothing(18, "forecasts", tmp_path)
