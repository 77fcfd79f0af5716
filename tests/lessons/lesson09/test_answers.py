import pytest
from replies import assert_refused
from sklearn.linear_model import LinearRegression

from forecasting_course.lessons.lesson09 import exercises as ex
from helpers import make_windows, models

pytestmark = pytest.mark.extra_pass


def builder(optimizer, name="learning_rate"):
    """A learner's `build`, in which `optimizer` turns the chosen rate into what `compile` gets."""

    def build(hp):
        import keras

        rate = hp.Choice(name, [0.001, 0.01, 0.1])
        model = keras.Sequential([keras.Input((5,)), keras.layers.Dense(20)])
        if optimizer:
            model.compile(optimizer(keras.optimizers, rate), loss="mae")
        return model

    return build


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (ex.gap, lambda n_in, n_out: n_out, "one more"),
        (ex.gap, lambda n_in, n_out: n_in + n_out - 1, "Inputs may overlap"),
        (ex.gap, lambda n_in, n_out: 0, "no gap"),
        (ex.gap, lambda n_in, n_out: 19, "Input n_out: 3"),
        (ex.unused_rate, builder(lambda kinds, rate: "adam"), "trains with 0.001"),
        (ex.unused_rate, builder(lambda kinds, rate: kinds.Adam(0.01)), "trains with 0.01"),
        (ex.unused_rate, builder(lambda kinds, rate: kinds.Adam(rate), name="rate"), "Keep the choice"),
        (ex.unused_rate, builder(None), "after compiling"),
        (ex.bill, 4 * 27, "resume"),
        (ex.bill, 27 * 27, "to the end"),
        (ex.carbon, 8640, "grams"),
        (ex.carbon, 2.88, "three times"),
        (ex.carbon, 5.76, "overhead"),
        (ex.carbon, 21.6, "kWh"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, advice):
    assert_refused(exercise.check(answer), advice)


def test_other_right_answers_pass():
    assert ex.unused_rate.check(builder(lambda kinds, rate: kinds.SGD(learning_rate=rate))).passed
    assert ex.carbon.check(8.6).passed


def test_the_lab_passes_other_methods_and_refuses_slips():
    history = ex.lab.history()
    regression = LinearRegression().fit(*make_windows(history, 28, 28))
    forecast = regression.predict(history.to_numpy()[None, -28:])[0]
    assert ex.lab.check(forecast).passed
    four_week_cycles = history.to_numpy()[-10 * 28 :].reshape(10, 28)
    assert ex.lab.check(four_week_cycles.mean(axis=0)).passed
    assert_refused(ex.lab.check(models.median(history, 28)), "To pass")
    assert_refused(ex.lab.check((forecast - history.mean()) / history.std()), "undo the scaling")
    assert_refused(ex.lab.check(models.seasonal_naive(history, 28)), "To pass")
    assert_refused(ex.lab.check(models.naive(history, 28)), "To pass")


@pytest.mark.parametrize("seed", range(3))
def test_the_lab_refuses_an_untrained_network(seed):
    import keras

    history = ex.lab.history()
    keras.utils.set_random_seed(seed)
    model = keras.Sequential([keras.layers.Dense(64, activation="relu"), keras.layers.Dense(28)])
    scaled = (history.to_numpy() - history.mean()) / history.std()
    forecast = model.predict_on_batch(scaled[None, -28:])[0] * history.std() + history.mean()
    assert_refused(ex.lab.check(forecast), "train the winner")
