"""Say in plain sentences what was found, what was chosen, and how it did in the backtest."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.own_data.auto.dates import Calendar
from forecasting_course.own_data.auto.model import Forecast
from helpers.timeline import label

TIE = 0.02  # errors that differ by less than this share are called equal
FELL = "The last value is far below the level before: an unfinished period, a mistake or a new level."
UNFINISHED = "The last value was left out, as it is far too low in many series: the period seems unfinished."
ZERO = "Closed {}: those steps are regularly zero, and so is their forecast."
BLANK = "No values {}, so their forecast is blank. If that means zero, as in a closed shop, use .fillna(0)."
SILENT = "The last values and the forecast are blank. If it has ended, use .fillna(0); if not, pass it alone."
ENDINGS = {
    "paused": "The last values are zeros, too few to show an end. The interval allows for one.",
    "stopped": "The last values are zeros, so the forecast is zero. The interval allows for a restart.",
    "ended": "The last values have long been zeros, so the series seems to have ended: the forecast is zero.",
}
METHODS = {
    "combination": "The forecast is the mean of four kinds of exponential smoothing, "
    "among them Theta and a damped trend.",
    "naive": "The last level is carried forward (the naive forecast).",
    "rate": "The values are small counts or often zero, so the forecast is the mean rate for a step: "
    "0.25 means one in every four steps.",
    "zero": "Every value is zero, and so is the forecast.",
}


def finding_notes(y: np.ndarray, index: pd.Index, calendar: Calendar, final: Forecast) -> list[str]:
    """What was found in the history `y`, whose dates are the first of `index`, and what was chosen."""
    closures, notes = final.closures, []
    for cause, steps in closures.causes.items():
        for note, own in {ZERO: steps & ~closures.blank, BLANK: steps & closures.blank}.items():
            if when := _when(own, calendar, cause):
                notes.append(note.format(when))
    if closures.idle.any():
        notes.append(ENDINGS.get(closures.ending, f"Left out {closures.idle.sum():,} zeros during a pause."))
    missing, last = np.isnan(y) & ~closures.closed[: len(y)], np.flatnonzero(~np.isnan(y))[-1]
    if count := missing.sum():
        notes.append(f"Skipped {_count(count, 'missing value')}. If missing means zero, fill in the zeros.")
    if missing[last:].any():
        notes.append(f"The last value is from {label(index[last])}. The forecast assumes that they go on.")
    if closures.ending in ("stopped", "ended"):
        return notes
    notes += _break_notes(index, last, final)
    return [*notes, *_season_notes(y, calendar, final), METHODS[final.method]]


def _break_notes(index: pd.Index, last: int, final: Forecast) -> list[str]:
    notes = []
    if end := final.end:
        side = "below" if end.ratio < 1 else "above"
        what = "value is" if end.start == last else f"values, from {label(index[end.start])}, are"
        note = f"The last {what} far {side} the level before: a one-off, a mistake or a new level."
        kept = f" The forecast keeps the {'new' if end.followed else 'old'} level"
        allowed = "." if end.familiar else ", and the interval allows for both."
        notes.append((FELL if end.start == last and end.ratio < 1 else note) + kept + allowed)
    if len(final.shocks):
        count, latest = _count(len(final.shocks), "very unusual value"), label(index[final.shocks[-1]])
        notes.append(f"Left out {count}, the latest on {latest}. The interval does not allow for more.")
    if final.shift:
        when = label(index[final.shift.start])
        notes.append(f"The level shifted suddenly on {when}. The interval does not allow for another shift.")
    return notes


def _when(steps: np.ndarray, calendar: Calendar, cause: str) -> str:
    """Name the `steps` in the last week or year of the calendar, which ends where the forecast does."""
    assert calendar.clock is not None
    clock, closed = calendar.clock[-calendar.cycles[cause].steps :], steps[-calendar.cycles[cause].steps :]
    names = clock.month_name() if cause == "year" else clock.day_name() + "s"
    whole = ~names.isin(names[~closed])
    parts = [("in " if cause == "year" else "on ") + _listed(names[whole].unique())] if whole.any() else []
    if (closed & ~whole).any():
        dates = _listed(clock[closed & ~whole].strftime("%d %B %Y").str.lstrip("0").unique()[-8:])
        parts.append("at some times of the day" if cause == "week" else f"on days such as {dates}")
    return ", and ".join(parts)


def _season_notes(y: np.ndarray, calendar: Calendar, final: Forecast) -> list[str]:
    if calendar.clock is None:
        return ["The series has no dates, so no season was looked for."]
    found = [cycle.name for cycle in final.seasons.found]
    words = {"hour": "an hourly", "day": "a daily", "business month": "a monthly"}
    names = [words.get(name, f"a {name}" if name[0].isdigit() else f"a {name}ly") for name in found]
    notes = [f"Found and used {_listed(names)} season." if names else "Found no season."]
    if final.seasons.peaks:
        notes.append("Found peaks or dips at certain times of the year, such as holidays, and repeated them.")
    name = "week" if calendar.step_days < 0.9 else "year"
    if name in calendar.cycles and np.flatnonzero(~np.isnan(y))[-1] + 1 < 3 * calendar.cycles[name].steps:
        outcome = "is only a rough estimate" if name in found else "could have been missed"
        notes.append(f"The history is short, under three {name}s, so a {name}ly season {outcome}.")
    return notes


def backtest_notes(figures: dict[str, Any], horizon: int, level: float) -> list[str]:
    """The figures of `run_backtest`, and how far they can be trusted."""
    if not figures["tested"]:
        return ["There were too few values to test the forecast. It and its interval are close to a guess."]
    notes = [
        f"Backtest: {_count(figures['origins'], 'earlier forecast')}, made only from the values known at the "
        f"time, had an error ({figures['metric']}) of {_number(figures['error'])}. The baseline, "
        f"{figures['baseline']}, had {_number(figures['baseline_error'])}. {_verdict(figures)}",
        f"In that backtest, the {100 * level:g}% interval held {figures['coverage']:.0f}% of "
        f"{_count(figures['tested'], 'value')}.",
    ]
    if figures["coverage"] < 100 * level - 15:
        notes[-1] += " That is too few, so the future may stray further than the interval says."
    if (reach := figures["steps_ahead"]) < horizon or figures["tested"] < 30 or figures["origins"] < 4:
        notes.append(f"These figures are rough. The short test reached {reach:,} of {horizon:,} steps.")
    return notes


def summary_notes(notes: list[list[str]], figures: list[dict], failed: dict, level: float) -> list[str]:
    """A few sentences on many series: those that failed, the commonest findings, and the backtests."""
    summary = [f'Forecast {len(notes):,} series, left out {len(failed):,}. attrs["series_notes"] says more.']
    summary += [f"No forecast for {name!r}. {failed[name]}" for name in list(failed)[:3]]

    # What is said of the last values comes first, as it may call for a look at the file.
    for starts in ("The last", ("Found", "Closed", "No values", "The values", "The history", "There were")):
        findings = Counter(note for own in notes for note in own if note.startswith(starts))
        summary += [f"{count:,} series: {note}" for note, count in findings.most_common(5)]

    tested = [own for own in figures if own["tested"]]
    if tested:
        verdicts = Counter(_verdict(own) for own in tested)
        held = np.average([own["coverage"] for own in tested], weights=[own["tested"] for own in tested])
        summary.append(
            "In backtests, made only from the values known at the time, the forecast beat a simple baseline "
            f"on {verdicts['The forecast did better.']:,} series, tied on {verdicts['That is a tie.']:,} and "
            f"lost on {verdicts['The baseline did better.']:,}."
        )
        summary.append(f"In those backtests, the {100 * level:g}% intervals held {held:.0f}% of the values.")
    return summary


def _verdict(figures: dict[str, Any]) -> str:
    gap = figures["error"] - figures["baseline_error"]
    if abs(gap) <= TIE * figures["baseline_error"]:
        return "That is a tie."
    return "The baseline did better." if gap > 0 else "The forecast did better."


def _listed(words: list[str] | pd.Index) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def _count(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _number(value: float) -> str:
    return f"{value:,.0f}" if 100 <= value < 1e12 else f"{value:.3g}"
