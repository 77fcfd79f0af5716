from recipes import assert_a_repeated_hour_is_survived


def test_an_hour_that_the_clocks_repeat_does_not_stop_the_recipe(tmp_path):
    assert_a_repeated_hour_is_survived(15, "next_day", tmp_path)
