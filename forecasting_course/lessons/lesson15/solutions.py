"""Worked solutions of lesson 15. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def training_rows_only() -> Callable:
    def standardise_column(column: pd.Series, n: int) -> pd.Series:
        known = column.iloc[:n]
        return (column - known.mean()) / known.std()

    return standardise_column


def cost_in_bikes() -> object:
    miss = 200 * 2.1**2 - 200 * 2.0**2
    return miss


def lab(history: pd.DataFrame, future: pd.DataFrame) -> object:
    import keras
    from keras import layers

    from forecasting_course.lessons.lesson15.hourly import trailing_windows

    table = pd.concat([history, future])
    level = table["sales"].rolling(56).mean().shift(28)
    z = np.sqrt(table["sales"] / level)
    inputs = pd.get_dummies(table.index.day_name()).set_index(table.index)
    inputs["holiday"] = table["holiday"]
    inputs["school_holiday"] = table["school_holiday"]
    X = trailing_windows(inputs, 7)
    has_target = z.notna()

    keras.utils.set_random_seed(0)
    model = keras.Sequential([keras.Input(shape=X[0].shape), layers.LSTM(16), layers.Dense(1)])
    schedule = keras.optimizers.schedules.CosineDecay(0.01, decay_steps=700)
    optimiser = keras.optimizers.AdamW(schedule, weight_decay=0.1)
    model.compile(optimizer=optimiser, loss="mae", jit_compile=False)
    model.fit(X[has_target], z[has_target] - 1, batch_size=32, epochs=20, verbose=0)

    z_hat = 1 + model.predict(X[-28:], verbose=0)[:, 0]
    forecast = level.tail(28) * z_hat**2
    return forecast
