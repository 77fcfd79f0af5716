"""Sliders that redraw a figure, and leave it in the notebook for readers without a kernel."""

import inspect
from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt

from helpers import plots


def explore(draw: Callable[..., object], alt: str, **ranges: tuple[float, float, float]) -> None:
    """Show `draw`'s figure under one slider per `name=(low, high, step)`, starting at `draw`'s defaults."""
    from IPython.display import Pretty, display
    from ipywidgets import HBox

    class Row(HBox):
        def __repr__(self) -> str:  # what stands in its place where no kernel is behind it
            return "Run this cell to show its sliders."

    sliders = {name: _slider(draw, name, *limits) for name, limits in ranges.items()}

    def picture() -> object:
        draw(**{name: slider.value for name, slider in sliders.items()})
        return plots.to_image(alt)

    def redraw(_change: object) -> None:
        try:
            figure.update(picture())
        except Exception as error:  # JupyterLab would hide it in its log, and keep showing the old figure
            plt.close()
            figure.update(Pretty(f"No figure for these values. {type(error).__name__}: {error}"))

    first = picture()
    display(Row(list(sliders.values()), layout={"flex_flow": "row wrap"}))
    # An ordinary output, unlike an Output widget, is saved with the notebook.
    figure = display(first, display_id=True)
    for slider in sliders.values():
        slider.observe(redraw, "value")


def _slider(draw: Callable[..., object], name: str, low: float, high: float, step: float) -> Any:
    from ipywidgets import FloatSlider, IntSlider

    parameter = inspect.signature(draw).parameters.get(name)
    if parameter is None or parameter.default is parameter.empty:
        raise ValueError(f"The slider {name!r} has no start. Give the function a default for {name!r}.")
    if not (low < high and step > 0):
        raise ValueError(f"The slider {name!r} needs (low, high, step), with low < high and step > 0.")
    whole = isinstance(step, int)
    return (IntSlider if whole else FloatSlider)(
        parameter.default,
        min=min(low, parameter.default),  # the default may be a parameter that the learner changed
        max=max(high, parameter.default),
        step=step,
        description=name,
        readout_format="d" if whole else ".2f" if step >= 0.01 else ".4f",
        continuous_update=False,
        style={"description_width": "initial", "handle_color": plots.MODEL},
        layout={"flex": "1 1 260px", "max_width": "480px", "margin": "2px 36px 2px 0"},
    )
