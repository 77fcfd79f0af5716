import numpy as np
import pytest
from lesson_runs import skip_without_model

import helpers


def test_the_airline(lesson):
    lesson.says(f"The MAE is {lesson.chronos_mae:.0f}, against {lesson.seasonal_mae:.0f}")
    lesson.says(
        "`predictions` repeats it", np.allclose(lesson.predicted["predictions"], lesson.predicted["0.5"])
    )


def test_the_promotions(lesson):
    offer, forecasts, benefit = lesson.days["promotion"], lesson.forecasts, lesson.benefit
    lesson.says("An offer starts on 19 July", offer["2018-07-18":"2018-07-26"].tolist() == [0, *[1] * 7, 0])
    during = forecasts["2018-07-19":"2018-07-25"].mean()
    lesson.says("the two forecasts part", during["with promotions"] > 1.1 * during["sales only"])
    errors = lesson.mae_by_origin.mean()
    lesson.says(f"The MAE falls from {errors['sales only']:.0f} to {errors['with promotions']:.0f}")
    lesson.says("more than three standard errors", len(benefit) == 13 and benefit.mean() > 3 * benefit.sem())
    flags = helpers.load_bakery().groupby(["product", "date"])["promotion"]
    lesson.says("runs in all stores at once", flags.nunique()[109].max() == 1)
    lesson.says("just one offer in this half year", flags.max()[110][forecasts.index].sum() == 7)


def test_the_context(lesson):
    tensor = pytest.importorskip("torch").tensor

    logs, bolt = np.log1p(lesson.until_november.to_numpy("float32")), skip_without_model()
    short, long = (np.expm1(bolt.predict(tensor(logs[-n:]), 64)[0, 4].numpy()) for n in (256, 1024))
    lesson.says("December's rise and January's fall", long[15:46].max() > 1.5 * long[0] > 3 * long[-1])
    lesson.says("misses the sharp peak", long.max() < lesson.christmas["2022-12-25"] / 2)
    lesson.says("cannot know that one is coming", np.ptp(long) > 2 * np.ptp(short))
    lesson.says("is the worst on both tasks", (lesson.by_context.idxmax() == 128).all())
    lesson.says("more is not always better", lesson.by_context["NFL, MAE"].idxmin() < 2048)
    lesson.says(f"from {lesson.hourly.shape[2]:,} origins")


def test_the_scoreboard(lesson):
    web = lesson.board.table(lesson.web)
    ours, best = web.loc[lesson.row_name], web.groupby("family")["test"].min()
    lesson.says("far ahead of the baselines", ours["test"] < best["Baseline"] - 5)
    lesson.says("at least as good as the networks", ours["test"] < best["Network"] + 0.5)
    lesson.says(f"cover {ours['coverage']:.0f}% of the test days")
    ratio = lesson.gains.loc["mean gain"] / lesson.gains.loc["standard error"]
    lesson.says("is about four standard errors", ratio["web: the median"] == pytest.approx(4, abs=0.5))
    lesson.says("it is about two", 1 < ratio["web: WaveNet"] < 3)
    lesson.says("smaller than its standard error", abs(ratio["NFL: Prophet"]) < 1)
    bikes = lesson.board.table(lesson.day_ahead)
    errors = bikes[["validation", "test"]]
    bolt = errors.loc[lesson.bike_row]
    lesson.says("beats the best baseline", (bolt < errors[bikes["family"] == "Baseline"].min()).all())
    lesson.says("trees are clearly better", (errors.loc["Gradient boosting"] < 0.9 * bolt).all())


def test_the_probe(lesson):
    highest = lesson.probe["Chronos-Bolt"]["upper"].max()
    lesson.says("The model misses the spike", 10 * highest < lesson.queen["2022-09"].max())


def test_going_deeper(lesson):
    weights, covered = lesson.weights, lesson.covered
    lesson.says(f"has become {lesson.our_embeddings.shape[1]} numbers")
    lesson.says("every patch matches itself best", (weights.argmax(axis=1) == np.arange(7)).all())
    lesson.says("about a quarter of its weight to the second", weights[4, 1] == pytest.approx(0.25, abs=0.03))
    lesson.says("from under 60% to about 90%", covered.min() < 60 and 87 < covered.max() < 93)
    lesson.says("most pages fall short of 80%", (covered < 80).sum() > 10)
