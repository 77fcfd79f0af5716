"""The checks on what `auto_forecast` is given, and the table that it returns for one series or many."""

from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from forecasting_course.own_data.auto import dates
from helpers.checks import check_whole
from helpers.parallel import map_jobs
from helpers.timeline import DAYS_PER_YEAR, future_index, label, regular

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
    limits: tuple[float, float]  # the floor and the ceiling


class PerSeries(dict):
    """A dict that pandas passes on as it is. It would copy a plain one at every operation on the table."""

    def __deepcopy__(self, memo: dict) -> "PerSeries":
        return self


def auto_forecast(
    series: pd.Series | pd.DataFrame,
    horizon: int | None = None,
    level: float = 0.8,
    *,
    floor: float | None = None,
    ceiling: float | None = None,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Forecast the next `horizon` steps, with an interval that should hold the share `level` of them.

    The result has the future dates as its index, and the columns forecast, lower and upper. Print its
    `attrs["notes"]` to read what was found and how well it did in a backtest; `attrs["backtest"]` has the
    figures. Without a `horizon`, it picks a usual one, such as 28 days or 12 months. Steps that are
    regularly blank in the history are left blank. `floor` and `ceiling` are limits that the values cannot
    pass, such as 100 for a percentage.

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
    limits = (-np.inf if floor is None else floor, np.inf if ceiling is None else ceiling)
    if not all(isinstance(limit, Real) for limit in limits) or not limits[0] < limits[1]:
        raise ValueError(f"floor and ceiling are numbers, the floor lower, not {floor!r} and {ceiling!r}.")
    timezone = series.attrs.get("timezone")
    whole = dates.with_absent_rows(series)
    data = whole.iloc[-MAX_HISTORY:]
    plan = Plan(*_steps(data, horizon, timezone), float(level), limits)

    if isinstance(data, pd.DataFrame):
        result = _forecast_many(data, plan, n_jobs)
    else:
        values, notes, figures = _forecast_one(data, plan, alone=True)
        result = pd.DataFrame(values.T, plan.index[len(data) :], COLUMNS)
        result.attrs = {"notes": notes, "backtest": figures}
    if len(whole) > len(data):
        result.attrs["notes"].insert(0, f"Only the last {MAX_HISTORY:,} steps were used.")
    if timezone:
        result.attrs["timezone"] = timezone
    return result


def _steps(data: pd.Series | pd.DataFrame, horizon: int | None, timezone: str | None) -> tuple:
    steps = regular(pd.Series(0.0, data.index))
    days = dates.step_days(steps.index)
    if horizon is None:
        horizon = min(dates.usual_horizon(days), max(1, len(steps) // 2))
    check_whole(horizon=horizon)
    n_series = max(data.size // len(data), 1)
    longest = min(MAX_HORIZON, MAX_ROWS // n_series, round(100 * DAYS_PER_YEAR / days))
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
    return index, dates.calendar_for(index, days, timezone, origin=len(steps) - 1), int(horizon)


def _forecast_one(series: pd.Series, plan: Plan, alone: bool) -> tuple[np.ndarray, list[str], dict]:
    # Imported here, since SciPy's filters would slow the first use of the reader.
    from forecasting_course.own_data.auto import backtest, closures, model, notes

    y = regular(series.reset_index(drop=True)).to_numpy(copy=True)
    if np.isinf(y).any():
        raise ValueError("A value is infinite. Replace it with NaN, which marks a value as unknown.")
    if np.isnan(y).all():
        raise ValueError("The series has no values, only NaN. Check the column that you selected.")
    if not plan.limits[0] <= np.median(y[~np.isnan(y)]) <= plan.limits[1]:
        raise ValueError("Most values lie beyond the floor or the ceiling. State it in the series' unit.")
    start = closures.find_launch(y, plan.calendar.step_days)
    y, index, calendar = y[start:], plan.index[start:], plan.calendar.since(start)
    said = [f"The series starts on {label(index[0])}. Earlier steps were empty or partial."] if start else []
    if closures.omits_zeros(y):
        y = np.nan_to_num(y)
        said.append("The values are counts, often 1 but never 0, so an empty step was taken as zero.")

    def predict(history: np.ndarray, horizon: int) -> model.Forecast:
        free = model.predict(history, calendar, horizon, plan.level)
        return free._replace(values=np.clip(free.values, *plan.limits))

    final = predict(y, plan.horizon)
    figures = backtest.run_backtest(y, predict, plan.horizon, final)
    if not alone and closures.has_gone_silent(y, final.closures.closed, calendar.step_days):
        return np.full_like(final.values, np.nan), [notes.SILENT], figures
    said += notes.finding_notes(y, index, calendar, final)
    if final.closures.ending not in ("stopped", "ended"):
        said += notes.backtest_notes(figures, plan.horizon, plan.level)
    return final.values, said, figures


def _try_column(column: pd.Series, plan: Plan) -> Any:
    """The column's forecast, or why it has none."""
    try:
        return _forecast_one(column, plan, alone=False)
    except ValueError as reason:
        return str(reason)


def _forecast_many(table: pd.DataFrame, plan: Plan, n_jobs: int | None) -> pd.DataFrame:
    from forecasting_course.own_data.auto.notes import FELL, METHODS, UNFINISHED, summary_notes

    names = table.columns
    if names.empty or not names.is_unique:
        raise ValueError("The table needs one column for each series, and each needs a name of its own.")
    if n_jobs is None and table.size + 200 * len(names) > 400_000:
        n_jobs = -1  # only now does the work outweigh the seconds that workers take to start
    job = partial(_try_column, plan=plan)
    outcomes = map_jobs(job, [column for _, column in table.items()], n_jobs, progress=len(names) > 1)
    failed = {name: own for name, own in zip(names, outcomes, strict=True) if isinstance(own, str)}
    done = {name: own for name, own in zip(names, outcomes, strict=True) if not isinstance(own, str)}
    if not done:
        raise ValueError(f"No column could be forecast. {names[0]!r}: {failed[names[0]]}")
    # An unfinished last period cuts every series short, also those too young or too noisy to show it.
    going = done.keys() & names[table.iloc[-1].notna() & table.iloc[-2:].any()]
    fell = {name for name in going if any(FELL in note for note in done[name][1])}
    if len(fell) >= max(2, sum(METHODS["combination"] in done[name][1] for name in going) / 3):
        others = [name for name in done if name not in fell]
        columns = [table[name].shift().shift(-1) for name in others]  # without the last value
        for name, own in zip(others, map_jobs(job, columns, n_jobs, progress=False), strict=True):
            if not isinstance(own, str):
                done[name] = own[0], [UNFINISHED, *own[1]], own[2]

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
