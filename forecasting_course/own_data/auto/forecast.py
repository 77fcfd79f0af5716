"""The checks on what `auto_forecast` is given, and the table that it returns for one series or many."""

from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from forecasting_course.own_data.auto import dates
from helpers.checks import check_whole
from helpers.parallel import map_jobs
from helpers.timeline import future_index, regular

COLUMNS = ["forecast", "lower", "upper"]
MAX_HISTORY = 50_000  # steps: five years of hours, or five weeks of minutes
MAX_HORIZON = 50_000
MAX_ROWS = 50_000_000


class Plan(NamedTuple):
    """What the series of a table share. `index` and `calendar` cover the history and the forecast."""

    index: pd.Index
    calendar: dates.Calendar
    horizon: int
    level: float


class PerSeries(dict):
    """A dict that pandas passes on as it is. It would copy a plain one at every operation on the table."""

    def __deepcopy__(self, memo: dict) -> "PerSeries":
        return self


def auto_forecast(
    series: pd.Series | pd.DataFrame,
    horizon: int | None = None,
    level: float = 0.8,
    *,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Forecast the next `horizon` steps, with an interval that should hold the share `level` of them.

    The result has the future dates as its index, and the columns forecast, lower and upper. Print its
    `attrs["notes"]` to read what was found and how well it did in a backtest; `attrs["backtest"]` has the
    figures. Without a `horizon`, it picks a usual one, such as 28 days or 12 months.

    A DataFrame with one column for each series gives one table, with a `series` column. Then
    `attrs["backtest"]` and `attrs["series_notes"]` have an entry for each name. `n_jobs` is how many cores
    to use; by default one for a small table, and all of them for a large one.
    """
    if not isinstance(level, Real) or not 0.01 <= float(level) <= 0.999:
        raise ValueError(f"level is a share from 0.01 to 0.999, such as 0.8 for 80%, not {level!r}.")
    if not isinstance(series, pd.Series | pd.DataFrame):
        series = regular(series)
    if any(dtype.kind == "M" for dtype in pd.DataFrame(series).dtypes):
        raise ValueError(
            "A column holds dates. Make them the index, with .set_index(), or with .pivot() "
            "if the table has a row for each date and product."
        )
    timezone = series.attrs.get("timezone")
    whole = dates.with_absent_rows(series)
    data = whole.iloc[-MAX_HISTORY:]
    plan = _plan(data, horizon, float(level), timezone)

    if isinstance(data, pd.DataFrame):
        result = _forecast_many(data, plan, n_jobs)
    else:
        values, notes, figures = _forecast_one(_numbers(data), plan)
        result = pd.DataFrame(values.T, plan.index[len(data) :], COLUMNS)
        result.attrs = {"notes": notes, "backtest": figures}
    if len(whole) > len(data):
        result.attrs["notes"].insert(0, f"Only the last {MAX_HISTORY:,} steps were used.")
    if timezone:
        result.attrs["timezone"] = timezone
    return result


def _plan(data: pd.Series | pd.DataFrame, horizon: int | None, level: float, timezone: str | None) -> Plan:
    steps = regular(pd.Series(0.0, data.index))
    seconds = dates.step_seconds(steps.index)
    if horizon is None:
        horizon = min(dates.usual_horizon(seconds), max(1, len(steps) // 2))
    check_whole(horizon=horizon)
    n_series = max(data.size // len(data), 1)
    longest = min(MAX_HORIZON, MAX_ROWS // n_series, round(100 * dates.YEAR / seconds))
    if horizon > longest:
        raise ValueError(
            f"horizon counts steps, and {horizon:,} is too many. Choose at most {longest:,}, "
            'or forecast larger steps, for example after .resample("MS").sum().'
        )
    index = steps.index.append(future_index(steps, int(horizon)))
    if isinstance(index, pd.DatetimeIndex):
        index = pd.DatetimeIndex(index, freq=steps.index.freq, name=index.name or "date")
    else:
        index = index.rename(index.name or "step")
    return Plan(index, dates.calendar_for(index, seconds, timezone), int(horizon), level)


def _numbers(series: pd.Series) -> np.ndarray:
    y = regular(series.reset_index(drop=True)).to_numpy(copy=True)
    if np.isinf(y).any():
        raise ValueError("A value is infinite. Replace it with NaN, which marks a value as unknown.")
    if np.isnan(y).all():
        raise ValueError("The series has no values, only NaN. Check the column that you selected.")
    return y


def _forecast_one(y: np.ndarray, plan: Plan) -> tuple[np.ndarray, list[str], dict[str, Any]]:
    # Imported here, since SciPy's filters would slow every `import helpers`.
    from forecasting_course.own_data.auto.backtest import run_backtest
    from forecasting_course.own_data.auto.model import predict
    from forecasting_course.own_data.auto.notes import ENDED, backtest_notes, finding_notes

    notes = []
    seen = y[~np.isnan(y)]
    if 5 <= len(seen) < len(y) and seen.min() == 1 and np.mean(seen == 1) > 0.2 and not (seen % 1).any():
        started = np.cumsum(~np.isnan(y)) > 0
        y = np.where(started & np.isnan(y), 0, y)
        notes.append("The values are counts, often 1 but never 0, so an empty step was taken as zero.")
    final = predict(y, plan.calendar, plan.horizon, plan.level)
    figures = run_backtest(y, plan.calendar, plan.horizon, plan.level, final)
    notes += finding_notes(y, plan.index, plan.calendar, final)
    if ENDED not in notes:
        notes += backtest_notes(figures, plan.horizon, plan.level)
    return final.values, notes, figures


def _try_column(column: pd.Series, plan: Plan, last_row: int) -> tuple | str:
    """The column's forecast, or why it has none. Some series of the table go on until `last_row`."""
    try:
        y = _numbers(column)
    except ValueError as reason:
        return str(reason)
    # A product that was silent for a quarter of a year, while others sold, sold nothing.
    last_own = np.flatnonzero(~np.isnan(y))[-1]
    if last_row - last_own >= max(6, 90 * dates.DAY / plan.calendar.step_seconds) and np.nanmin(y) >= 0:
        y[last_own + 1 :] = 0
    return _forecast_one(y, plan)


def _forecast_many(table: pd.DataFrame, plan: Plan, n_jobs: int | None) -> pd.DataFrame:
    from forecasting_course.own_data.auto.notes import summary_notes

    names = table.columns
    if names.empty or not names.is_unique:
        raise ValueError("The table needs one column for each series, and each needs a name of its own.")
    if n_jobs is None and table.size + 200 * len(names) > 400_000:
        n_jobs = -1  # only now does the work outweigh the seconds that workers take to start
    last_row = np.flatnonzero(table.notna().any(axis=1)).max(initial=0)
    job = partial(_try_column, plan=plan, last_row=last_row)
    outcomes = map_jobs(job, [column for _, column in table.items()], n_jobs, progress=len(names) > 1)
    done, failed = {}, {}
    for name, outcome in zip(names, outcomes, strict=True):
        if isinstance(outcome, str):
            failed[name] = outcome
        else:
            done[name] = outcome
    if not done:
        raise ValueError(f"No column could be forecast. {names[0]!r}: {failed[names[0]]}")

    values, notes, figures = map(list, zip(*done.values(), strict=True))
    rows = plan.index[np.tile(np.arange(len(table), len(plan.index)), len(done))]
    result = pd.DataFrame(np.hstack(values).T, rows, COLUMNS)
    result.insert(0, "series", pd.Series(list(done)).repeat(plan.horizon).to_numpy())
    reasons = {name: [reason] for name, reason in failed.items()}
    result.attrs = {
        "notes": summary_notes(notes, figures, failed, plan.level),
        "backtest": PerSeries(zip(done, figures, strict=True)),
        "series_notes": PerSeries(dict(zip(done, notes, strict=True)) | reasons),
    }
    return result
