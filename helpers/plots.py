"""The course's figures. Each function draws on `ax`, or on a new figure, and returns the axes."""

import io
import re
from collections.abc import Iterable, Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from PIL import Image

from helpers.backtesting import forecast_parts
from helpers.timeline import future_index, on_timestamps, regular

# Okabe and Ito's colour-blind-safe palette, with one colour for one role across the course.
ACTUAL = "#222222"
MODEL = "#0072B2"  # the lesson's own model; also training data and training loss
RIVAL = "#009E73"  # a second model
EXTRA = "#CC79A7"  # a third model
BASELINE = "#999999"
VALIDATION = "#E69F00"
TEST = "#56B4E9"
ALERT = "#D55E00"  # anomalies, leaks and mistakes

STYLE: dict[Any, Any] = {
    "figure.figsize": (9, 3.2),
    "figure.dpi": 100,
    "figure.constrained_layout.use": True,
    "font.size": 12,
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "axes.prop_cycle": plt.cycler(color=[MODEL, RIVAL, EXTRA, VALIDATION, TEST, ALERT]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "date.converter": "concise",
    "legend.frameon": False,
    "legend.fontsize": 11,
    "lines.linewidth": 1.6,
    "image.cmap": "cividis",
}


def series(
    actual: pd.Series | None,
    others: Mapping[str, pd.Series] | None = None,
    *,
    title: str,
    ylabel: str,
    label: str = "actual",
    log: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw a series in black and others in colour, each against its own dates.

    The first name that holds "naive", "median" or "baseline" is drawn in grey dashes.
    """
    ax = ax or plt.subplots()[1]
    lines = dict(others or {})
    if actual is not None:
        actual = on_timestamps(actual)
        ax.plot(actual.index, actual.to_numpy(), color=ACTUAL, linewidth=0.9, label=as_text(label))
    grey = _first_baseline(lines)
    for name, values in lines.items():
        if not isinstance(values, pd.Series):
            raise ValueError(f"{name!r} has no dates to be drawn against. Pass it as a pandas Series.")
        lines[name] = values = on_timestamps(values)
        look: dict[str, Any] = {"color": BASELINE, "ls": "--"} if name == grey else {}
        marker = "o" if len(values) == 1 else ""
        ax.plot(values.index, values.to_numpy(), label=as_text(name), marker=marker, **look)
    ax.set(title=as_text(title), ylabel=as_text(ylabel))
    if not isinstance((actual if actual is not None else next(iter(lines.values()))).index, pd.DatetimeIndex):
        ax.set_xlabel("step")
    if log:
        log_axis(ax)
    if lines:
        legend(ax)
    return ax


def forecast(
    history: pd.Series, forecasts: Mapping[str, Any], actual: pd.Series | None = None, **options: Any
) -> Axes:
    """Draw a history, then what forecasters returned for the dates after it, with any intervals.

    A forecast that has dates is drawn on them. `actual` is what happened next; `options` go to `series`.
    """
    history = regular(history)
    tables = [_dated(output, history) for output in forecasts.values()]
    observed = history
    if actual is not None:
        actual = on_timestamps(actual)
        last = max(table.index[-1] for table in tables)
        observed = pd.concat([history, actual[(actual.index > history.index[-1]) & (actual.index <= last)]])
    ax = series(observed, {n: t["forecast"] for n, t in zip(forecasts, tables, strict=True)}, **options)
    for table, line in zip(tables, ax.lines[-len(tables) :], strict=True):
        _shade_interval(ax, table, line.get_color())
    ax.axvline(history.index[-1], color=BASELINE, linewidth=0.8)
    return ax


def backtests(results: Mapping[str, pd.DataFrame], **options: Any) -> Axes:
    """Draw backtest tables of one series against the actual values; `options` are those of `series`."""
    tables = [table.set_index("date") for table in results.values()]
    if not all(table.index.is_unique for table in tables):
        raise ValueError("A date has several forecasts. Select one series, and one step or one origin.")
    lines = {name: table["forecast"] for name, table in zip(results, tables, strict=True)}
    ax = series(tables[0]["actual"], lines, **options)
    for table, line in zip(tables, ax.lines[-len(tables) :], strict=True):
        _shade_interval(ax, table, line.get_color())
    if tables[0]["step"].nunique() > 1:
        for origin in tables[0]["origin"].unique():
            ax.axvline(origin, color=BASELINE, linewidth=0.6)
    return ax


def bars(table: pd.Series | pd.DataFrame, *, title: str, ylabel: str, ax: Axes | None = None) -> Axes:
    """Draw one group of bars per row, such as the errors of several models at each origin."""
    table = pd.DataFrame(table)
    turn = 0
    if isinstance(table.index, pd.DatetimeIndex):
        table, turn = table.set_axis(_date_labels(table.index)), 90 if len(table) > 15 else 0
    cycle = iter([MODEL, RIVAL, EXTRA, VALIDATION, TEST, ALERT])
    colours = [BASELINE if name == _first_baseline(table) else next(cycle, ACTUAL) for name in table]
    table = table.rename(index=as_text, columns=as_text)
    ax = table.plot.bar(ax=ax, rot=turn, width=0.8, color=colours, legend=False)
    ax.set(title=as_text(title), ylabel=as_text(ylabel), xlabel="")
    if table.shape[1] > 1:
        legend(ax)
    return ax


def legend(ax: Axes) -> None:
    """Put the legend in a row under the axes' figure, where it hides no data. A later call replaces it."""
    figure: Any = ax.figure
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    figure.legends.clear()
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=min(len(entries), 4))


def log_axis(ax: Axes) -> None:
    """Make the y axis logarithmic, with its ticks written as plain numbers."""
    ax.set_yscale("log")
    low, high = ax.get_ylim()
    rounded = LogLocator(subs=(1,) if high > 100 * low else (1, 2, 5))
    ax.yaxis.set_major_locator(rounded if high > 5 * low else MaxNLocator(4))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    ax.yaxis.set_minor_formatter(NullFormatter())


def as_text(label: object) -> str:
    """A label that Matplotlib draws as written: "$" starts no formula, and a leading "_" hides nothing."""
    text = str(label).replace("$", r"\$")
    return " " + text if text.startswith("_") else text


def show(alt: str) -> None:
    """Show the current figure, with a description for readers who cannot see it, and close it."""
    from IPython.display import display

    display(to_image(alt))


def to_image(alt: str) -> Any:
    """Close the current figure and return it for display, in 256 colours to keep notebooks light."""
    from IPython.display import Image as DisplayedImage

    figure, pixels, png = plt.gcf(), io.BytesIO(), io.BytesIO()
    plt.close(figure)
    figure.savefig(pixels, format="tiff")
    Image.open(pixels).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(png, "png")
    return DisplayedImage(png.getvalue(), metadata={"alt": alt})


def _date_labels(dates: pd.DatetimeIndex) -> list[str]:
    """Days; or times, as exact as they need to be, with the day under the first of each day."""
    if dates.is_normalized:
        return list(dates.strftime("%d %b\n%Y"))
    days = dates.strftime("%d %b" if dates.year.nunique() == 1 else "%d %b\n%Y")
    clock = "%H:%M:%S.%f" if any(dates.microsecond) else "%H:%M:%S" if any(dates.second) else "%H:%M"
    rows = zip(dates.strftime(clock), days, days.duplicated(), strict=True)
    return [time if repeated else f"{time}\n{day}" for time, day, repeated in rows]


def _first_baseline(names: Iterable[Any]) -> Any:
    return next((name for name in names if re.search("naive|median|baseline", str(name).lower())), None)


def _dated(output: Any, history: pd.Series) -> pd.DataFrame:
    parts = forecast_parts(output)
    values = parts["forecast"]
    # 0, 1, 2, ... is what pandas gives to values without labels.
    has_labels = isinstance(values, pd.Series) and not values.index.equals(pd.RangeIndex(len(values)))
    dates = on_timestamps(values).index if has_labels else None
    if dates is None or isinstance(dates, pd.DatetimeIndex) != isinstance(history.index, pd.DatetimeIndex):
        dates = future_index(history, len(values))
    return pd.DataFrame({name: np.asarray(part, dtype=float) for name, part in parts.items()}, dates)


def _shade_interval(ax: Axes, table: pd.DataFrame, colour: Any) -> None:
    if "lower" in table and len(table) == 1:  # a band of one date has no width
        ax.vlines(table.index, table["lower"], table["upper"], color=colour, alpha=0.3, linewidth=8)
    elif "lower" in table:
        ax.fill_between(table.index, table["lower"], table["upper"], color=colour, alpha=0.2, linewidth=0)
