"""`lstm-day` and `lstm-hour`: case study 15's network beside the one-step recipe and other rivals."""

import argparse
import time
from collections.abc import Callable
from typing import Any

import keras
import pandas as pd

import helpers
from benchmarks.ties import paired
from forecasting_course.lessons.lesson15.hourly import Hourly, bike_example
from helpers.bikes import feature_table
from helpers.pretrained import load_chronos
from tools.lessons import run_cells

LEADS = {"lstm-day": 24, "lstm-hour": 1}
NAIVE = {24: "Same hour yesterday", 1: "Previous hour"}  # the newest count that each lead allows
FULL_RECIPE_EPOCHS = 50
# Chronos-2 reads its context afresh at each origin, and each covariate costs as much as the counts. So it is
# scored on a sample of the hours, which goes round the clock, and the course is scored on the same ones.
CHRONOS_CONTEXT = 2048
CHRONOS_EVERY = 5


def contenders(options: argparse.Namespace) -> dict[str, Callable[[int], Any]]:
    """Each builds its inputs, trains on the hours before the validation month, and forecasts."""
    lead = LEADS[options.name]
    data, bikes = bike_example(options.month), helpers.load_bikes()
    task = data.task(lead)
    train = task.before("validation")

    def score(forecast: pd.Series) -> dict[str, Any]:
        rows = task.with_forecast(forecast, options.split)
        return {"error": task.score(rows), "parts": task.score_by(rows, rows["date"].dt.date)}

    if options.only == "chronos":
        options.seeds = 1  # nothing in it is random
        return {"chronos": lambda _: against_chronos(data, lead, options.split)}

    trees, lesson, study = run_cells(6), run_cells(7), run_cells(15)

    def reference(seed: int) -> dict[str, Any]:
        keras.utils.set_random_seed(seed)
        return score(lesson.fit_one_step(lesson.one_step_model(), bikes, train, FULL_RECIPE_EPOCHS))

    def boosting(seed: int) -> dict[str, Any]:
        return score(trees.fit_and_forecast(trees.booster(seed), *feature_table(bikes, lead), train))

    return {
        "course": lambda seed: score(study.tuned_forecast(data, lead, len(train), seed)),
        "reference": reference,
        "plain": lambda seed: score(study.plain_forecast(data, lead, len(train), seed)),
        "trees": boosting,
        "usual": lambda _: score(trees.baselines(bikes, lead)["Usual for the hour"]),
        "naive": lambda _: score(trees.baselines(bikes, lead)[NAIVE[lead]]),
    }


def against_chronos(data: Hourly, lead: int, split: str) -> dict[str, float]:
    """Chronos-2's error and seconds on the sampled hours, and its gap to the course's, day by day."""
    task, pipeline = data.task(lead), load_chronos("amazon/chronos-2")
    rows = task.targets(split).iloc[::CHRONOS_EVERY].dropna().set_index("date")
    start = time.process_time()
    theirs = chronos_forecast(pipeline, data, rows["origin"], lead)
    seconds = time.process_time() - start
    ours = run_cells(15).tuned_forecast(data, lead, len(task.before("validation")), 0)[rows.index]
    errors = pd.DataFrame({"chronos": theirs, "course": ours}).sub(rows["actual"], axis=0).abs()
    daily = errors.groupby(errors.index.date).mean()
    figures = {"error": errors["chronos"].mean(), "course_error": errors["course"].mean(), "seconds": seconds}
    return figures | paired(daily["chronos"], daily["course"])


def chronos_forecast(pipeline: Any, data: Hourly, origins: pd.Series, lead: int) -> pd.Series:
    """The zero-shot median `lead` hours after each origin, by the hour that it is for."""
    table = data.weather.join(data.calendar).assign(working_day=data.working_day, target=data.values)
    table = table.rename_axis("timestamp").reset_index()
    starts = data.values.index.get_indexer(origins) + 1
    pasts = pd.concat(table.iloc[max(at - CHRONOS_CONTEXT, 0) : at].assign(item_id=at) for at in starts)
    futures = pd.concat(table.iloc[at : at + lead].assign(item_id=at) for at in starts)
    forecasts = pipeline.predict_df(
        pasts, futures.drop(columns="target"), prediction_length=lead, quantile_levels=[0.5], batch_size=32
    )
    return forecasts.groupby("item_id").tail(1).set_index("timestamp")["0.5"].clip(lower=0)
