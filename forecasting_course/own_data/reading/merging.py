"""Merge the rows that share a step: copies, single sales, or readings at a finer step."""

import pandas as pd

from forecasting_course.own_data.reading import steps
from forecasting_course.own_data.reading.request import Request, check_limit
from forecasting_course.own_data.reading.steps import DAY, FEW, MAX_VALUES, SALES, show, snap

CLOCK_CHANGE = "To keep both hours of a daylight-saving clock change, pass timezone='America/New_York', say."


def one_row_per_step(rows: pd.DataFrame, labels: pd.DataFrame, request: Request) -> pd.DataFrame:
    """The rows moved to the step that was asked for and merged, with a column for each series of a panel."""
    written, parts, values = rows.index, [], rows.set_axis(snap(rows.index, request.step))
    if moved := (written != values.index).sum():
        request.notes.append(f"Moved {moved:,} dates to the step {request.freq} that holds them.")
    if request.adds:
        are_readings = steps.is_even(written) and written.nunique() > 2 * values.index.nunique()
        request.is_log = steps.repeats(written, labels) >= FEW or bool(request.freq) and not are_readings
        if request.is_log:
            request.notes.append("Took the rows for single sales or events, so a step without a row is 0.")
            written = written.normalize()  # a log is taken to cover whole days
        if request.freq and (not request.is_log or written[0] + request.step > written[0] + DAY):
            parts = part_periods(written[values.notna().any(axis=1)], request.step)
            request.notes += [f"Left out {show(part)}: the file covers only part of it." for part in parts]
    request.is_log |= request.absent == 0 or request.duplicates == "count"
    names = series_names(labels)
    if not request.panel or labels.empty:
        merged = merge_repeats(values, request).drop(parts)
    else:
        check_limit(values.index.nunique() * names.nunique(), MAX_VALUES, "dates times series")
        long = merge_repeats(values.set_index(names, append=True), request).iloc[:, 0]
        merged = long.unstack(fill_value=0.0 if request.is_log else None)[names.unique()].drop(parts)
        merged.loc[merged.index > values.dropna().index.max()] = float("nan")  # no zeros in the days to come
    if not request.adds or request.is_log or len(merged) < 2:
        return merged
    lacking = share_lacking(rows, names, request).reindex_like(merged).where(merged.notna())
    days = (merged.index.max() - merged.index.min()).days / (len(merged) - 1)
    holidays = 2.8 / days if days >= 7 and rows.index.day_of_week.nunique() in (5, 6) else 0  # 2 days in 5
    unknown = lacking > 0.1 + holidays + 2 * lacking.quantile(0.5, interpolation="lower")  # more than usual
    unknown &= not rows.min(axis=None) == 1 < rows.max(axis=None)  # counts from 1 up have left out their 0s
    if len(short := merged.index[(lacking > 0).any(axis=1)]):
        request.notes.append(
            f"Some totals lack readings, first on {show(short[0])}; {unknown.sum().sum():,} lack so many "
            "that they are unknown. If a step without a row means 0, pass absent=0."
        )
    return merged.mask(unknown)


def series_names(labels: pd.DataFrame) -> pd.Index:
    return pd.Index(list(map(" / ".join, labels.to_numpy())), dtype=object)


def share_lacking(rows: pd.DataFrame, names: pd.Index, request: Request) -> pd.DataFrame:
    """For each total, the share of its usual readings that it lacks. A weekday may usually have none."""
    seen, step, first = rows.notna(), request.step, rows.index.min().normalize()
    if names.nunique() > 1:
        seen = seen.iloc[:, 0].groupby([rows.index, names]).max().unstack(fill_value=False)
    gap = seen.index.unique().sort_values().diff().median().round("D").days
    by_day = step is not None and gap in (0, 1, 7) and first + step >= first + DAY
    counts = seen.resample("D").sum() if by_day else seen.groupby(snap(seen.index, step)).sum()
    has_rows = counts.groupby(periods := snap(counts.index, step)).transform("sum") > 0
    counts = counts.where(has_rows.cummax() & has_rows[::-1].cummax())  # between its first period and last
    usual = counts.groupby(counts.index.day_of_week * (by_day and len(counts) > 20)).transform("median")
    had, due = (part.where(counts.notna()).groupby(periods).sum() for part in (counts, usual))
    return 1 - (had / due if request.panel else (had.sum(axis=1) / due.sum(axis=1)).to_frame(rows.columns[0]))


def part_periods(stamps: pd.DatetimeIndex, step: pd.DateOffset) -> list[pd.Timestamp]:
    """The first period if the rows begin unusually late in it, and the last if they end unusually early."""
    stamps = stamps.unique().sort_values()
    rows = stamps.to_series().groupby(snap(stamps, step)).agg(["min", "max"])
    if len(rows) < 2:
        return []
    start, end = rows.index, rows.index + step
    if steps.labelled_by_end(step):
        start, end = rows.index - step + DAY, rows.index + DAY
    late, early = (rows["min"] - start).tolist(), (end - rows["max"]).tolist()
    pause = stamps.diff()[1:].to_series().quantile(0.9, "lower")  # such as a weekend
    first = [rows.index[0]] if late[0] >= pause and late[0] > max(late[1:]) else []
    last = [rows.index[-1]] if early[-1] > max(pause, *early[:-1]) else []
    return first + last


def merge_repeats(values: pd.DataFrame, request: Request) -> pd.DataFrame:
    """One row for each stamp and series, if the request says how to merge or the rows are plainly copies."""
    if values.index.is_unique:
        return values
    groups, rule = values.groupby(level=list(range(values.index.nlevels))), request.duplicates
    if not rule:
        refuse_conflicts(values.dropna(how="all"), request)
    how = f" by their {rule}" if rule else ""
    request.notes.append(f"Merged repeated dates{how}: {len(values):,} rows became {groups.ngroups:,}.")
    method = "sum" if request.adds else rule or ("mean" if request.repeated_hours else "first")
    return groups.agg(method).where(groups.count() > 0)


def refuse_conflicts(values: pd.DataFrame, request: Request) -> None:
    stamps = values.index.get_level_values(0)
    repeated = values[values.index.duplicated(keep=False) & ~stamps.isin(request.repeated_hours)]
    clock_change = steps.at_clock_change(repeated.index.get_level_values(0)).all()
    groups = repeated.groupby(level=list(range(repeated.index.nlevels)))
    differs = groups.min() < groups.max()
    # Equal values are no sign of a copy at different times, or where most sales are of one item.
    by_chance = request.freq or clock_change or values.iloc[:, 0].value_counts(normalize=True).max() > 0.5
    conflicts = differs.index if by_chance else differs.index[differs.any(axis=1)]
    if len(conflicts):
        shown = {at: repeated.loc[[at], differs.loc[at].idxmax()][:4] for at in conflicts[:5]}
        examples = "; ".join(f"{show(at)} has " + " and ".join(f"{v:.7g}" for v in shown[at]) for at in shown)
        hint = CLOCK_CHANGE if clock_change else SALES
        if request.panel:
            hint += " If columns name the series, pass by=[...]."
        raise ValueError(
            f"Some dates ({len(conflicts):,}) have several values: {examples}. Pass duplicates='mean', "
            f"'sum', 'first' or 'last' to merge them. {hint}"
        )
