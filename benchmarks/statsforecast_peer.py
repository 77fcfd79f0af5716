"""statsforecast on folds read from standard input. It runs in an environment without the course."""

import json
import sys
import time
from typing import Any

import numpy as np
from statsforecast.models import ARIMA, AutoETS


def misses(model: Any, folds: list[dict[str, list[float]]], window: int | None) -> np.ndarray:
    """The absolute errors, with a row for each fold."""
    errors = []
    for fold in folds:
        history, actual = np.array(fold["history"]), np.array(fold["actual"])
        try:
            forecast = model.forecast(history[-window:] if window else history, len(actual))["mean"]
        except (ValueError, np.linalg.LinAlgError):
            return np.array([[np.inf]])  # an order that cannot be fitted loses
        errors.append(np.abs(np.expm1(forecast + fold["season"]) - actual))
    return np.array(errors)


def main() -> None:
    job = json.load(sys.stdin)
    window = job.get("window")
    candidates = [ARIMA(order=tuple(order)) for order in job.get("orders", [])] or [AutoETS(season_length=7)]
    misses(candidates[0], job["validation"][:1], window)  # first-call costs stay out of the timing
    start = time.perf_counter()
    best = candidates[0]
    if len(candidates) > 1:
        best = min(candidates, key=lambda model: np.nanmean(misses(model, job["validation"], window)))
    errors = misses(best, job[job["split"]], window)
    seconds, parts = time.perf_counter() - start, np.nanmean(errors, axis=1).tolist()
    print(json.dumps({"error": np.nanmean(errors), "parts": parts, "seconds": seconds}))


if __name__ == "__main__":
    main()
