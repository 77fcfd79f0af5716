"""Drawings of lesson 05."""

import matplotlib.pyplot as plt
import numpy as np

from helpers import plots


def waves() -> None:
    """Draw the first two Fourier pairs of a year, and a lopsided season that is a weighted sum of them."""
    day = np.arange(366)
    angle = 2 * np.pi * day / 365.25
    *pairs, mix = plt.subplots(1, 3, sharey=True)[1]
    for n, ax in enumerate(pairs, start=1):
        ax.plot(day, np.sin(n * angle), color=plots.MODEL, label="sine")
        ax.plot(day, np.cos(n * angle), "--", color=plots.RIVAL, label="cosine")
        ax.set(title=f"Pair {n}", xlabel="day of the year")
    mix.plot(day, np.sin(angle) - 0.4 * np.sin(2 * angle), color=plots.ACTUAL)
    mix.set(title="Sine 1 minus 0.4 of sine 2", xlabel="day of the year")
    plots.legend(mix)
