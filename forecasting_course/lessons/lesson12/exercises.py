"""Exercises of lesson 12: pretrained models. Only the lab needs a model."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from forecasting_course.checking import Exercise, Lab, Wrong, close, column_of, expect, tried
from forecasting_course.lessons.lesson12 import solutions


def _patches(answer: dict[str, int]) -> None:
    rounded_down = {"The 13 days left over are not thrown away: they get a patch too.": 22}
    expect(answer["patches"], 23, rounded_down, reveal=False)
    expect(
        answer["padding"],
        3,
        {"That counts the real days in the first patch. How many are empty?": 13},
        reveal=False,
    )


patches = Exercise(
    _patches,
    clue="Divide by 16 and round up. Then count the places that those patches have beyond 365.",
    worked=solutions.patches,
    why="23 patches have 368 places. The 3 empty ones come first, so the last patch ends at the origin.",
)


def _interval(sixty_percent: Callable[[pd.DataFrame], tuple[pd.Series, pd.Series]]) -> None:
    logs = np.sort(np.random.default_rng(0).uniform(1, 4, (9, 5)), axis=0)
    predicted = pd.DataFrame(logs.T, columns=[f"0.{tenths}" for tenths in range(1, 10)])
    views = np.expm1(logs)
    mistakes = {
        "Those are the right columns, still on the log scale.": logs[[1, 7]],
        "That undoes log(y). We took log(1 + y).": views[[1, 7]] + 1,
        "That is the 80% interval.": views[[0, 8]],
        "From the 0.3 to the 0.7 quantile there is only 40%.": views[[2, 6]],
        "Return the lower end first.": views[[7, 1]],
    }
    expect(sixty_percent(predicted.copy()), views[[1, 7]], mistakes, given={"predicted": predicted})


interval = Exercise(
    _interval,
    clue="Leave 20% out on each side. The columns' names are text, and np.expm1 undoes np.log1p.",
    worked=solutions.interval,
    why="A transform that keeps the order of values keeps their quantiles. That is not true of the mean.",
)


def _day_ahead(day_ahead_context: Callable[[np.ndarray, int, int], np.ndarray]) -> None:
    for target, length in ((100, 48), (150, 30)):
        # Each value is its own position, so a context shows where it was cut.
        context = np.asarray(tried(day_ahead_context(np.arange(200.0), target, length)))
        if context.shape == (length,) and (age := target - context.max()) != 24:
            verdict = "A day-ahead forecast cannot know it" if age < 24 else "That wastes newer ones"
            raise Wrong(f"The newest count is {age:.0f} h before its target. {verdict}: it should be 24 h.")
        given = {"counts": np.arange(200), "target": target, "length": length}
        expect(context, target - 23 + np.arange(-length, 0), given=given)


day_ahead = Exercise(
    _day_ahead,
    clue="For the target at position 100, which is the last position in its context? And which may be?",
    worked=solutions.day_ahead,
    why="A model that needs no training can still leak: through the context that you cut for it.",
)


def _unseen(unseen: Callable[[pd.DataFrame, pd.Timestamp], pd.DataFrame]) -> None:
    origins = pd.to_datetime(["2020-01-01", "2020-01-04", "2020-01-07"]).repeat(3)
    results = pd.DataFrame({"origin": origins, "date": pd.date_range("2020-01-02", periods=9)})
    results = results.assign(actual=np.arange(9.0), forecast=0.0)
    kept = np.sort(column_of(unseen(results, pd.Timestamp("2020-01-05")), "actual"))
    if len(kept) and kept[0] < 4:
        raise Wrong("A row is kept whose date is on or before the cut-off, so the model may know it.")
    if close(kept, [6, 7, 8]):
        raise Wrong("That is safe, but drops too much. The model may know the context; it is the past.")
    if not close(kept, [4, 5, 6, 7, 8]):
        raise Wrong("Keep every row whose forecast date lies after the cut-off.")


unseen = Exercise(
    _unseen,
    clue="Which would spoil a score: that the model has seen the inputs, or the answer?",
    worked=solutions.unseen,
    why="The model cannot have memorised a value from after its training data ends.",
)


def _monthly_co2() -> pd.Series:
    from statsmodels.datasets import co2

    return co2.load_pandas().data["co2"].resample("MS").mean()


lab = Lab(
    _monthly_co2,
    horizon=24,
    clue=(
        "Build a table with the columns item_id, timestamp and target, as for the airline passengers. "
        'Pass it to `predict_df` with `prediction_length=24`, and hand in the column "0.5".'
    ),
    worked=solutions.lab,
    why="The model found both the rise and the yearly cycle, from the numbers alone.",
    advice='Give the model several years of history, and hand in the median, the column "0.5".',
)
