"""Seasonal factors: a classical decomposition that keeps as much of each season as other cycles confirm."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.signal import lfilter

from forecasting_course.own_data.auto.dates import Calendar, Cycle

# The weight of a cycle, against that of the next one. A pattern changes more in a year than in a week.
YEAR_MEMORIES, OTHER_MEMORIES = (1.0, 0.85, 0.6), (0.95, 0.85)
WIDTHS = (1, 3, 7, 15, 31)  # positions that a season may be smoothed over, up to a twelfth of it
TINY = 1e-12


class Seasons(NamedTuple):
    factor: np.ndarray  # for every step of the history and the forecast
    found: list[Cycle]
    doubt: float  # the variance, relative to the value, that the fit hides by having seen the history
    peaks: bool = False  # whether single days or weeks of the year stand out too


def find_seasons(y: np.ndarray, calendar: Calendar, total: int, intermittent: bool) -> Seasons:
    """The product of the seasons of `y`, which is not negative, over `total` steps."""
    factor, doubt = np.ones(total), 0.0
    n, span, found = len(y), _span(y), []
    # Cycles of a few weeks resemble each other, so they compete, and only the best is kept.
    for names in (["hour"], ["day"], ["week"], ["month", "business month"], ["year"]):
        cycles = [calendar.cycles[name] for name in names if name in calendar.cycles]
        if "month" in names and 0.9 < calendar.step_days < 8:
            cycles += _own_cycle(y / factor[:n], total, 60 if cycles else 13)
        trials = []
        for cycle in cycles:
            # Within two cycles, any random walk can be read as a trend plus a season.
            if span <= cycle.steps or span < 2 * cycle.steps and _wanders(y / factor[:n], cycle.steps):
                continue
            if season := _season(y, factor[:n], cycle, total, intermittent):
                trials.append((*season, cycle))
        if trials:
            effect, own_doubt, cycle = max(trials, key=lambda trial: np.var(trial[0][:n]) - trial[1])
            factor, doubt = factor * np.maximum(1 + effect, 0.001), doubt + own_doubt
            found.append(cycle)
    return Seasons(factor, found, doubt)


def _own_cycle(y: np.ndarray, total: int, longest: int) -> list[Cycle]:
    """A cycle that the calendar lacks, such as a fortnight: the shortest lag that repeats about the best."""
    longest = min(longest, _span(y) // 3)
    if longest < 4:
        return []
    left = np.nan_to_num(y - trend(y, np.ones(len(y)), longest))
    both = np.correlate(np.append(left, np.zeros(longest + 1)), left, "valid")
    repeats = both / (len(y) - np.arange(len(both))) / (both[0] / len(y) or 1)
    rise = (repeats - np.maximum(np.minimum.accumulate(repeats), 0))[: longest + 1]
    lags = np.flatnonzero((rise > max(0.3, 0.85 * rise.max())) & (repeats >= np.roll(repeats, -1))[:-1])
    return [Cycle(f"{lag}-step", lag, *np.divmod(np.arange(total), lag)) for lag in lags[:1].tolist()]


def trend(y: np.ndarray, factor: np.ndarray, period: int) -> np.ndarray:
    """A centred moving average of one `period`, continued in a straight line to both ends."""
    seen = ~np.isnan(y)
    sums = np.cumsum(np.append(0, np.where(seen, y, 0)))
    counts = np.cumsum(np.append(0, seen * factor))
    sums, counts = sums[period:] - sums[:-period], counts[period:] - counts[:-period]
    full = np.flatnonzero(counts >= 0.6 * counts.max())
    centre, mean = full + (period - 1) / 2, sums[full] / counts[full]
    reach = min(period, len(mean) - 1)
    span = max(reach, 1, period / 12)
    before = mean[0] - (mean[reach] - mean[0]) * centre[0] / span
    after = mean[-1] + (mean[-1] - mean[-1 - reach]) * (len(y) - 1 - centre[-1]) / span
    ends = max(before, mean[0] / 2), max(after, mean[-1] / 2)
    return np.interp(np.arange(len(y)), [0, *centre, len(y) - 1], [ends[0], *mean, ends[1]])


def _season(
    y: np.ndarray, factor: np.ndarray, cycle: Cycle, total: int, intermittent: bool
) -> tuple[np.ndarray, float] | None:
    """By what share each step lies above its trend, and the doubt about that. None if there is no season."""
    n = len(y)
    expected = trend(y, factor, cycle.steps) * factor
    seen = ~np.isnan(y) & (expected > 0)
    if seen.sum() < 4:
        return None
    number, position = cycle.number[:total], cycle.position[:total]
    shape = number[n - 1] + 2, position.max() + 1  # the last row stands for every later cycle
    cell = np.minimum(number, shape[0] - 1) * shape[1] + position

    # Two tables with a row for each cycle. Their ratio is the season.
    base = np.bincount(cell[:n][seen], expected[seen], shape[0] * shape[1]).reshape(shape)
    excess = np.bincount(cell[:n][seen], (y - expected)[seen], shape[0] * shape[1]).reshape(shape)
    if np.abs(excess).max() < TINY * base.max():
        return None
    filled = base > 0
    if not intermittent:
        excess = _without_outliers(excess, base, filled)

    testable = filled & (filled.sum(axis=0) > 1)
    scale = np.sqrt(base[testable])
    actual = excess[testable] / scale
    memories = YEAR_MEMORIES if cycle.name == "year" else OTHER_MEMORIES
    predicted, tables = _best_trial(np.stack([excess, base]), testable, memories)
    # A position that was never seen, such as a date that always fell on a weekend, takes the one before.
    known = np.flatnonzero(tables[1].any(axis=0))
    effect = _ratio(tables)[:, known[np.searchsorted(known, np.arange(shape[1]), side="right") - 1]]

    if intermittent and np.count_nonzero((actual > 0) & (predicted > 0)) < 6:
        return None  # zeros always agree with each other: it is the sales that must recur
    if len(actual) < 12 and cycle.steps <= 12 and _span(y) < 2 * cycle.steps:
        weight, doubt = _untested(effect.ravel()[cell[:n][seen]])
    else:
        # Long or picked cycles and sparse sales line up by chance more easily. A long history can show more.
        needed = 4.0 if intermittent or cycle.steps > 12 or "step" in cycle.name or len(actual) > 200 else 2.5
        if len(actual) < 6 or (evidence := _evidence(actual, predicted)) < needed:
            return None
        weight = min(1.0, actual @ predicted / (predicted @ predicted))
        if cycle.steps > 200 and _span(y) < 2 * cycle.steps:  # two years that predict each other count twice
            weight *= min(1, (evidence - needed) / 2)
        fitted = effect[testable] * scale
        hidden = np.sum((actual - weight * predicted) ** 2) - np.sum((actual - weight * fitted) ** 2)
        # The future is further off than the cycles on either side, hence the half as much again.
        doubt = 1.5 * max(hidden, 0) / np.sum(scale**2)
    return (weight * effect.ravel()[cell], doubt) if weight > 0 else None


def _best_trial(
    tables: np.ndarray, testable: np.ndarray, memories: tuple[float, ...]
) -> tuple[np.ndarray, np.ndarray]:
    """Predict each cycle from the others, with each memory and each smoothing over nearby positions.

    Returns the best predictions, and the tables that this setting gives when it may see every cycle.
    """
    excess, base = tables[:, testable]
    trials = []
    for width in WIDTHS:
        if width > 1 + tables.shape[2] / 12:
            break
        own = uniform_filter1d(tables, width, axis=2, mode="wrap")
        for memory in memories:
            others = _from_other_rows(own, memory)
            predicted = _ratio(others)[testable] * np.sqrt(base)
            loss = np.sum((excess / np.sqrt(base) - predicted) ** 2)
            trials.append((loss, predicted, others + own))
    return min(trials, key=lambda trial: trial[0])[1:]


def _from_other_rows(tables: np.ndarray, memory: float) -> np.ndarray:
    """For each row, the sum of all the others, each weighted by `memory` to the power of its distance."""
    earlier = lfilter([0, memory], [1, -memory], tables, axis=1)
    later = lfilter([0, memory], [1, -memory], tables[:, ::-1], axis=1)[:, ::-1]
    return earlier + later


def _ratio(tables: np.ndarray) -> np.ndarray:
    excess, base = tables
    return excess / np.where(base > TINY * base.max(), base, np.inf)


def _without_outliers(excess: np.ndarray, base: np.ndarray, filled: np.ndarray) -> np.ndarray:
    """Pull in the cells that lie far from the median of their position, so that no one spike is a season."""
    share = np.where(filled, excess, np.nan) / np.where(filled, base, 1)
    count, columns = filled.sum(axis=0), np.arange(share.shape[1])
    ordered = np.sort(share, axis=0)  # NaN goes last; this is many times faster than nanmedian
    median = (ordered[(count - 1) // 2, columns] + ordered[count // 2, columns]) / 2
    judged = filled & (count > 2)  # of two values neither is the odd one, and pulling them in fakes agreement
    if not judged.any():
        return excess
    limit = 3 * np.mean(np.abs(share - median)[judged])
    return np.where(judged, np.clip(share, median - limit, median + limit) * base, excess)


def _evidence(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The t statistic of their correlation. Neighbours that resemble each other count as fewer values."""
    correlation = min(_cosine(actual, predicted), 0.9999)
    overlap = max(0, _cosine(actual[1:], actual[:-1]) * _cosine(predicted[1:], predicted[:-1]))
    independent = max(len(actual) * (1 - overlap) / (1 + overlap), 2)
    return correlation * np.sqrt(independent / (1 - correlation**2))


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    return a @ b / (np.sqrt((a @ a) * (b @ b)) or 1)


def _span(y: np.ndarray) -> int:
    """The steps from the first value to the last."""
    return int(np.ptp(np.flatnonzero(~np.isnan(y)))) + 1


def _wanders(y: np.ndarray, period: int) -> bool:
    """Whether changes pile up as in a random walk, where n steps have n times the variance of one."""
    squares = [(y[lag:] - y[:-lag]) ** 2 for lag in (1, period)]
    one_step, one_cycle = (np.nansum(own) / max(np.isfinite(own).sum(), 1) for own in squares)
    return one_cycle > period / 8 * one_step  # a season would have brought it back


def _untested(effect: np.ndarray) -> tuple[float, float]:
    """With little more than one cycle, keep the pattern if it stands well above the step-to-step noise."""
    noise = (np.median(np.abs(np.diff(effect, 2))) / 0.675) ** 2 / 6
    weight = 1 - noise / max(np.var(effect), TINY)
    return (weight if weight > 0.6 else 0.0), 2 * noise
