import numpy as np


def test_the_scaling(lesson):
    sizes = lesson.recent.median()
    lesson.says("looks like a flat line", sizes.min() < 0.02 * sizes.max())
    spreads = lesson.recent_z.std()
    lesson.says("count as much as the others'", spreads["History_of_the_hamburger"] > spreads.min())
    lesson.says("All three end near zero", (lesson.recent_z.tail(28).mean().abs() < 0.1).all())


def test_the_convolution(lesson):
    lesson.says(f"The third result is {lesson.by_hand[2]:.0f}")
    lesson.says(f"The last is {lesson.by_hand[7]:.0f}")


def test_last_year_is_52_weeks_before_the_targets(lesson):
    days = np.arange(392.0)[None]
    _, last_year = lesson.two_inputs(days)
    assert np.allclose(last_year + 13.5, np.arange(392, 392 + 64) - 364)


def test_the_network_beats_the_median(lesson):
    median, network = lesson.by_origin["Median of 28 days"], lesson.by_origin["WaveNet, one input"]
    gain = median - network
    lesson.says(f"more than five points off the median's SMAPE of {median.mean():.1f}", gain.mean() > 5)
    lesson.says("ahead at most origins", (gain > 0).sum() >= 4)
    lesson.says("furthest ahead where the median does worst", gain.idxmax() == median.idxmax())


def test_the_second_input(lesson):
    gain = lesson.gain
    lesson.says("The average changes only modestly", abs(gain.mean()) < 4)
    lesson.says("helps a few pages a great deal", gain.max() > max(5, 2 * gain.mean()))
    lesson.says("Thanksgiving is among them", "Thanksgiving" in gain.nlargest(5))
    lesson.says("Some other pages lose", (gain < 0).sum() >= 2)


def test_the_six_pages(lesson):
    def page(name):
        return lesson.test_results.query("series == @name").set_index("date")[["actual", "forecast"]]

    for name in ("Standard_deviation", "Periodic_table"):
        changes = np.log(page(name)).diff()
        lesson.says("picked up the rhythm of the school week", changes.corr().iloc[0, 1] > 0.6)
    christmas = page("Christmas")
    peak, usual = christmas.max(), christmas["actual"].median()
    lesson.says("a peak at Christmas, though too low a one", 3 * usual < peak["forecast"] < peak["actual"])
    easter = page("Easter").idxmax()
    lesson.says("puts its peak on the wrong date", abs(easter["forecast"] - easter["actual"]).days > 2)
    for name in ("Germany", "Michael_Jackson"):
        spike = page(name).nlargest(1, "actual").iloc[0]
        lesson.says("it misses the sudden spikes", spike["forecast"] < 0.6 * spike["actual"])


def test_the_scoreboard(lesson):
    test = lesson.board.table(lesson.task)["test"]
    ahead = test[["WaveNet", "WaveNet, one input"]] < test["Median of 28 days"] - 1
    lesson.says("Both networks stay ahead of the median on the test origins", ahead.all())


def test_the_recipe_forecasts_the_real_future(lesson):
    assert lesson.forecast is ...  # the lab's starter, which follows the recipe
    assert lesson.dates[0] == lesson.table.index[-1] + np.timedelta64(1, "D")
    assert lesson.z.shape == (20, 28) and np.abs(lesson.z).max() < 3


def test_decoding(lesson):
    errors = lesson.by_step.mean()
    lesson.says("more than twice as large", errors["decoded"] > 2 * errors["fed the true days"])


def test_the_receptive_field(lesson):
    wavenet, lstm = lesson.influence["WaveNet"], lesson.influence["LSTM"]
    lesson.says("WaveNet responds to every one of the 256 days", (wavenet > 0).all())
    lesson.says("its trace fades", lstm[200] < 1e-3 * lstm.max())


def test_the_repaired_smape(lesson):
    gap = (lesson.curves["SMAPE"] - lesson.curves["repaired"]).abs()
    lesson.says("with an actual of just two views the repair hardly shows", gap.max() < 10)
