import numpy as np
import pandas as pd
import pytest
from replies import assert_refused

from forecasting_course.lessons.lesson16 import exercises as ex
from helpers import panels
from tools.lessons import run_cells

pytestmark = pytest.mark.extra_pass


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (lambda y: np.median(np.log1p(y[-28:])), "median NaN"),
        (lambda y: np.median(np.log1p(np.nan_to_num(y[-28:]))), "not days with zero"),
        (lambda y: np.median(np.log1p(y[-28:][y[-28:] > 0])), "Keep it"),
        (lambda y: np.log1p(pd.Series(y).dropna().tail(28)).median(), "first"),
        (lambda y: np.nanmedian(np.log1p(y)), "only the last 28"),
        (lambda y: np.nanmean(np.log1p(y[-28:])), "Take the median"),
        (lambda y: np.nanmedian(y[-28:]), "in views"),
    ],
)
def test_a_wrong_level_is_told_why(answer, advice):
    assert_refused(ex.level_with_gaps.check(answer), advice)


def test_another_right_level_passes():
    assert ex.level_with_gaps.check(lambda y: np.log(1 + pd.Series(y).tail(28).median())).passed


def test_the_lab_passes_the_case_studys_models_and_refuses_logs():
    lesson, history = run_cells(16), ex.lab.history()
    assert history.isna().any(axis=None)
    network = lesson.fit(history, 28, lesson.recent_guessers, rounds=1, seed=0)
    for predictor in (network, lesson.median_of_medians):
        forecast = panels.as_forecaster(predictor)(history, 28)
        assert ex.lab.check(forecast).passed
    assert_refused(ex.lab.check(np.log1p(forecast)), "logarithms")
