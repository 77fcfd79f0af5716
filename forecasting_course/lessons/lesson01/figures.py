"""Explanatory figures of lesson 01."""

import pandas as pd

from helpers import plots


def periods(y: pd.Series) -> None:
    """The series, with its validation and test periods shaded."""
    ax = plots.series(y, title="Train on the past, choose on validation, report on test", ylabel="value")
    ax.text(20, y.max(), "training: 0 to 634", va="top")
    ax.axvspan(635, 1000, color=plots.VALIDATION, alpha=0.25, lw=0, label="validation: 635 to 999")
    ax.axvspan(1000, y.index[-1], color=plots.TEST, alpha=0.25, lw=0, label="test: 1000 to 1460")
    plots.legend(ax)
    plots.show("The series, with steps 635 to 999 shaded as validation and the steps after them as test.")


def centred_on_last_year(y: pd.Series) -> None:
    """The ten values of last year that go into the forecast of step 800."""
    ax = plots.series(y.loc[380:799], title="Forecasting step 800", ylabel="value", label="known values")
    window = y.loc[430:439]
    ax.axvspan(430, 439, color=plots.MODEL, alpha=0.2, lw=0)
    ax.plot(window.index, window, "o", color=plots.MODEL, ms=4, label="steps 430 to 439")
    ax.plot(800, y[800], "*", color=plots.RIVAL, ms=14, label="step 800, not yet known")
    height = y.loc[380:800].max() + 4
    ax.annotate("", (435, height), (800, height), arrowprops={"arrowstyle": "->", "color": plots.MODEL})
    ax.text(620, height - 2, "365 steps back", color=plots.MODEL, ha="center", va="top")
    ax.set_ylim(top=height + 4)
    plots.legend(ax)
    plots.show("An arrow runs 365 steps back from step 800 to a window of ten values around step 435.")
