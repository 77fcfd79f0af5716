"""What lesson 11 says about its results."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

pytestmark = pytest.mark.lessons


def test_three_series_by_hand(lesson):
    total, a, b = lesson.moves
    lesson.says(f"The total falls by {total:.1f}, A rises by {a:.1f}, and B rises by {b:.1f}")
    lesson.says("Now {1:.1f} and {2:.1f} make {0:.1f}".format(*lesson.repairs["MinT"]))
    of_total, own, of_b = lesson.G_mint[0]
    lesson.says(f"{own:.2f} × A + {of_total:.2f} × (total − B)", of_b == approx(-of_total))
    for name, G in {"bottom-up": lesson.G_up, "top-down": lesson.G_down}.items():
        same = np.allclose(lesson.S_small @ G @ lesson.y_hat, lesson.repairs[name])
        lesson.says("These are the numbers that we found by hand", same)


def test_the_simulation(lesson):
    ratio = lesson.simulated.div(lesson.simulated["base"], axis=0)
    lesson.says("more than doubles its error", ratio.loc["total", "bottom-up"] > 2)
    top_down = ratio["top-down"]
    lesson.says("Top-down helps B", top_down["B"] < 0.8 and top_down["total"] == approx(1))
    lesson.says("improves on the base forecast of every series", (ratio["MinT"] < 0.95).all())
    lesson.says("cuts the error of B by about 40%", 0.55 < ratio.loc["B", "MinT"] < 0.65)
    lesson.says("MinT has the lowest error for all three", (ratio.idxmin(axis=1) == "MinT").all())


def test_the_pages(lesson):
    views, matrix = lesson.views.loc["2021":"2022"], lesson.S_pages
    lesson.says("has {} rows and {} columns".format(*matrix.shape), (matrix[1:6].sum(axis=0) == 1).all())
    years = views.groupby(views.index.year)
    swing = years.max() / years.min()
    lesson.says("Holidays swing more than tenfold", (swing["holidays"] > 10).all())
    lesson.says("places are steady", swing.iloc[:, 1:6].max().idxmin() == "places")
    lesson.says("millions of views when Elizabeth II dies", views.loc["2022-09", "people"].max() > 2e6)
    apart = np.ptp(pd.DataFrame(lesson.totals).to_numpy(), axis=1)
    lesson.says("tens of thousands of views apart", 20 < np.median(apart) < 100)
    up, down = (line.max() / line.min() for line in lesson.christmas.values())
    lesson.says("Top-down gives the Christmas page no Christmas", down < 1.3 and up > 10)


def test_the_scores(lesson):
    validation, test = lesson.on_validation, lesson.on_test
    total, pages = validation["total"], validation["pages"]
    lesson.says("no method beats bottom-up", np.allclose(validation.min(), validation.loc["bottom-up"]))
    lesson.says("both forecast the total better", total[["bottom-up", "MinT"]].max() < 0.9 * total["base"])
    lesson.says("by far the worst on the pages", pages["top-down"] > 1.5 * pages.drop("top-down").max())
    lesson.says(
        "bottom-up is again the best at every level", (test.drop("base").idxmin() == "bottom-up").all()
    )
    rows = lesson.board.table(lesson.task).query("lesson == 11")
    best = set(rows[["validation", "test"]].idxmin())
    lesson.says("the plain base forecast is the best", best == {"Yearly season + weekday level"})
    lesson.says("more than four standard errors", lesson.gain.mean() > 4 * lesson.gain.sem())


def test_the_full_covariance(lesson):
    names, measured = lesson.all_names, lesson.measured
    lesson.says(f"{len(names) * (len(names) + 1) // 2} different numbers for {len(names)} series")
    tied = [measured[0, names.index(name)] for name in ("people", "Elizabeth_II")]
    lesson.says("tied closely to the people and to Elizabeth II", min(tied) > 0.9)
    lesson.says("its strength fades", 0.1 < lesson.lam < 0.9)
    scores = lesson.with_full
    lesson.says("does not overtake bottom-up", (scores.loc["MinT, full W"] > scores.loc["bottom-up"]).all())
    lesson.says("On paper MinT wins", lesson.traces["MinT"] < min(lesson.traces["bottom-up"], 1))
    first, second = lesson.moved.nlargest(2)
    lesson.says("Elizabeth II moves far more", lesson.moved["Elizabeth_II"] == first > 2 * second)
    matrix = lesson.S_pages
    passes = [np.allclose(matrix @ G @ matrix, matrix) for G in lesson.methods.values()]
    lesson.says("Bottom-up and MinT pass this test, and top-down does not", passes == [True, False, True])


def test_the_bias_of_logarithms(lesson):
    wide, narrow = (lesson.adjustment(sigma) - 1 for sigma in (0.8, 0.2))
    lesson.says(f"the mean is {wide:.0%} above the median, and at 0.2 the gap is only {narrow:.0%}")
    plain, adjusted = lesson.page_scores.values()
    lesson.says("a little too low", -5 < plain["bias, %"] < 0)
    lesson.says(
        "overshoots, and the MAE gets worse", adjusted["bias, %"] > 5 and adjusted["MAE"] > plain["MAE"]
    )
