"""What all checks share: comparing by date, showing the difference, finding leaks, and scoring labs."""

import numpy as np
import pandas as pd
import pytest
from replies import assert_refused

from forecasting_course.checking import Exercise, Question, expect, expect_no_leak

Y = pd.Series(np.arange(10.0) ** 2, pd.date_range("2024-01-01", periods=10))


def check(verify, answer):
    return Exercise(verify, clue="", worked=print, why="").check(answer)


def lag_two(function):
    expect(function(Y), Y.shift(2), {"That is one day.": Y.shift(1)}, given={"y": Y})


@pytest.mark.parametrize(
    "answer",
    [
        lambda y: y.shift(2),
        lambda y: y.shift(2, freq="D"),
        lambda y: y.shift(2).dropna()[::-1],
        lambda y: y.shift(2).to_period(),
        lambda y: list(y.shift(2)),
        lambda y: y.shift(2).reset_index(drop=True),
    ],
)
def test_the_same_values_on_the_same_dates_pass(answer):
    assert check(lag_two, answer).passed


def test_the_same_values_on_other_dates_do_not():
    assert not check(lag_two, lambda y: y.shift(2).shift(1, freq="D")).passed


def test_a_refusal_shows_the_input_the_result_and_what_was_expected():
    reply = check(lag_two, lambda y: y.shift(2).clip(upper=30))
    assert_refused(reply, "2 of 10 values are not right, the first at 2024-01-09")
    given, result, expected = reply.text.splitlines()[1:]
    assert given.startswith("Input y") and "2024-01-09: 64" in given
    assert result.startswith("Your result") and "2024-01-09: 30" in result
    assert expected.startswith("Expected") and "2024-01-09: 36" in expected
    assert_refused(check(lag_two, lambda y: y.shift(1)), "That is one day.")


def test_a_secret_answer_is_not_shown():
    assert "42" not in check(lambda answer: expect(answer, 42, reveal=False), 41).text


@pytest.mark.parametrize(
    "leaky", [lambda y: y, lambda y: np.roll(y, 1), lambda y: y.shift(1) - y.mean(), lambda y: y.shift(-1)]
)
def test_a_leak_is_found(leaky):
    assert_refused(check(lambda function: expect_no_leak(function, Y), leaky), "leaks")
    assert check(lambda function: expect_no_leak(function, Y), lambda y: y.shift(1, freq="D")).passed


def test_a_solution_is_shown_as_a_cell():
    def worked(
        values: list,
    ) -> float:
        # Add them up.
        total = sum(values)
        return total  # noqa: RET504

    text = Exercise(print, clue="", worked=worked, why="So.").solution().text
    assert text == "```python\n# Add them up.\ntotal = sum(values)\n```\nSo."


def test_a_model_answer_shows_only_after_a_try():
    question = Question(clue="", answer="The level moved.")
    assert not any("level" in question.check(answer).text for answer in (..., "", "no idea", 3))
    assert "The level moved." in question.check("Because the series jumped last year.").text
