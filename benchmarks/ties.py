"""Whether a rival's gap to the course is more than luck."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def paired(rival: ArrayLike, course: ArrayLike) -> dict[str, float]:
    """From the errors of each day, origin or series: how much worse the rival is, and if that is a tie."""
    gaps = pd.Series(np.subtract(rival, course))
    mean, error = float(gaps.mean()), float(gaps.sem())
    return {"gap": round(mean, 4), "gap_se": round(error, 4), "tie": not abs(mean) > 2 * error}


def with_gaps(results: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Replace each contender's `parts`, its errors by day, origin or series, by its gap to the course."""
    parts = {name: figures.pop("parts") for name, figures in results.items() if "parts" in figures}
    ours = parts.pop("course", None)
    gaps = {} if ours is None or len(ours) < 2 else {name: paired(parts[name], ours) for name in parts}
    return {name: figures | gaps.get(name, {}) for name, figures in results.items()}
