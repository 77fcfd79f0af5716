import numpy as np
import pandas as pd
import pytest
from lesson_runs import skip_without_model
from replies import assert_refused

from forecasting_course.lessons.lesson12 import exercises as ex
from helpers import models


def ending(before):
    return lambda counts, target, length: counts[: target - before + 1][-length:]


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.patches, {"patches": 22, "padding": 0}, "not thrown away"),
        (ex.patches, {"patches": 23, "padding": 13}, "empty"),
        (ex.interval, lambda q: (q["0.2"], q["0.8"]), "log scale"),
        (ex.interval, lambda q: np.exp(q[["0.2", "0.8"]].T), "log(1 + y)"),
        (ex.interval, lambda q: np.expm1(q[["0.1", "0.9"]].T), "80%"),
        (ex.interval, lambda q: np.expm1(q[["0.3", "0.7"]].T), "only 40%"),
        (ex.day_ahead, ending(23), "cannot know"),
        (ex.day_ahead, ending(25), "wastes"),
        (ex.day_ahead, lambda counts, target, length: counts[: target - 23], "shape"),
        (ex.unseen, lambda rows, cutoff: rows[rows["date"] >= cutoff], "on or before"),
        (ex.unseen, lambda rows, cutoff: rows[rows["origin"] > cutoff], "drops too much"),
        (ex.unseen, lambda rows, cutoff: rows[:0], "Keep every row"),
        (ex.unseen, lambda rows, cutoff: rows["date"] > cutoff, "rows themselves"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


def test_other_right_methods_pass():
    assert ex.interval.check(lambda q: [np.exp(q[tau]) - 1 for tau in ("0.2", "0.8")]).passed
    assert ex.day_ahead.check(ending(24)).passed
    assert ex.unseen.check(lambda rows, cutoff: rows.set_index("date").query("date > @cutoff")).passed


def median_of(model, history, horizon=24):
    table = pd.DataFrame({"item_id": 0, "timestamp": history.index, "target": history.to_numpy()})
    return model.predict_df(table, prediction_length=horizon).set_index("timestamp")["0.5"]


def test_the_lab_accepts_other_methods_and_refuses_slips():
    bolt, history = skip_without_model(), ex.lab.history()
    assert ex.lab.check(median_of(skip_without_model("amazon/chronos-2"), history)).passed
    assert ex.lab.check(np.expm1(median_of(bolt, np.log1p(history)))).passed
    assert ex.lab.check(models.holt_winters(history, 24)).passed
    assert_refused(ex.lab.check(median_of(bolt, history.tail(6))), "several years")
    assert_refused(ex.lab.check(median_of(bolt, np.log1p(history))), "too low")
    assert_refused(ex.lab.check(median_of(bolt, history, 12)), "It should cover")
