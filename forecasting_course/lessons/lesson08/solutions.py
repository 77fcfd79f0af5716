"""Worked solutions of lesson 08. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd

import helpers


def back_to_views() -> Callable:
    def to_views(z: np.ndarray, level: float) -> np.ndarray:
        return np.expm1(z + level)

    return to_views


def wider_filters() -> Callable:
    def receptive_field(dilations: list[int], width: int) -> int:
        return 1 + (width - 1) * sum(dilations)

    return receptive_field


def own_level() -> Callable:
    def centre(windows: np.ndarray) -> np.ndarray:
        levels = np.median(windows[:, -28:], axis=1, keepdims=True)
        return windows - levels

    return centre


def lab(history: pd.DataFrame) -> object:
    import keras
    from keras import layers

    logs = np.log1p(history)
    pieces = []
    for store in logs.columns:
        for start in range(0, len(logs) - 92, 5):
            pieces.append(logs[store].iloc[start : start + 92])
    runs = np.array(pieces)
    runs = runs - np.median(runs[:, 36:64], axis=1, keepdims=True)

    keras.utils.set_random_seed(0)
    past = keras.Input(shape=(64, 1))
    x = layers.Dense(16)(past)
    for d in [1, 2, 4, 8, 16, 32]:
        signal = layers.Conv1D(16, 2, dilation_rate=d, padding="causal", activation="tanh")(x)
        gate = layers.Conv1D(16, 2, dilation_rate=d, padding="causal", activation="sigmoid")(x)
        x = x + layers.Dense(16)(signal * gate)
    network = keras.Model(past, layers.Dense(28)(x[:, -1]))
    network.compile(keras.optimizers.Adam(0.003), loss="mae", jit_compile=False)
    network.fit(runs[:, :64, np.newaxis], runs[:, 64:], epochs=4, verbose=0)

    level = logs.tail(28).median()
    latest = (logs.tail(64) - level).to_numpy().T
    z = network.predict(latest[:, :, np.newaxis], verbose=0)
    forecast = np.expm1(z.T + level.to_numpy())
    return forecast


def quiet_page(week: np.ndarray) -> object:
    errors = []
    for guess in range(41):
        errors.append(helpers.smape(week, np.full(7, guess)))
    best_guess = np.argmin(errors)
    return best_guess


def forced_decoder() -> Callable:
    from collections.abc import Callable

    def roll_forward(next_day: Callable, series: np.ndarray, origin: int, horizon: int) -> np.ndarray:
        known = list(series[: origin + 1])
        for _ in range(horizon):
            known.append(next_day(np.array(known)))
        return np.array(known[origin + 1 :])

    return roll_forward
