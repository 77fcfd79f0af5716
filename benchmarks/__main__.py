"""Run one benchmark. The last line printed is JSON, with the error and seconds of each contender.

A benchmark's module has `contenders(options)`, which does the imports and the loading, and returns a dict of
functions. Each takes a seed, fits and forecasts, and returns its error, or a dict of figures with an "error".
If those hold "parts", the errors by day, origin or series, a rival's gap to the course is printed too.
"""

import argparse
import importlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import helpers
from benchmarks.ties import with_gaps

# The module, and how many seeds it averages by default.
BENCHMARKS = {
    "auto": ("auto", 1),
    "everyday": ("everyday", 1),
    "m3": ("m3", 1),
    "bakery": ("bakery", 1),
    "smoothing": ("smoothing", 1),
    "arima": ("arima", 1),
    "lstm-day": ("lstm", 3),
    "lstm-hour": ("lstm", 3),
    "wavenet": ("wavenet", 3),
    "tuner": ("tuner", 3),
    "scale": ("scale", 1),
}
# The options that only some benchmarks take.
TAKEN_BY = {
    "data": ("auto", "everyday", "m3", "bakery", "smoothing", "arima", "wavenet"),
    "horizon": ("smoothing", "arima", "wavenet"),
    "sample": ("auto", "m3"),
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def measure(name: str, contender: Callable[[int], Any], seeds: int) -> dict[str, Any]:
    """The mean of each figure over the seeds, and each seed's error where there are several."""
    runs = []
    for seed in range(seeds):
        start = time.perf_counter()
        result = contender(seed)
        seconds = time.perf_counter() - start
        runs.append(
            {"error": 0, "seconds": seconds} | (result if isinstance(result, dict) else {"error": result})
        )
        print(
            f"{name}, seed {seed}: error {runs[-1]['error']:.4f} in {runs[-1]['seconds']:.1f} s", flush=True
        )
    means = {key: np.mean([run[key] for run in runs], axis=0).round(4).tolist() for key in runs[0]}
    return means | ({"errors": [round(float(run["error"]), 4) for run in runs]} if seeds > 1 else {})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__.splitlines()[0])
    parser.add_argument("name", choices=BENCHMARKS)
    parser.add_argument("--split", choices=helpers.tasks.SPLITS, default="validation")
    parser.add_argument("--data", type=Path, metavar="FILE", help="other series, in the benchmark's own form")
    parser.add_argument("--sample", type=positive, metavar="N", help="score only N series, drawn at random")
    parser.add_argument("--horizon", type=positive, help="steps ahead, for --data")
    parser.add_argument("--only", metavar="CONTENDER", help="run one contender, such as course")
    parser.add_argument("--seeds", type=positive, help="average over seeds 0 to N - 1")
    parser.add_argument("--month", default="2012-12", help="lstm-day and lstm-hour: the test month")
    parser.add_argument("--pages", type=positive, default=1000, help="scale: the size of the generated panel")
    options = parser.parse_args()
    for option, takers in TAKEN_BY.items():
        if getattr(options, option) and options.name not in takers:
            parser.error(f"--{option} applies only to {', '.join(takers)}")
    module, seeds = BENCHMARKS[options.name]
    helpers.setup()
    try:
        contenders = importlib.import_module(f"benchmarks.{module}").contenders(options)
    except (ValueError, FileNotFoundError) as error:
        parser.error(str(error))
    if options.only and options.only not in contenders:
        parser.error(f"--only must be one of {', '.join(contenders)}")
    names = [options.only] if options.only else contenders
    results = {name: measure(name, contenders[name], options.seeds or seeds) for name in names}
    print(json.dumps(with_gaps(results)))


if __name__ == "__main__":
    main()
