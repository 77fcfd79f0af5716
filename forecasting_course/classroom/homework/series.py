"""A series for homework, whose last values are in nothing that a student installs."""

from pathlib import Path

import numpy as np
import pandas as pd

from helpers import read_series, season_length
from helpers.data import DATA

# The step, the length and the horizon.
KINDS = {
    "quarterly": ("QS", 80, 8),
    "monthly": ("MS", 168, 18),
    "daily": ("D", 1100, 28),
    "hourly": ("h", 2000, 48),
}


def invent(kind: str) -> pd.Series:
    """A growing, seasonal series from fresh random numbers, so that this code does not reveal it."""
    step, length, _ = KINDS[kind]
    rng, dates = np.random.default_rng(), pd.date_range("2005-01-01", periods=length, freq=step)
    t, period = np.arange(length), season_length(pd.Series(0.0, dates))
    growth = rng.uniform(0.4, 0.9) * t / length + rng.normal(0, 0.05 / np.sqrt(length), length).cumsum()
    waves = np.sin(2 * np.pi * np.outer(t / period, [1, 2]) + rng.uniform(0, 2 * np.pi, 2))
    logs = rng.uniform(5, 8) + growth + waves @ rng.uniform([0.15, 0.05], [0.3, 0.15])
    return pd.Series(np.exp(logs + rng.normal(0, 0.04, length)).round(), dates)


def supplied(path: Path, column: str | None) -> pd.Series:
    """The instructor's own series. A file that comes with the course is refused: students have all of it."""
    series = read_series(path, column)
    sizes = {bundled.stat().st_size: bundled for bundled in DATA.glob("*.csv*")}
    twin = sizes.get(path.expanduser().stat().st_size)
    if twin and twin.read_bytes() == path.expanduser().read_bytes():
        raise ValueError(
            f"{twin.name} comes with the course, so students have the held-out values. "
            "Supply another file, or pass --invent."
        )
    return series
