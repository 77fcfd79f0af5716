"""Statements about networks are tested with the margin that another seed or CPU needs."""


def mae(lesson, forecast):
    return (lesson.rentals - forecast)["2012-11-01":"2012-11-30"].abs().mean()


def test_the_inputs(lesson):
    lesson.says(f"There are {len(lesson.X_train):,} examples", lesson.X_train.shape[1:] == (24, 1))
    lesson.says(f"an epoch has {-(-len(lesson.X_train) // 128)} updates")
    lesson.says(f"the rush hour is at about {lesson.scaled['2012-10-16 08:00']:.1f}")
    lesson.says("already between −1 and 1", lesson.known.abs().max(axis=None) <= 1)
    lesson.says(f"settles near {lesson.trail[-1]:.1f}")


def test_the_climb(lesson):
    naive, linear, dense = (
        mae(lesson, f) for f in (lesson.naive, lesson.linear_forecast, lesson.dense_forecast)
    )
    lstm, forgetful = mae(lesson, lesson.lstm_forecast), mae(lesson, lesson.forgetful_forecast)
    lesson.says(f"is {naive:.1f} for copying the previous hour")
    lesson.says("a little over 40 bikes", 40 < linear < 44)
    lesson.says("falls by several bikes an hour", dense < linear - 4)
    lesson.says("again well below the linear model's", lstm < linear - 5)
    lesson.says("about equally well", abs(lstm - dense) < 5)
    lesson.says("The MAE is about 70, hardly better", 66 < forgetful < naive)
    lesson.says("the error about doubles", 1.7 < forgetful / lstm < 2.7)
    late = lesson.lstm_forecast.shift(-1)
    lesson.says("it rises on time", lstm < 0.7 * mae(lesson, late))


def test_the_scoreboard(lesson):
    table = lesson.board.table(lesson.task)
    scores = table[["validation", "test"]]
    ours, baselines = scores[table["lesson"] == 7], scores[table["family"] == "Baseline"]
    lesson.says("beats every baseline, in both months", (ours.max() < baselines.min()).all())
    gap = scores.loc["LSTM"] - scores.loc["Gradient boosting"]
    lesson.says("within a few bikes of the trees", abs(gap["validation"]) < 6)
    lesson.says("It is close to the trees", abs(gap["test"]) < 6)
    lesson.says(f"about {scores.loc['Gradient boosting', 'validation']:.0f} for the trees")


def test_going_deeper(lesson):
    recipe, *variants = lesson.variant_mae.values()
    lesson.says("Both changes do harm", min(variants) > recipe + 5)
    lesson.says("One-hot columns fit any shape", (lesson.fits["one-hot"] - lesson.profile).abs().max() < 1e-6)
    lesson.says(
        "clearly better on the test month", lesson.simulated.loc["2012-12", lesson.winner].mean() < 28
    )
