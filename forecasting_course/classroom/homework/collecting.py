"""The one part that runs in a student's kernel. It is told the names and the dates, which students know."""

import json
from pathlib import Path

import pandas as pd
from IPython import get_ipython

from forecasting_course.checking import Wrong
from forecasting_course.checking.answers import as_forecast


def write_forecasts(names: list[str], dates: list[str], path: str) -> None:
    """Save each variable in JSON, as a list of numbers or else as the reason why it is no forecast."""
    variables, wanted = get_ipython().user_ns, pd.Series(0.0, pd.DatetimeIndex(dates))
    found: dict[str, list[float] | str] = {}
    for name in names:
        try:
            if name not in variables:
                raise Wrong(f"The notebook does not set {name}.")
            found[name] = as_forecast(variables[name], wanted).tolist()
        except Wrong as reason:
            found[name] = str(reason)
        except Exception as error:  # a student's object can raise anything, and it costs only this task
            found[name] = f"Reading {name} raised {type(error).__name__}: {error}"
    Path(path).write_text(json.dumps(found), "utf-8")
