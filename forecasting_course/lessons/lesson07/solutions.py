"""Worked solutions of lesson 07. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import helpers


def window_shape() -> object:
    shape = (90, 10, 3)
    return shape


def undo_scaling() -> Callable:
    def to_counts(z: np.ndarray, mean: float, std: float) -> np.ndarray:
        root = z * std + mean
        return root**2

    return to_counts


def swapped_gates() -> Callable:
    def update_cell(c: np.ndarray, f: np.ndarray, i: np.ndarray, g: np.ndarray) -> np.ndarray:
        return f * c + i * g

    return update_cell


def count_weights() -> object:
    weights = 4 * (58 * 200 + 200 * 200 + 200)
    return weights


def clock_face() -> Callable:
    def clock(hours: np.ndarray) -> np.ndarray:
        angle = 2 * np.pi * hours / 24
        return np.column_stack([np.sin(angle), np.cos(angle)])

    return clock


def lucky_seed() -> Callable:
    def pick_seed(errors: pd.DataFrame) -> int:
        validation = errors.loc["2012-11"]
        return validation.mean().idxmin()

    return pick_seed


def lab(history: pd.Series) -> object:
    import keras
    from keras import layers

    mean, std = history.mean(), history.std()
    scaled = ((history - mean) / std).to_frame()
    X, y = helpers.make_windows(scaled, n_in=28, n_out=14)

    keras.utils.set_random_seed(0)
    model = keras.Sequential([keras.Input(shape=(28, 1)), layers.LSTM(32), layers.Dense(14)])
    model.compile(optimizer=keras.optimizers.Adam(learning_rate=0.01), loss="mae", jit_compile=False)
    model.fit(X, y[:, :, 0], batch_size=32, epochs=20, verbose=0)

    newest = scaled.tail(28).to_numpy().reshape(1, 28, 1)
    forecast = model.predict(newest, verbose=0)[0] * std + mean
    return forecast
