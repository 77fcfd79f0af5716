"""What all checks share: comparing by date, showing the difference, finding leaks, and scoring labs."""

import sys

import numpy as np
import pandas as pd
import pytest
from replies import assert_refused

import helpers
from forecasting_course.checking import Exercise, Lab, expect, expect_no_leak
from helpers import models

Y = pd.Series(np.arange(10.0) ** 2, pd.date_range("2024-01-01", periods=10))


def check(verify, answer):
    return Exercise(verify, clue="", code="", why="").check(answer)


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


@pytest.fixture(scope="module")
def lab():
    return Lab(
        helpers.load_air_passengers,
        12,
        ("seasonal naive", models.seasonal_naive),
        clue="",
        code="forecast = helpers.models.on_log_scale(helpers.models.holt_winters)(history, 12)",
        why="",
        advice="Add the growth.",
    )


def test_a_lab_passes_other_good_methods(lab):
    history = lab.history()
    growth = history[-12:].sum() / history[-24:-12].sum()
    last_year = pd.Series(growth * history[-12:].to_numpy(), lab.future().index)
    for forecast in (last_year, last_year.to_period(), models.holt_winters(history, 12)):
        reply = lab.check(forecast)
        assert reply.passed, reply.text
        assert "seasonal naive 47.8, the worked solution" in reply.text


def test_a_lab_refuses_and_advises(lab):
    truth = helpers.load_air_passengers()[-12:]
    assert_refused(lab.check(models.seasonal_naive(lab.history(), 12)), "10% too low.\nAdd the growth.")
    assert_refused(lab.check(truth.shift(1, freq="MS")), "from 1960-01-01 to 1960-12-01")
    assert_refused(lab.check(truth.to_numpy()[1:]), "shape (11,)")
    assert_refused(lab.check(truth.shift(1)), "NaN")
    assert_refused(lab.check(truth + 1), "too close")


@pytest.mark.parametrize(("first_line", "notices"), [("import keras", 1), ("", 0)])
def test_a_lab_says_once_that_it_is_training_a_network(first_line, notices, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "keras", object())  # the real one takes seconds to load
    code = f"{first_line}\nforecast = [60, 80]"
    lab = Lab(lambda: Y, 2, ("naive", models.naive), clue="", code=code, why="", advice="")
    lab.check(...)
    lab.check([60])
    assert capsys.readouterr().out == ""
    assert lab.check([61, 79]).passed and lab.check([61, 79]).passed
    assert capsys.readouterr().out.count("Training the worked solution") == notices
