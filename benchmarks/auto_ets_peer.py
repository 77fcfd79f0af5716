"""AutoETS or MSTL on series read from standard input. It runs in an environment without the course."""

import json
import sys
import time
from typing import Any

import numpy as np
from statsforecast.models import MSTL, AutoETS, Naive


def forecast(name: str, job: dict[str, Any]) -> list[list[float]]:
    arguments = {"y": np.array(job["history"]), "h": job["horizon"], "level": [80]}
    seasons = job["seasons"]
    # AutoETS takes one season. MSTL needs one, and without it is AutoETS.
    model = MSTL(seasons) if name == "MSTL" and seasons != [1] else AutoETS(seasons[0])
    try:
        result = model.forecast(**arguments)
    except NotImplementedError:  # its word for a history of six values or fewer
        result = Naive().forecast(**arguments)
    return [np.asarray(result[part]).tolist() for part in ("mean", "lo-80", "hi-80")]


def main() -> None:
    request = json.load(sys.stdin)
    name, jobs = request["model"], request["jobs"]
    forecast(name, jobs[0])  # first-call costs stay out of the timing
    start = time.process_time()
    forecasts = [forecast(name, job) for job in jobs]
    print(json.dumps({"forecasts": forecasts, "seconds": time.process_time() - start}))


if __name__ == "__main__":
    main()
