"""Case study 16's model on a generated panel of Kaggle's length: error, seconds and peak memory."""

import argparse
import resource
import sys
from collections.abc import Callable
from functools import partial

from benchmarks.wavenet import Method, course, median, score, split
from helpers.panels import generate_panel

DAYS, HORIZON = 803, 64


def contenders(options: argparse.Namespace) -> dict[str, Callable[[int], dict[str, float]]]:
    print(f"Generated data: {options.pages:,} pages, with {DAYS} days before the {HORIZON} test days")
    history, actual = split(generate_panel(options.pages, DAYS + HORIZON), HORIZON, options.split)

    def run(method: Method, seed: int) -> dict[str, float]:
        return score(method, history, actual, seed) | {"peak_gb": peak_bytes() / 1e9}

    # The peak only ever rises, so the lighter contender goes first.
    return {"median": partial(run, median), "course": partial(run, course())}


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
