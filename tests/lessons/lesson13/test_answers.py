import numpy as np
import pytest
from replies import assert_refused

from forecasting_course.lessons.lesson13 import exercises as ex
from helpers import models


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.t_statistic, lambda d, L: d.mean() / d.std() * np.sqrt(len(d) - L), "varies by"),
        (ex.t_statistic, lambda d, L: d.mean() / d.std(), "too cautious"),
        (ex.skill, lambda error, baseline: 1 - error / baseline, "by 100"),
        (ex.skill, lambda error, baseline: 100 * error / baseline, "error that is left"),
        (ex.skill, lambda error, baseline: 100 * (baseline - error) / error, "by the baseline's error"),
        (ex.tie, lambda a, b: abs(a.mean() - b.mean()) < 2 * np.hypot(a.sem(), b.sem()), "first model wins"),
        (ex.tie, lambda a, b: (b - a).mean() < 2 * (b - a).sem(), "second model wins"),
        (ex.tie, lambda a, b: False, "That is a tie"),
        (ex.averaging_gain, 9, "applies to the variance"),
        (ex.averaging_gain, 7.07, "uncorrelated"),
        (ex.inverse_mse, lambda e: 1 / (e**2).mean(axis=0), "sum to 1"),
        (ex.inverse_mse, lambda e: 1 / e.var(axis=0) / (1 / e.var(axis=0)).sum(), "bias"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


def test_batch_means_pass_too():
    def batch_means(d, L):
        means = d.reshape(-1, 2 * L).mean(axis=1)
        return d.mean() / (means.std(ddof=1) / np.sqrt(len(means)))

    assert ex.t_statistic.check(batch_means).passed


def mixture(share_of_last_year, other=models.seasonal_naive):
    def forecaster(history, horizon):
        last_year = models.seasonal_naive(history, horizon, season=364)
        return share_of_last_year * last_year + (1 - share_of_last_year) * other(history, horizon)

    return forecaster


def measured(forecaster):
    task = ex.lab_task()
    gains = task.score_by(task.backtest(models.seasonal_naive)) - task.score_by(task.backtest(forecaster))
    return [forecaster, gains.mean(), gains.sem()]


def recent_holt_winters(history, horizon):
    return models.holt_winters(history.tail(70), horizon)


@pytest.mark.parametrize("forecaster", [mixture(0.3), mixture(0.4, recent_holt_winters)])
def test_the_lab_accepts_other_combinations(forecaster):
    reply = ex.lab.check(measured(forecaster))
    assert reply.passed, reply.text


@pytest.mark.parametrize("forecaster", [mixture(0), mixture(1), mixture(0.5, models.naive)])
def test_the_lab_refuses_one_member_alone_or_a_poor_member(forecaster):
    assert_refused(ex.lab.check(measured(forecaster)), "To pass")


def test_the_lab_calls_a_small_test_gain_a_tie():
    assert "it is a tie" in ex.lab.check(measured(mixture(0.5))).text


def test_the_lab_refuses_a_gain_that_was_measured_wrongly():
    forecaster, gain, standard_error = measured(mixture(0.5))
    assert_refused(ex.lab.check([forecaster, -gain, standard_error]), "sign")
    assert_refused(ex.lab.check([forecaster, 2 * gain, standard_error]), "mean gain")
    assert_refused(ex.lab.check([forecaster, gain, standard_error * np.sqrt(52)]), ".sem()")
    assert_refused(ex.lab.check(forecaster), "three things")
