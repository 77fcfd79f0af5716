import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from helpers import backtest, models, plots

DAYS = pd.Series(np.arange(20.0), pd.date_range("2020", periods=20))


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def drawn(ax, label):
    line = next(line for line in ax.lines if line.get_label() == label)
    return pd.Series(line.get_ydata(), pd.to_datetime(line.get_xdata())).to_dict()


def test_a_forecast_starts_the_day_after_its_history():
    ax = plots.forecast(DAYS[:15], {"model": np.arange(15.0, 18)}, DAYS, title="", ylabel="")
    assert drawn(ax, "model") == DAYS[15:18].to_dict()
    assert drawn(ax, "actual") == DAYS[:18].to_dict()


def test_a_backtest_is_drawn_on_its_target_dates():
    ax = plots.backtests({"model": backtest(models.naive, DAYS, 1, folds=4)}, title="", ylabel="")
    assert drawn(ax, "model") == (DAYS[-4:] - 1).to_dict()


def test_values_without_dates_are_refused():
    with pytest.raises(ValueError, match="no dates"):
        plots.series(DAYS, {"model": np.zeros(20)}, title="", ylabel="")


def test_labels_stay_text_and_the_description_is_kept():
    ax = plots.series(DAYS, {"_a": DAYS}, title=r"$\broken{ and $", ylabel="$x^$")
    assert len(ax.figure.legends[0].texts) == 2
    _, metadata = plots.to_image("A line.")._repr_mimebundle_()
    assert metadata["image/png"]["alt"] == "A line."


@pytest.mark.parametrize("forecast", [DAYS[17:], DAYS[17:].to_period(), DAYS[17:].to_frame("forecast")])
def test_a_dated_forecast_is_drawn_on_its_own_dates(forecast):
    ax = plots.forecast(DAYS[:15], {"model": forecast}, title="", ylabel="")
    assert drawn(ax, "model") == DAYS[17:].to_dict()


def test_an_interval_of_one_step_is_drawn():
    ax = plots.forecast(DAYS, {"model": {"forecast": [5], "lower": [3], "upper": [9]}}, title="", ylabel="")
    assert ax.collections[0].get_segments()[0][:, 1].tolist() == [3, 9]


def test_two_baselines_do_not_share_a_colour():
    ax = plots.series(DAYS, {"naive": DAYS, "median": DAYS, "model": DAYS}, title="", ylabel="")
    assert len({line.get_color() for line in ax.lines}) == 4


@pytest.mark.parametrize(
    ("step", "labels"),
    [
        ("D", ["31 Jan\n2020", "01 Feb\n2020", "02 Feb\n2020"]),
        ("h", ["00:00\n31 Jan", "01:00", "02:00"]),
        ("12h", ["00:00\n31 Jan", "12:00", "00:00\n01 Feb"]),
        ("15min", ["00:00\n31 Jan", "00:15", "00:30"]),
        ("10s", ["00:00:00\n31 Jan", "00:00:10", "00:00:20"]),
    ],
)
def test_bars_are_labelled_as_finely_as_their_step(step, labels):
    ax = plots.bars(pd.Series(1, pd.date_range("2020-01-31", periods=3, freq=step)), title="", ylabel="")
    assert [label.get_text() for label in ax.get_xticklabels()] == labels


def test_the_labels_of_a_day_of_hours_do_not_overlap():
    with plt.rc_context(plots.STYLE):
        ax = plots.bars(pd.Series(1, pd.date_range("2020", periods=24, freq="h")), title="", ylabel="")
        ax.figure.canvas.draw()
    boxes = [label.get_window_extent() for label in ax.get_xticklabels()]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 24
