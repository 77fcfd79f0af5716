"""What is the same in every lesson: data, windows, metrics, backtests and the scoreboard.

Import `plots` and `sliders`, which load Matplotlib, and `training`, which loads TensorFlow, by name.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from helpers import models, tasks
from helpers.backtesting import backtest
from helpers.checks import check_whole
from helpers.data import (
    data_path,
    load_air_passengers,
    load_bakery,
    load_bikes,
    load_nfl_views,
    load_synthetic,
    load_web_traffic,
)
from helpers.metrics import bias, coverage, mae, mape, mase, mse, rmse, smape, wape
from helpers.notebook import setup
from helpers.parallel import map_jobs
from helpers.scoreboard import Scoreboard
from helpers.seasons import yearly_season
from helpers.timeline import fill_gaps, future_index, season_length
from helpers.windows import make_windows

if TYPE_CHECKING:
    from forecasting_course.own_data import auto_forecast, read_panel, read_series, read_table

__all__ = [
    "Scoreboard",
    "auto_forecast",
    "backtest",
    "bias",
    "check_whole",
    "coverage",
    "data_path",
    "fill_gaps",
    "future_index",
    "load_air_passengers",
    "load_bakery",
    "load_bikes",
    "load_nfl_views",
    "load_synthetic",
    "load_web_traffic",
    "mae",
    "make_windows",
    "map_jobs",
    "mape",
    "mase",
    "models",
    "mse",
    "read_panel",
    "read_series",
    "read_table",
    "rmse",
    "season_length",
    "setup",
    "smape",
    "tasks",
    "wape",
    "yearly_season",
]


def __getattr__(name: str) -> Any:
    """The reader and `auto_forecast` are large, so they live in the other package and load on first use."""
    if name in __all__:
        return getattr(import_module("forecasting_course.own_data"), name)
    raise AttributeError(f"module 'helpers' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
