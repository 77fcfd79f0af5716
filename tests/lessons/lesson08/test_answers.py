import numpy as np
import pytest
from replies import assert_refused

from forecasting_course.lessons.lesson08 import exercises as ex
from helpers import smape

pytestmark = pytest.mark.extra_pass


def forced(next_day, series, origin, horizon):
    return [next_day(series[: origin + h]) for h in range(1, horizon + 1)]


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.back_to_views, lambda z, level: z + level, "still a logarithm"),
        (ex.back_to_views, lambda z, level: np.exp(z + level), "one view too high"),
        (ex.back_to_views, lambda z, level: np.expm1(z) + level, "add it before"),
        (ex.own_level, lambda w: w - np.median(w, axis=0), "for each day"),
        (ex.own_level, lambda w: w - np.median(w, axis=1), "in a column"),
        (ex.wider_filters, lambda d, k: (k - 1) * sum(d), "today"),
        (ex.wider_filters, lambda d, k: 1 + sum(d), "width 2"),
        (ex.wider_filters, lambda d, k: 1 + k * sum(d), "k - 1"),
        (ex.wider_filters, lambda d, k: 1 + (k - 1) * (2 ** len(d) - 1), "Expected: 31"),
        (ex.quiet_page, 2, "MAE"),
        (ex.quiet_page, 8, "MSE"),
        (ex.forced_decoder, forced, "reads them"),
        (ex.forced_decoder, lambda f, y, origin, n: [f(y[: origin + 1])] * n, "input of the next"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


def test_other_right_methods_pass():
    def overwrite(next_day, series, origin, horizon):
        for day in range(origin + 1, origin + 1 + horizon):
            series[day] = next_day(series[:day])
        return series[origin + 1 :][:horizon]

    week = [0, 5, 0, 40, 2, 0, 12]
    assert ex.back_to_views.check(lambda z, level: np.exp(z) * np.exp(level) - 1).passed
    assert ex.own_level.check(lambda w: (w.T - np.median(w[:, -28:], axis=1)).T).passed
    assert ex.wider_filters.check(lambda d, k: sum(k * step - step for step in d) + 1).passed
    assert ex.quiet_page.check(np.argmin([smape(week, [guess] * 7) for guess in range(41)])).passed
    assert ex.forced_decoder.check(overwrite).passed


@pytest.fixture(scope="module")
def lab_forecast():
    """A causal network without gates, on a shorter window than the worked solution's."""
    import keras
    from keras import layers

    logs = np.log1p(ex.lab.history().to_numpy())
    runs = np.lib.stride_tricks.sliding_window_view(logs, 60, axis=0)[::3].reshape(-1, 60)
    z = runs - np.median(runs[:, 4:32], axis=1, keepdims=True)
    keras.utils.set_random_seed(1)
    model = keras.Sequential([keras.Input((32, 1))])
    for d in (1, 2, 4, 8, 16):
        model.add(layers.Conv1D(16, 2, dilation_rate=d, padding="causal", activation="relu"))
    for layer in (layers.Cropping1D((31, 0)), layers.Flatten(), layers.Dense(28)):
        model.add(layer)
    model.compile(keras.optimizers.Adam(0.003), "mae")
    model.fit(z[:, :32, None], z[:, 32:], epochs=3, verbose=0)
    level = np.median(logs[-28:], axis=0)
    return model.predict_on_batch((logs[-32:] - level).T[..., None]).T, level


def test_the_lab_passes_other_good_methods(lab_forecast):
    z, level = lab_forecast
    assert ex.lab.check(np.expm1(z + level)).passed
    usual_week = np.median(ex.lab.history().to_numpy()[-56:].reshape(8, 7, -1), axis=0)
    assert ex.lab.check(np.tile(usual_week, (4, 1))).passed


def test_the_lab_refuses_slips_in_scaling_back(lab_forecast):
    z, level = lab_forecast
    assert_refused(ex.lab.check(z + level), "too low")
    assert_refused(ex.lab.check(np.expm1(z)), "level back")
    assert_refused(ex.lab.check(np.expm1(z + level).T), "should have shape (28, 12)")
