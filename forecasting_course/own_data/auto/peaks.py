"""Peaks and dips on certain days of the year, which a smooth season blurs and which would pass for shocks."""

import numpy as np
from scipy.ndimage import median_filter

from forecasting_course.own_data.auto.dates import Calendar
from forecasting_course.own_data.auto.seasons import Seasons

UNUSUAL = 3  # standard deviations
CHRISTMAS = (46, 8)  # the days before and after New Year


def with_peaks(seasons: Seasons, y: np.ndarray, calendar: Calendar) -> Seasons:
    """Add to `seasons` the steps at which most years stood out alike, or at which the last Christmas did."""
    factor, total, effect = seasons.factor, len(seasons.factor), np.zeros(len(seasons.factor))
    steps, days = np.flatnonzero(y > 0), calendar.step_days
    has_each = days > 27 and (seasons.found or len(y) > 24)  # a season of months has each one's peak already
    if has_each or not calendar.cycles or not 0.9 < days < 32 or len(steps) < 8 or total * days < 330:
        return seasons
    x = np.log(y[steps] / factor[steps])
    left = x - median_filter(x, 57 if days < 2 else 2 * int(75 / days) + 3, mode="mirror")
    noise = max(np.median(np.abs(left)), np.median(np.abs(np.diff(x))) / 2**0.5) / 0.675
    least = max(UNUSUAL * noise, 0.03)

    for key in [calendar.cycles["year"].position + 1, *calendar.moving_dates]:
        for sign in (1, -1):
            rest = left - effect[steps]
            stands_out = (sign * rest > least) & (key[steps] > 0)
            weights = None, stands_out, rest
            seen, times, sums = (np.bincount(key[steps], weight, key.max() + 1) for weight in weights)
            recurs = (times >= 2) & (times > 0.6 * seen)
            effect += (recurs * sums / np.maximum(seen, 1))[key[:total]]
    if days > 2:  # a single day stands out too easily
        effect += _last_christmas(steps, left, least, calendar)[:total] * (effect == 0)
    return seasons._replace(factor=factor * np.exp(effect), peaks=bool(effect[len(y) :].any()))


def _last_christmas(steps: np.ndarray, left: np.ndarray, least: float, calendar: Calendar) -> np.ndarray:
    """One or two years cannot show that a peak recurs, but around Christmas it nearly always does."""
    assert calendar.clock is not None
    since = calendar.clock + np.timedelta64(CHRISTMAS[0], "D")
    inside, year = np.asarray(since.day_of_year <= sum(CHRISTMAS)), since.year.to_numpy()
    is_past = inside[steps] & (year[steps] < year[steps[-1]] + ~inside[steps[-1]])
    years = np.unique(year[steps[is_past]])
    if not 1 <= len(years) <= 2:
        return np.zeros(len(year))
    latest = is_past & (year[steps] == years[-1])
    found = latest & (np.abs(left) > least)
    elsewhere = np.sort(np.abs(left) * ~inside[steps])[-3]  # where spikes are common, one more says little
    needed = np.maximum(np.abs(left) / 3, max(1.5 * least, 2 * elsewhere))
    # The fortnight before New Year must have stood out too, and so must the year before, if it was seen.
    for backing in (latest & (abs(since.day_of_year[steps] - CHRISTMAS[0] + 7) < 10), is_past & ~latest):
        if backing.sum() > latest.sum() / 5:
            found &= np.where(left > 0, left[backing].max(), -left[backing].min()) > needed
    position, effect = calendar.cycles["year"].position, np.zeros(calendar.cycles["year"].steps)
    effect[position[steps[found]]] = left[found]
    return effect[position] * (year >= years[-1])
