"""Say in plain sentences what was found, what was chosen, and how it did in the backtest."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.own_data.auto.dates import DAY, Calendar
from forecasting_course.own_data.auto.model import Forecast
from helpers.timeline import label

TIE = 0.02  # errors that differ by less than this share are called equal
ENDED = "The series ends in a long run with nothing, so it seems to have ended: the forecast is zero."
METHODS = {
    "combination": "The forecast is the mean of four kinds of exponential smoothing, "
    "among them Theta and a damped trend.",
    "naive": "Nothing clearly beat carrying the last level forward (the naive forecast), so that is used.",
    "rate": "The values are small counts or often zero, so the forecast is the mean rate for a step: "
    "0.25 means one in every four steps.",
    "zero": "Every value is zero, and so is the forecast.",
}


def finding_notes(y: np.ndarray, index: pd.Index, calendar: Calendar, final: Forecast) -> list[str]:
    """What was found in the history `y`, whose dates are the first of `index`, and what was chosen."""
    causes = final.closures.causes
    if "end" in causes:
        return [ENDED]
    notes = []
    for cause in ("week", "year"):
        if cause in causes:
            notes += _closure_notes(causes[cause], calendar, cause)
    if "pause" in causes:
        notes.append(f"{causes['pause'].sum():,} zeros, before a start or during a pause, were left out.")
    notes += _gap_notes(y, index, final.closures.closed[: len(y)])
    if len(final.shocks):
        count = _count(len(final.shocks), "very unusual value")
        latest = label(index[final.shocks[-1]])
        notes.append(f"Left out {count}, the latest on {latest}. The interval does not allow for more.")
    if final.shifts:
        notes.append(
            f"The level shifted suddenly on {label(index[final.shifts[-1]])}. The forecast keeps the new "
            "level, and the interval does not allow for another shift."
        )
    return [*notes, *_season_notes(y, calendar, final), METHODS[final.method]]


def _closure_notes(steps: np.ndarray, calendar: Calendar, cause: str) -> list[str]:
    """Name what is closed in the last week or year of the calendar, which ends where the forecast does."""
    assert calendar.clock is not None
    length = calendar.cycles[cause].steps
    clock, closed = calendar.clock[-length:], steps[-length:]
    parts = []
    names = clock.month_name() if cause == "year" else clock.day_name() + "s"
    whole = ~names.isin(names[~closed])
    if whole.any():
        parts.append(("in " if cause == "year" else "on ") + _listed(list(names[whole].unique())))
    if cause == "week" and (closed & ~whole).any():
        parts.append("at some times of the day")
    elif (closed & ~whole).any():
        dates = list(clock[closed & ~whole].strftime("%d %B %Y").str.lstrip("0").unique())
        parts.append("on days such as " + _listed(dates[-8:]))
    if not parts:
        return []
    return [f"Closed {', and '.join(parts)}: those steps are regularly empty, so their forecast is zero."]


def _gap_notes(y: np.ndarray, index: pd.Index, closed: np.ndarray) -> list[str]:
    notes = []
    observed = np.flatnonzero(~np.isnan(y))
    missing = np.isnan(y) & ~closed
    if count := missing[observed[0] :].sum():
        notes.append(f"Skipped {_count(count, 'missing value')}. If missing means zero, fill in the zeros.")
    if missing[observed[-1] :].any():
        notes.append(f"The last value is from {label(index[observed[-1]])}, so the forecast builds on that.")
    return notes


def _season_notes(y: np.ndarray, calendar: Calendar, final: Forecast) -> list[str]:
    if calendar.clock is None:
        return ["The series has no dates, so no season was looked for."]
    found = [cycle.name for cycle in final.seasons]
    names = [{"hour": "an hourly", "day": "a daily"}.get(name, f"a {name}ly") for name in found]
    notes = [f"Found and used {_listed(names)} season." if names else "Found no season."]
    name = "week" if calendar.step_seconds < 0.9 * DAY else "year"
    observed = np.flatnonzero(~np.isnan(y))
    if name in calendar.cycles and observed[-1] + 1 - observed[0] < 3 * calendar.cycles[name].steps:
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
    if figures["steps_ahead"] < horizon:
        notes.append(
            f"The history is short for this horizon: only {figures['steps_ahead']:,} of the {horizon:,} "
            "steps ahead could be tested, so trust the later ones less."
        )
    elif figures["tested"] < 30 or figures["origins"] < 4:
        notes.append("So little could be tested that these figures are rough.")
    return notes


def summary_notes(notes: list[list[str]], figures: list[dict], failed: dict, level: float) -> list[str]:
    """A few sentences on many series: those that failed, the commonest findings, and the backtests."""
    summary = [f'Forecast {len(figures):,} series. attrs["series_notes"] has the notes on each.']
    for name in list(failed)[:3]:
        summary.append(f"No forecast for {name!r}. {failed[name]}")
    if len(failed) > 3:
        summary.append(f"{len(failed) - 3:,} more series have no forecast.")

    findings: Counter[str] = Counter()
    for own in notes:
        findings.update(
            note for note in own if note.startswith(("Found", "Closed", "The values", "The history"))
        )
    summary += [f"{count:,} series: {note}" for note, count in findings.most_common(5)]
    if ended := sum(ENDED in own for own in notes):
        summary.append(f"{ended:,} series: {ENDED}")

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
    if len(tested) < len(figures):
        summary.append(f"{len(figures) - len(tested):,} series had too few values to test.")
    return summary


def _verdict(figures: dict[str, Any]) -> str:
    gap = figures["error"] - figures["baseline_error"]
    if abs(gap) <= TIE * figures["baseline_error"]:
        return "That is a tie."
    return "The baseline did better." if gap > 0 else "The forecast did better."


def _listed(words: list[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def _count(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def _number(value: float) -> str:
    return f"{value:,.0f}" if 100 <= value < 1e12 else f"{value:.3g}"
