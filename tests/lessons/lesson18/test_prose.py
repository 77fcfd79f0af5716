import numpy as np


def scores(lesson, *names):
    return lesson.report(lesson.validation, list(names))


def test_the_data(lesson):
    sizes, table = lesson.sizes, lesson.validation
    lesson.says(f"forecasts of {len(sizes):,} short series")
    yearly = sizes.query("kind == 'yearly'")["length"]
    lesson.says(f"just {yearly.median():.0f} values")
    lesson.says("about 70% of the score", abs((table["kind"] == "monthly").mean() - 0.7) < 0.01)
    lesson.says("as few as eight values", sizes["length"].min() == 8)
    lesson.says("histories are all positive", all(case.y.min() > 0 for case in lesson.test_cases))
    monthly = sizes.query("kind == 'monthly'")["length"]
    lesson.says(f"{len(monthly):,} monthly series give over a hundred thousand", (monthly - 1).sum() > 1e5)
    lesson.says(f"one of the {len(lesson.settings)} settings")


def test_theta(lesson):
    naive, plain, shrunk = (
        row for _, row in scores(lesson, "Seasonal naive", "Plain Theta", "Theta").iterrows()
    )
    lesson.says("The yearly series are the hardest", naive.idxmax() == "yearly")
    lesson.says("better on every kind of series", (plain < naive).all())
    lesson.says("about a fifth off the error", 0.77 < plain["all"] / naive["all"] < 0.83)
    moved = set(plain.index[plain != shrunk])
    lesson.says("Only the quarterly and monthly scores move", moved == {"quarterly", "monthly", "all"})


def test_ets(lesson):
    theta, ets, both = (row for _, row in scores(lesson, "Theta", "ETS", "Theta + ETS").iterrows())
    lesson.says("ETS is behind Theta", ets["all"] > theta["all"])
    lesson.says("most of all on the yearly series", (ets - theta).idxmax() == "yearly")
    lesson.says("about as good as Theta", abs(both["all"] - theta["all"]) < 0.05)
    lesson.says(
        "on the quarterly series it beats both", both["quarterly"] < np.minimum(theta, ets)["quarterly"]
    )


def test_the_networks(lesson):
    error = scores(lesson, *lesson.validation.columns[4:])["all"]
    lesson.says("well ahead of seasonal naive", error["One network"] < error["Seasonal naive"] - 2)
    lesson.says("it is behind Theta", error["One network"] > error["Theta"])
    lesson.says("better than any one of them", error["N-BEATS"] < error[lesson.members].min())
    lesson.says("The networks lose to the classical pair", error["N-BEATS"] > error["Theta + ETS"])
    lesson.says("our best score so far", error.idxmin() == "Combination")


def test_the_climb(lesson):
    gain, margin = lesson.climb["gain"], lesson.climb["2 standard errors"]
    lesson.says("by far the largest step", gain["Plain Theta"] > 5 * gain.drop("Plain Theta").max())
    lesson.says("each gain more than two standard errors", (gain > margin)[["Theta", "Combination"]].all())
    lesson.says("ETS makes no clear difference", abs(gain["Theta + ETS"]) < margin["Theta + ETS"])


def test_the_test(lesson):
    results = lesson.results
    error, ours = results["all"], results.loc["Combination"]
    lesson.says("the best of our methods on the test too", error.idxmin() == "Combination")
    lesson.says("scores between 12.4 and 12.5", 12.4 <= round(ours["all"], 1) <= 12.5)
    lesson.says("the lowest MASE as well", results["MASE"].idxmin() == "Combination")
    lesson.says("Its bias is small", abs(ours["bias, %"]) < 1.5)
    lesson.says("better here than on validation", (error < scores(lesson, *error.index)["all"]).all())
    lesson.says("ETS has caught up with Theta", abs(error["ETS"] - error["Theta"]) < 0.05)
    lesson.says("We pass the winner of 2000", ours["all"] < 13.01)
    by_series = lesson.row_smape(lesson.test, "Combination").groupby(lesson.test["series"]).mean()
    lesson.says("our combination scores about 12.2", abs(by_series.mean() - 12.2) < 0.1)
    lesson.says("within about 0.1 of an ensemble", abs(ours["all"] - 12.37) < 0.15)


def test_the_saved_future(lesson):
    future = lesson.future
    assert future["date"].min() > np.datetime64("2024-11-08")
    mixed = (future["Theta"] + future["ETS"]) / 4 + future["N-BEATS"] / 2
    lesson.says("Any other series gets the combination", np.allclose(future["forecast"], mixed))
