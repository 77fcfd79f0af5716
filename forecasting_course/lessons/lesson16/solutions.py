"""Worked solutions of lesson 16. `.solution()` shows a function's body, without its last line."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def level_with_gaps() -> Callable:
    def page_level(views: np.ndarray) -> float:
        return np.nanmedian(np.log1p(views[-28:]))

    return page_level


def lab(history: pd.DataFrame) -> object:
    import keras
    from keras import layers

    from helpers import panels

    def guesses_for(windows: panels.Windows) -> np.ndarray:
        weeks = windows.past[:, -56:].reshape(-1, 8, 7)
        usual_week = panels.nanmedian(weeks, axis=1)
        last_week = weeks[:, -1]
        h = np.arange(28)
        return windows.stack([usual_week[:, h % 7], last_week[:, h % 7]])

    windows = panels.WindowCutter(history, 28).random(4000)
    known = np.isfinite(windows.future)
    targets = np.nan_to_num(windows.future)[:, :, np.newaxis]

    keras.utils.set_random_seed(0)
    network = keras.Sequential([layers.Dense(16, activation="relu"), layers.Dense(1)])
    network.compile(keras.optimizers.Adam(0.003), loss="mae", jit_compile=False)
    network.fit(guesses_for(windows), targets, sample_weight=known, epochs=3, verbose=0)

    def predict(latest: panels.Windows) -> np.ndarray:
        return network.predict_on_batch(guesses_for(latest))[:, :, 0]

    forecaster = panels.as_forecaster(predict)
    forecast = forecaster(history, 28)
    return forecast
