"""Statements about networks are tested with the margin that another seed or CPU needs."""

import numpy as np


def test_the_windows(lesson):
    shared = np.intersect1d(lesson.target_steps[63], lesson.target_steps[64])
    lesson.says(f"gives {len(lesson.target_steps)} of them")
    lesson.says(f"Steps {shared[0]} to {shared[-1]} are in both lines")
    lesson.says(f"trained on {len(shared)} of the very values")
    lesson.says(f"{len(lesson.X_train)} training examples and {len(lesson.X_valid)} for validation")
    lesson.says(f"Remember {np.abs(lesson.y_valid).mean():.3f}")


def test_the_four_rates(lesson):
    curves, last = lesson.curves, lesson.curves.iloc[-1]
    lesson.says("about as bad as the flat line", abs(last["rate 0.0001"] - 0.635) < 0.1)
    lesson.says("0.001 has done little more", 0.4 < last["rate 0.001"] < last["rate 0.0001"])
    lesson.says("removed most of the error", last.iloc[2:].max() < 0.25)
    lesson.says("already tell which were hopeless", curves.iloc[1, :2].min() > curves.iloc[1, 2:].max())
    stops = lesson.successive_halving(curves, 2, 2)
    lesson.says("half of them", stops.sum() == curves.size / 2)
    lesson.says("one of the large rates is stopped at epoch 4", sorted(stops.iloc[2:]) == [4, 8])
    lesson.says("close to the leader's by epoch 8", abs(last["rate 0.01"] - last["rate 0.1"]) < 0.1)


def test_the_random_search(lesson):
    scores, is_large = lesson.random_trials["score"], lesson.random_trials["learning_rate"] >= 0.01
    lesson.says(
        "the two large rates beat the two small ones",
        all(large < small for large in scores[is_large] for small in scores[~is_large]),
    )
    every_score = [*scores, *lesson.hyperband_trials["score"]]
    lesson.says("several times better than the worst", max(every_score) > 3 * min(every_score))


def test_hyperband(lesson):
    trials = lesson.hyperband_trials
    bill = (trials["tuner/epochs"] - trials["tuner/initial_epoch"]).sum()
    lesson.says("Five candidates get 3 epochs each", trials["tuner/epochs"].tolist() == [3] * 5 + [8] * 5)
    promoted = trials.loc[5:6, "tuner/trial_id"].astype(int)
    lesson.says("The best two of them appear", set(promoted) == set(trials["score"][:5].nsmallest(2).index))
    lesson.says(f"= {bill} epochs, where random search would need {8 * (trials['tuner/round'] == 0).sum()}")
    first = lesson.long_plan.iloc[0]
    lesson.says(f"wants {first['candidates']} different candidates")
    lesson.says("whoever led after two epochs", first["up to epoch"] == 2)


def test_the_wave_is_tested(lesson):
    errors = lesson.wave_errors.mean()
    network = errors["tuned network"]
    lesson.says("several times lower than the best", network < lesson.hyperband_trials["score"].min() / 2.5)
    lesson.says("less than half of its error", network < errors["seasonal naive"] / 2)
    lesson.says("ahead at every origin", lesson.wins.all())
    nearest = np.abs(lesson.X_test[:, None] - lesson.X_train).max(axis=2).min(axis=1)
    lesson.says("most test windows are copies of training windows", (nearest < 1e-6).mean() > 0.5)
    lesson.says("the regression is exact", errors["linear regression"] < 1e-9)


def test_the_pages(lesson):
    task, scores = lesson.task, lesson.page_trials["score"]
    origins = lesson.validation_days.index[391:-64:64]
    assert list(origins) == list(task.targets()["origin"].unique())
    lesson.says("within about a tenth of each other", scores.max() < 1.13 * scores.min())
    gain = lesson.gains.mean()
    lesson.says("worth three or four points", 2.5 < gain.iloc[0] < 4.5)
    lesson.says("by less than one, and so does a change of seed", (gain.iloc[1:].abs() < 1).all())
    table = lesson.board.table(task)[["validation", "test"]]
    tuned, untuned = table.loc["Dense network, tuned"], table.loc["Dense network, untuned"]
    lesson.says("They are close, on validation and on the test", (untuned - tuned).abs().max() < 1.5)


def test_the_ramp_and_the_energy(lesson):
    ramp = lesson.ramp[150:170].to_numpy()
    lesson.says("falls back towards the range", (ramp - lesson.on_values).mean() > 2)
    lesson.says("always on familiar ground", np.abs(ramp - lesson.on_differences).mean() < 0.5)
    imagined = lesson.cost["Wh"].iloc[1]
    lesson.says(f"uses {imagined / 1000:.0f} kWh")
