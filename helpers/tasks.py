"""The course's four tasks. Their splits are defined here and nowhere else."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from helpers import data, models
from helpers.backtesting import Forecaster, backtest, fold_origins, forecast_parts, target_rows
from helpers.checks import check_whole
from helpers.metrics import mae, mape, smape
from helpers.timeline import regular, season_length

SPLITS = ("validation", "test")
DAILY_BASELINES: dict[str, Forecaster] = {
    "Seasonal naive": models.seasonal_naive,
    "Median of 28 days": models.median,
}


@dataclass(frozen=True, eq=False, repr=False)
class Task:
    """A series, a metric, and two runs of origins: `validation` to choose on, then `test` to report."""

    name: str
    series: pd.Series | pd.DataFrame
    horizon: int
    metric: Callable[[Any, Any], float]
    season: int | None = None  # for MASE; by default it follows the dates
    validation_folds: int = 6
    test_folds: int = 6
    fixed_lead: bool = False  # forecast from every step, and score only the last step of each forecast
    second_metric: Callable[[Any, Any], float] | None = None  # shown beside the first, never ranked by
    baselines: Mapping[str, Forecaster] = field(default_factory=dict)  # scored afresh at another horizon
    dataset: str = ""  # which of the course's it is, so that a table can name the saved rows that it lacks

    def __post_init__(self) -> None:
        object.__setattr__(self, "series", regular(self.series))
        if self.season is None:
            object.__setattr__(self, "season", season_length(self.series))
        self._origins("validation")  # refuse an impossible horizon where it is typed

    def __repr__(self) -> str:
        return f"Task({self.name!r}, horizon={self.horizon}, metric={self.metric.__name__})"

    def backtest(self, forecaster: Forecaster, split: str = "validation", **options: Any) -> pd.DataFrame:
        """Run `backtest` on the origins of one split; `options` go to it."""
        origins = self._origins(split)
        series = self.series.iloc[: origins[-1] + self.horizon + 1]
        lead = self.horizon if self.fixed_lead else None
        return backtest(forecaster, series, self.horizon, len(origins), self._step, lead=lead, **options)

    def targets(self, split: str = "validation") -> pd.DataFrame:
        """A backtest's table without its forecasts: assign a `forecast` column to score a batch of them."""
        steps = np.arange(self.horizon if self.fixed_lead else 1, self.horizon + 1)
        return target_rows(self.series, self._origins(split), steps)

    def with_forecast(self, forecast: pd.Series | pd.DataFrame, split: str = "validation") -> pd.DataFrame:
        """A backtest's table, from forecasts of one series that are indexed by the date that they are for."""
        targets = self.targets(split)
        if not isinstance(forecast, pd.Series | pd.DataFrame):
            raise ValueError("The forecast has no dates. Pass it as a pandas Series.")
        parts = pd.DataFrame(forecast_parts(forecast)).reindex(targets["date"])
        if (absent := parts.isna().any(axis=1)).any():
            raise ValueError(f"There is no forecast for {absent.idxmax()}. Give one for every {split} date.")
        return targets.join(parts.reset_index(drop=True).astype(float))

    def before(self, split: str = "validation") -> pd.Series | pd.DataFrame:
        """The series before the first date that the split scores: what a model for it may learn from."""
        first_target = self._origins(split)[0] + (self.horizon if self.fixed_lead else 1)
        return self.series.iloc[:first_target].copy()

    def folds(self, count: int | None = None) -> list[tuple[pd.Series, pd.Series]]:
        """`(history, actual)` for the validation origins, or for the last `count` origins before the test."""
        series = self.before("test")
        count = self.validation_folds if count is None else count
        starts = fold_origins(len(series), self.horizon, count, self._step) + 1
        return [(series.iloc[:at].copy(), series.iloc[at : at + self.horizon].copy()) for at in starts]

    def score(self, results: pd.DataFrame) -> float:
        """The task's own metric over a backtest's table."""
        return self.metric(results["actual"], results["forecast"])

    def score_by(self, results: pd.DataFrame, by: Any = "origin") -> pd.Series:
        """The metric for each origin, or for each group of anything else that `groupby` takes."""
        observed = results.assign(_group=results[by] if isinstance(by, str) else by).dropna(subset="actual")
        scores = {key: self.score(rows) for key, rows in observed.groupby("_group")}
        return pd.Series(scores, name=self.metric.__name__.upper())

    @cached_property
    def identity(self) -> tuple[Any, ...]:
        """Equal for two tasks only if their scores can be compared."""
        values = int(pd.util.hash_pandas_object(self.series).sum())
        folds = self.validation_folds, self.test_folds, self.fixed_lead
        return self.name, values, self.horizon, self.metric, self.season, folds

    @property
    def _step(self) -> int:
        return 1 if self.fixed_lead else self.horizon

    def _origins(self, split: str) -> np.ndarray:
        if split not in SPLITS:
            raise ValueError(f"split must be 'validation' or 'test', not {split!r}.")
        folds = self.validation_folds + self.test_folds
        origins = fold_origins(len(self.series), self.horizon, folds, self._step)
        return origins[: self.validation_folds] if split == "validation" else origins[self.validation_folds :]


def synthetic() -> Task:
    """Lesson 01's series, one step ahead, by MAE. Test from step 1000 on; choose on the 365 steps before."""
    series = data.load_synthetic()
    return Task("Synthetic, one step ahead", series, 1, mae, 1, 365, len(series) - 1000, fixed_lead=True)


def nfl_views(horizon: int = 60) -> Task:
    """NFL views by MAE. Test on the last 6 origins, a horizon apart; choose on the 6 before them."""
    name, views = f"NFL views, {horizon} days ahead", data.load_nfl_views()
    baselines = {"Naive": models.naive, "Drift": models.drift, **DAILY_BASELINES}
    return Task(name, views, horizon, mae, second_metric=mape, baselines=baselines, dataset="NFL views")


def web_traffic(horizon: int = 64) -> Task:
    """The 20 pages by SMAPE. Test on the last 6 origins, a horizon apart; choose on the 6 before them."""
    name = f"Web traffic, {horizon} days ahead"
    return Task(
        name, data.load_web_traffic(), horizon, smape, baselines=DAILY_BASELINES, dataset="Web traffic"
    )


def bikes(lead: int = 24, month: str = "2012-12") -> Task:
    """Hourly rentals at a fixed lead, by MAE. Test on every hour of `month`; choose on the month before."""
    if str(month) not in pd.period_range("2011-03", "2012-12", freq="M").astype(str):
        raise ValueError(f"month must lie from '2011-03' to '2012-12', written so, not {month!r}.")
    check_whole(lead=lead)
    test = pd.Period(month, "M")
    rentals = data.load_bikes()["cnt"].loc[: str(test)].rename("rentals")
    name = "Bikes, " + {1: "hour-ahead", 24: "day-ahead"}.get(lead, f"{lead} hours ahead")
    if test != pd.Period("2012-12"):
        name += f", {test}"
    hours = 24 * (test - 1).days_in_month, 24 * test.days_in_month
    baselines = {"Same hour last week": partial(models.seasonal_naive, season=7 * 24)}
    return Task(name, rentals, lead, mae, 24, *hours, fixed_lead=True, baselines=baselines, dataset="Bikes")


def panel_task(panel: pd.DataFrame, horizon: int, pages: int = 1000) -> Task:
    """Test on a panel's last horizon and choose on the one before, over a sample of pages seen by then."""
    panel = regular(panel)
    seen = np.flatnonzero(panel.iloc[: -2 * horizon].notna().any())
    if seen.size == 0:
        raise ValueError(f"No value lies before the last {2 * horizon} dates. Use a shorter horizon.")
    sample = np.sort(np.random.default_rng(0).permutation(seen)[:pages])
    name = f"{len(sample):,} of your pages, {horizon} steps ahead"
    return Task(name, panel.iloc[:, sample].astype(float), horizon, smape, validation_folds=1, test_folds=1)
