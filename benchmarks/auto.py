"""`auto_forecast`, series by series and with its backtests, against AutoETS. The error is the mean MASE."""

import argparse
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import helpers
from benchmarks.competition import Case, auto_ets, load_cases, scores, seasonal_naive
from forecasting_course.lessons.lesson18.competition import mean_mase


def course(case: Case) -> np.ndarray:
    return helpers.auto_forecast(case.history, len(case.actual)).to_numpy().T


def contenders(options: argparse.Namespace) -> dict[str, Callable[[int], Any]]:
    cases = load_cases(options.data, options.split, options.sample)
    course(cases[0])  # first-call costs stay out of the timing, as they do for the reference

    def figures(forecasts: list[np.ndarray]) -> dict[str, Any]:
        result = scores(cases, forecasts)
        parts = [mean_mase([case], own[0]) for case, own in zip(cases, forecasts, strict=True)]
        return {"error": result.pop("mase"), "parts": parts} | result

    def ours(seed: int) -> dict[str, float]:
        start = time.perf_counter()
        forecasts = [course(case) for case in cases]
        return {"seconds": time.perf_counter() - start} | figures(forecasts)

    def reference(seed: int) -> dict[str, float]:
        forecasts, seconds = auto_ets(cases)
        return figures(forecasts) | {"seconds": seconds}

    return {
        "course": ours,
        "reference": reference,
        "seasonal-naive": lambda seed: figures([seasonal_naive(case) for case in cases]),
    }
