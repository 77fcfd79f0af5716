"""The families that lessons 01-06 derive, as forecasters for later lessons to reuse.

Each takes a history with gaps and fills them from that history alone. The baselines also take a panel;
wrap any other forecaster in `each_series` for that. Intervals are 80% unless `level` says otherwise.
A `season` is in steps. By default it follows the dates: 24 for hours, 7 for days, 12 for months.
"""

import threading
import warnings
from typing import Any

import numpy as np
import pandas as pd

from helpers.backtesting import Forecaster, forecast_parts
from helpers.checks import check_whole
from helpers.notebook import quieten_logs
from helpers.seasons import yearly_season
from helpers.timeline import fill_gaps, future_index, on_timestamps, regular, season_length

_GLOBAL_SEED = threading.Lock()


def naive(history: pd.Series, horizon: int) -> np.ndarray:
    """Repeat the last observed value."""
    return seasonal_naive(history, horizon, season=1)


def seasonal_naive(history: pd.Series, horizon: int, season: int | None = None) -> np.ndarray:
    """Repeat the last season. A missing value is taken from the newest season that has it."""
    history, season = _with_season(history, horizon, season)
    _require(history, season, f"A season of {season} steps")
    last = history.to_numpy()[-season:]
    if np.isnan(last).any():
        last = history.groupby(np.arange(len(history)) % season).ffill().to_numpy()[-season:]
    if np.isnan(last).any():
        last = np.where(np.isnan(last), fill_gaps(history).to_numpy()[-season:], last)
    return last[np.arange(horizon) % season].astype(float)


def drift(history: pd.Series, horizon: int) -> np.ndarray:
    """Continue the straight line through the first and the last observed value."""
    check_whole(horizon=horizon)
    history = regular(history)
    if history.ndim == 2:
        return each_series(drift)(history, horizon)
    _require(history.dropna(), 2, "Drift")
    values = history.to_numpy()
    first, last = np.flatnonzero(~np.isnan(values))[[0, -1]]
    slope = (values[last] - values[first]) / (last - first)
    return values[last] + slope * (len(values) - last + np.arange(horizon))


def median(history: pd.Series, horizon: int, window: int = 28) -> np.ndarray:
    """Repeat the median of the values observed in the last `window` steps, or else the last value."""
    check_whole(horizon=horizon, window=window)
    history = regular(history)
    _require(history, window, f"A median of {window} steps")
    middle = np.asarray(history.iloc[-window:].median())
    if np.isnan(middle).any():
        middle = np.where(np.isnan(middle), naive(history, 1)[0], middle)
    return np.repeat(middle[None], horizon, axis=0)


def seasonal_median(
    history: pd.Series, horizon: int, season: int | None = None, count: int = 8
) -> np.ndarray:
    """Repeat the median of the last `count` seasons: for days, of the last eight Mondays, and so on."""
    history, season = _with_season(history, horizon, season)
    check_whole(count=count)
    _require(history, count * season, f"A median of {count} seasons")
    usual = history.iloc[-count * season :].groupby(np.arange(count * season) % season).median().to_numpy()
    usual = np.where(np.isnan(usual), seasonal_naive(history, season, season), usual)
    return usual[np.arange(horizon) % season]


def seasonal_growth(history: pd.Series, horizon: int, season: int | None = None) -> np.ndarray:
    """Repeat the last season, times its growth on the one before: for months, last year × growth."""
    history, season = _with_season(history, horizon, season)
    _require(history, 2 * season, f"Growth over a season of {season} steps")
    before, last = (
        seasonal_naive(part, season, season).sum(axis=0) for part in (history.iloc[:-season], history)
    )
    if np.any(before <= 0) or np.any(last < 0):
        raise ValueError(
            "Growth is a ratio of two seasons' totals, which must be above 0. Use seasonal_naive."
        )
    growth = np.power.outer(last / before, 1 + np.arange(horizon) // season).T
    return seasonal_naive(history, horizon, season) * growth


def holt_winters(history: pd.Series, horizon: int, season: int | None = None) -> np.ndarray:
    """Additive Holt-Winters with a damped trend, fitted by least squares. `season=1` means none."""
    from statsmodels.tsa.holtwinters import ExponentialSmoothing

    history, season = _with_season(history, horizon, season)
    _require(history, max(10 + 2 * (season // 2), 2 * season), "Holt-Winters")
    values = fill_gaps(history).to_numpy()
    # The optimiser stalls on very large or very small values, and the model is the same on any scale.
    centre, scale = values.mean(), values.std()
    if scale == 0:
        return naive(history, horizon)
    model = ExponentialSmoothing(
        (values - centre) / scale,
        trend="add",
        damped_trend=True,
        seasonal="add" if season > 1 else None,
        seasonal_periods=season if season > 1 else None,
        initialization_method="heuristic",
    )
    with warnings.catch_warnings(action="ignore"):  # a rough optimum still forecasts; the backtest judges it
        return centre + scale * model.fit(use_brute=False).forecast(horizon)


def arima(
    history: pd.Series, horizon: int, order: tuple[int, int, int] = (7, 1, 1), level: float = 0.8
) -> dict[str, np.ndarray]:
    """ARIMA by maximum likelihood on the last 490 steps, with its model-based interval."""
    from statsmodels.tsa.arima.model import ARIMA

    check_whole(horizon=horizon)
    _require_share(level)
    history = regular(history)
    _require(history, 2 * sum(order) + 4, f"ARIMA{order}")
    values = fill_gaps(history).to_numpy()[-490:]
    centre, scale = values.mean(), values.std()
    if scale == 0:
        return dict.fromkeys(("forecast", "lower", "upper"), naive(history, horizon))
    with warnings.catch_warnings(action="ignore"):  # as for Holt-Winters
        fit = ARIMA((values - centre) / scale, order=order).fit(cov_type="none")
    prediction = fit.get_forecast(horizon)
    lower, upper = centre + scale * prediction.conf_int(alpha=1 - level).T
    return {"forecast": centre + scale * prediction.predicted_mean, "lower": lower, "upper": upper}


def prophet(
    history: pd.Series,
    horizon: int,
    level: float = 0.8,
    covariates: pd.DataFrame | None = None,
    **settings: Any,
) -> dict[str, np.ndarray]:
    """Prophet, with its defaults unless `settings` change them, and a repeatable interval.

    Each column of `covariates` becomes an extra regressor.
    """
    quieten_logs()  # a parallel worker has not run the set-up cell
    from prophet import Prophet

    check_whole(horizon=horizon)
    _require_share(level)
    history = regular(history)
    if not isinstance(history.index, pd.DatetimeIndex):
        raise ValueError("Prophet needs dates. Give the series a DatetimeIndex.")
    _require(history.dropna(), 2, "Prophet")
    model = Prophet(interval_width=level, **settings)
    dates = history.index.append(future_index(history, horizon))
    table = pd.DataFrame(index=dates) if covariates is None else _covariates_on(dates, covariates, history)
    for name in table:
        model.add_regressor(name)
    # Prophet refuses time zones. Local clock time is what daily habits follow.
    table = table.assign(ds=dates.tz_localize(None), y=history).reset_index(drop=True)
    model.fit(table.iloc[:-horizon])
    future = table.iloc[-horizon:].drop(columns="y")
    with _GLOBAL_SEED:  # Prophet samples from NumPy's global generator; borrow it and put it back
        state = np.random.get_state()  # noqa: NPY002
        np.random.seed(0)  # noqa: NPY002
        try:
            prediction = model.predict(future.drop_duplicates("ds")).set_index("ds").loc[future["ds"]]
        finally:
            np.random.set_state(state)  # noqa: NPY002
    names = {"yhat": "forecast", "yhat_lower": "lower", "yhat_upper": "upper"}
    return {ours: prediction[theirs].to_numpy() for theirs, ours in names.items() if theirs in prediction}


def trees(history: pd.Series, horizon: int, season: int | None = None) -> np.ndarray:
    """One gradient-boosted model for all steps ahead, on values relative to their recent mean."""
    from sklearn.ensemble import HistGradientBoostingRegressor

    history, season = _with_season(history, horizon, season)
    window = max(2 * season, 6)
    _require(history, window + horizon + 10, f"Gradient boosting {horizon} steps ahead")
    values = fill_gaps(history).to_numpy()
    level = pd.Series(values).rolling(window).mean().to_numpy()

    def features(origin: np.ndarray, step: np.ndarray) -> np.ndarray:
        same_phase = origin - (-step % season)  # the newest value at the target's place in the season
        known = values[[origin, origin - 1, origin - 2, same_phase, same_phase - season]] - level[origin]
        return np.column_stack([*known, step, (origin + step) % season])

    first = max(window - 1, len(values) - horizon - 5000)
    pairs = (len(values) - horizon - first) * horizon
    sample = np.random.default_rng(0).choice(pairs, min(pairs, 20_000), replace=False)
    origin, step = first + sample // horizon, 1 + sample % horizon
    model = HistGradientBoostingRegressor(
        loss="absolute_error", max_iter=60, max_leaf_nodes=15, early_stopping=False, random_state=0
    )
    model.fit(features(origin, step), values[origin + step] - level[origin])
    return level[-1] + model.predict(features(np.full(horizon, len(values) - 1), np.arange(1, horizon + 1)))


def on_log_scale(forecaster: Forecaster) -> Forecaster:
    """Let a forecaster work on log(1 + y), and turn its forecast and interval back into counts."""

    def forecast_counts(history: pd.Series, horizon: int, **known: Any) -> Any:
        history = regular(history)
        if (history < 0).any(axis=None):
            raise ValueError("The series has negative values, which have no logarithm. Model it as it is.")
        parts = forecast_parts(forecaster(np.log1p(history), horizon, **known))
        return _output({name: np.maximum(np.expm1(part), 0) for name, part in parts.items()})

    return forecast_counts


def with_yearly_season(forecaster: Forecaster, pairs: int = 10, period: float | None = None) -> Forecaster:
    """Fit a season of Fourier pairs by least squares, forecast what is left, and add the season back."""

    def forecast_with_season(history: pd.Series, horizon: int, **known: Any) -> Any:
        history = regular(history)
        n, season = len(history), yearly_season(history, horizon, pairs, period)
        parts = forecast_parts(forecaster(history - season[:n], horizon, **known))
        return _output({name: part + season[n:] for name, part in parts.items()})

    return forecast_with_season


def each_series(forecaster: Forecaster) -> Forecaster:
    """Forecast a panel by giving each of its columns to a one-series forecaster."""

    def forecast_panel(history: pd.DataFrame, horizon: int, **known: Any) -> Any:
        parts = [forecast_parts(forecaster(column, horizon, **known)) for _, column in history.items()]
        return _output({name: np.column_stack([part[name] for part in parts]) for name in parts[0]})

    return forecast_panel


def _output(parts: dict[str, Any]) -> Any:
    return parts if len(parts) > 1 else parts["forecast"]


def _with_season(history: pd.Series, horizon: int, season: int | None) -> tuple[pd.Series, int]:
    history = regular(history)
    season = season_length(history) if season is None else season
    check_whole(horizon=horizon, season=season)
    return history, season


def _covariates_on(dates: pd.DatetimeIndex, covariates: pd.DataFrame, history: pd.Series) -> pd.DataFrame:
    table = on_timestamps(covariates).reindex(dates)
    unknown = table.isna().drop(history.index[history.isna()])
    if unknown.any(axis=None):
        date = unknown.any(axis=1).idxmax()
        raise ValueError(
            f"The covariate {unknown.loc[date].idxmax()!r} has no value for {date}. It must be known for the "
            f"history and every date to forecast, up to {dates[-1]}. Add those values, or leave it out."
        )
    return table


def _require_share(level: float) -> None:
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.8 for 80%, not {level!r}.")


def _require(history: pd.Series, steps: int, what: str) -> None:
    if len(history) < steps:
        raise ValueError(
            f"The history is too short. {what} needs {steps} values, and it has {len(history)}. "
            "Use more data, fewer folds or a simpler model."
        )
