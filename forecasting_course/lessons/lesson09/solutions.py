"""Worked solutions of lesson 09. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import pandas as pd

import helpers


def gap() -> Callable:
    def windows_to_drop(n_in: int, n_out: int) -> int:
        return n_out - 1

    return windows_to_drop


def unused_rate() -> Callable:
    import keras
    import keras_tuner as kt

    def build_small(hp: kt.HyperParameters) -> keras.Model:
        rate = hp.Choice("learning_rate", [0.001, 0.01, 0.1])
        model = keras.Sequential([keras.Input(shape=(5,)), keras.layers.Dense(20)])
        model.compile(keras.optimizers.Adam(rate), loss="mae", jit_compile=False)
        return model

    return build_small


def bill() -> object:
    epochs_in_all = 27 * 1 + 9 * (3 - 1) + 3 * (9 - 3) + 1 * (27 - 9)
    return epochs_in_all


def lab(history: pd.Series) -> object:
    import tempfile

    import keras
    import keras_tuner as kt
    from keras import layers

    mean, std = history.iloc[:-120].mean(), history.iloc[:-120].std()
    values = (history.to_numpy() - mean) / std
    X, y = helpers.make_windows(values[:-120], n_in=28, n_out=28)
    valid = helpers.make_windows(values[-120 - 28 :], n_in=28, n_out=28)

    def build(hp: kt.HyperParameters) -> keras.Model:
        hidden = layers.Dense(hp.Choice("units", [16, 64]), activation="relu")
        model = keras.Sequential([keras.Input(shape=(28,)), hidden, layers.Dense(28)])
        rate = hp.Choice("learning_rate", [0.001, 0.003, 0.01])
        model.compile(keras.optimizers.Adam(rate), loss="mae", jit_compile=False)
        return model

    keras.utils.set_random_seed(1)
    with tempfile.TemporaryDirectory() as folder:
        tuner = kt.RandomSearch(build, "val_loss", max_trials=3, directory=folder, overwrite=True)
        tuner.search(X, y, validation_data=valid, epochs=8, verbose=0)

    model = build(tuner.get_best_hyperparameters()[0])
    X_all, y_all = helpers.make_windows(values, n_in=28, n_out=28)
    model.fit(X_all, y_all, epochs=8, verbose=0)
    forecast = model.predict(values[-28:].reshape(1, 28), verbose=0)[0] * std + mean
    return forecast


def carbon() -> object:
    hours = 48 * 3 * 20 / 60
    kilograms = hours * 0.300 * 1.5 * 0.400
    return kilograms
