"""Statements about networks are tested with the margin that another seed or CPU needs."""

import pandas as pd


def test_the_ladder(lesson):
    baseline, plain, ratios, comparisons, larger, weights, average = lesson.ladder.values()
    trees = lesson.board.table(lesson.day_ahead).loc["Gradient boosting", "validation"]
    lesson.says(f"beats the baseline's {baseline:.1f}, but it is behind", trees < plain < baseline)
    lesson.says(f"validation MAE was about {trees:.0f}")
    lesson.says("still well ahead of the baseline", ratios < baseline - 4)
    lesson.says("the first two ideas take several bikes an hour off", comparisons < plain - 3)
    lesson.says("A large part of the gain", plain - comparisons > (plain - average) / 3)
    lesson.says("keeps a clear lead over the plain LSTM", larger < plain - 3)
    lesson.says("may go either way, by a few bikes", abs(larger - comparisons) < 6)
    lesson.says("These networks are well ahead of the trees", lesson.member_scores.max() < trees - 3)
    lesson.says("never worse than the mean of their scores", average <= weights)
    lesson.says("The gain is less than a bike", weights - average < 1)
    lesson.says("a fifth or more of the plain LSTM's error", average < 0.8 * plain)


def test_the_weather(lesson):
    none = lesson.board.table(lesson.day_ahead).loc["One tuned LSTM, no weather", "validation"]
    ladder = lesson.ladder
    lesson.says("higher by a fifth or more", none > 1.2 * ladder["+ weights"])
    lesson.says(
        "worth more than all our work",
        none - ladder["+ weights"] > ladder["+ comparisons"] - ladder["+ average"],
    )


def test_the_scoreboard(lesson):
    day, hour = (
        lesson.board.table(task)[["validation", "test"]] for task in (lesson.day_ahead, lesson.hour_ahead)
    )
    day_lead, hour_lead = day - day.loc["Tuned LSTM"], hour - hour.loc["Tuned LSTM"]
    lesson.says(
        "of the plain LSTM in both months",
        day_lead.loc[["Gradient boosting", "Plain LSTM"]].min(axis=None) > 1,
    )
    lesson.says("smaller in December", day_lead.loc["Plain LSTM"].idxmin() == "test")
    lesson.says("only about a bike in December", 0.3 < hour_lead.loc["Gradient boosting", "test"] < 1.7)
    bolt = "Chronos-Bolt, counts only"
    lesson.says("beats it clearly", min(day_lead.loc[bolt].min(), hour_lead.loc[bolt].min()) > 4)
    lesson.says(
        "the gap in December is small", abs(day["test"][bolt] - day["test"]["One tuned LSTM, no weather"]) < 4
    )
    excess = lesson.daily["forecast"] - lesson.daily["actual"]
    lesson.says("too high around Saturday the 22nd", excess.idxmax().day in (21, 22, 23))
    lesson.says("follows the quiet last week", excess["2012-12-24":].abs().mean() < 30)


def test_the_recipe(lesson):
    next_day = lesson.next_day
    assert next_day.index.equals(lesson.tomorrow.index)
    lesson.says("it draws two rush hours", min(next_day.iloc[8], next_day.iloc[17]) > 1.3 * next_day.iloc[11])


def test_the_real_future(lesson):
    tomorrow = lesson.tomorrow
    assert list(tomorrow.index) == list(pd.date_range("2013-01-01", periods=24, freq="h"))
    lesson.says(
        "one hump and no rush hours",
        11 <= tomorrow.idxmax().hour <= 16 and tomorrow.iloc[8] < tomorrow.iloc[12],
    )
