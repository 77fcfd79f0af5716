"""`lstm-day` and `lstm-hour`: case study 15's network beside the one-step recipe and other rivals."""

import argparse
from collections.abc import Callable
from typing import Any

import keras
import pandas as pd

import helpers
from forecasting_course.lessons.lesson15.hourly import Hourly, bike_example
from helpers.bikes import feature_table
from tools.lessons import run_cells

LEADS = {"lstm-day": 24, "lstm-hour": 1}
NAIVE = {24: "Same hour yesterday", 1: "Previous hour"}  # the newest count that each lead allows
FULL_RECIPE_EPOCHS = 50
# These keep a run to about three CPU minutes. Chronos-2 reads its context afresh at each of some 740 origins,
# and each covariate costs as much as the counts.
CHRONOS_CONTEXT = 14 * 24
CHRONOS_WEATHER = ["temperature", "rain"]


def contenders(options: argparse.Namespace) -> dict[str, Callable[[int], float]]:
    """Each builds its inputs, trains on the hours before the validation month, and forecasts."""
    lead = LEADS[options.name]
    data, bikes = bike_example(options.month), helpers.load_bikes()
    task = data.task(lead)
    train = task.before("validation")

    def score(forecast: pd.Series) -> float:
        return task.score(task.with_forecast(forecast, options.split))

    if options.only == "chronos":
        from chronos import BaseChronosPipeline

        pipeline = BaseChronosPipeline.from_pretrained("amazon/chronos-2")
        origins = task.targets(options.split)["origin"]
        options.seeds = 1  # nothing in it is random
        return {"chronos": lambda _: score(chronos_forecast(pipeline, data, origins, lead))}

    trees, lesson, study = run_cells(6), run_cells(7), run_cells(15)

    def reference(seed: int) -> float:
        keras.utils.set_random_seed(seed)
        return score(lesson.fit_one_step(lesson.one_step_model(), bikes, train, FULL_RECIPE_EPOCHS))

    def boosting(seed: int) -> float:
        return score(trees.fit_and_forecast(trees.booster(seed), *feature_table(bikes, lead), train))

    return {
        "course": lambda seed: score(study.tuned_forecast(data, lead, len(train), seed)),
        "reference": reference,
        "plain": lambda seed: score(study.plain_forecast(data, lead, len(train), seed)),
        "trees": boosting,
        "usual": lambda _: score(trees.baselines(bikes, lead)["Usual for the hour"]),
        "naive": lambda _: score(trees.baselines(bikes, lead)[NAIVE[lead]]),
    }


def chronos_forecast(pipeline: Any, data: Hourly, origins: pd.Series, lead: int) -> pd.Series:
    """The zero-shot median `lead` hours after each origin, by the hour that it is for."""
    table = data.weather[CHRONOS_WEATHER].assign(working_day=data.working_day, target=data.values)
    table = table.rename_axis("timestamp").reset_index()
    starts = data.values.index.get_indexer(origins) + 1
    pasts = pd.concat(table.iloc[max(at - CHRONOS_CONTEXT, 0) : at].assign(item_id=at) for at in starts)
    futures = pd.concat(table.iloc[at : at + lead].assign(item_id=at) for at in starts)
    forecasts = pipeline.predict_df(
        pasts, futures.drop(columns="target"), prediction_length=lead, quantile_levels=[0.5], batch_size=64
    )
    return forecasts.groupby("item_id").tail(1).set_index("timestamp")["0.5"].clip(lower=0)
