"""Lesson 07's drawings."""

from itertools import product

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from forecasting_course.lessons.diagrams import Point, arrow, node
from helpers import plots


def sliding_window(values: np.ndarray, n_in: int) -> None:
    """A short series, and under it the window and the target that make each row of X and y."""
    rows = len(values) - n_in
    ax = canvas("A window slides along the series", (-2, len(values) + 4.5), (-rows - 0.6, 0.9), 3)
    ax.text(-0.7, 0.3, "series", ha="right", va="center")
    for step, value in enumerate(values):
        node(ax, (step, 0.3), f"{value:.0f}", "square")
    x_column, y_column = len(values) + 1.3, len(values) + 3.8
    ax.text(x_column, 0.3, "X", color=plots.MODEL, weight="bold", ha="center", va="center")
    ax.text(y_column, 0.3, "y", color=plots.ALERT, weight="bold", ha="center", va="center")
    for row in range(rows):
        height, window = -1 - row, values[row : row + n_in]
        ax.text(-0.7, height, f"row {row}", ha="right", va="center")
        for step, value in enumerate(window, start=row):
            node(ax, (step, height), f"{value:.0f}", "square", plots.MODEL)
        target = f"{values[row + n_in]:.0f}"
        node(ax, (row + n_in, height), target, "circle", plots.ALERT)
        node(ax, (x_column, height), "  ".join(f"{value:.0f}" for value in window), "square", plots.MODEL)
        node(ax, (y_column, height), target, "circle", plots.ALERT)


def descent(x: np.ndarray, y: np.ndarray, steps: list[float]) -> None:
    """The mean squared error of the forecast `w * x` for each weight w, with the weights that were tried."""
    weights, tried = np.linspace(-0.2, 1.8, 60), np.array(steps)
    curve, dots = (((y - np.outer(w, x)) ** 2).mean(axis=1) for w in (weights, tried))
    _, ax = plt.subplots()
    ax.plot(weights, curve, color=plots.ACTUAL, label="the loss for each weight")
    ax.plot(tried, dots, "o--", color=plots.ALERT, label="our updates")
    ax.annotate("start", (tried[0], dots[0]), (10, 4), textcoords="offset points")
    ax.set(title="Gradient descent walks downhill", xlabel="weight w", ylabel="loss (MSE)")
    plots.legend(ax)


def dense_network() -> None:
    """Three inputs, a hidden layer of four units, and one output."""
    ax = canvas("A dense network: each line is one weight", (-1, 9), (-2.9, 2), 3.4)
    inputs = {(0.0, 1.0): "$y_{t-3}$", (0.0, 0.0): "$y_{t-2}$", (0.0, -1.0): "$y_{t-1}$"}
    hidden = {(4.0, 2.5 - unit): f"$h_{unit}$" for unit in range(1, 5)}
    output = {(8.0, 0.0): r"$\hat y_t$"}
    for start, end in [*product(inputs, hidden), *product(hidden, output)]:
        ax.plot(*zip(start, end, strict=True), color=plots.BASELINE, linewidth=1)
    for at, text in (inputs | hidden | output).items():
        node(ax, at, text, "circle", plots.MODEL if at in hidden else plots.ACTUAL)
    captions = {0: "inputs", 4: "hidden layer:\nweighted sums, then ReLU", 8: "output:\na weighted sum"}
    for x, caption in captions.items():
        ax.text(x, -2.1, caption, ha="center", va="top")


def unrolled_rnn() -> None:
    """One recurrent layer, drawn once for each step that it reads."""
    ax = canvas("A recurrent layer, unrolled: the same weights at every step", (-0.7, 11.4), (-0.4, 2.2), 2.6)
    node(ax, (0, 1.5), "zeros")
    for step in range(1, 5):
        x = 2 * step
        arrow(ax, (x - 2, 1.5), (x, 1.5), plots.RIVAL, gap=24)
        ax.text(x - 1, 1.65, f"$h_{step - 1}$", color=plots.RIVAL, ha="center", fontsize=14)
        arrow(ax, (x, 0), (x, 1.5), gap=14)
        node(ax, (x, 0), f"$x_{step}$", "circle")
        node(ax, (x, 1.5), "layer", colour=plots.MODEL)
    arrow(ax, (8, 1.5), (10, 1.5), plots.RIVAL, gap=26)
    ax.text(9, 1.65, "$h_4$", color=plots.RIVAL, ha="center", fontsize=14)
    arrow(ax, (10, 1.5), (10, 0))
    node(ax, (10, 1.5), "Dense")
    node(ax, (10, 0), "forecast")


def memory(forget_gate: float = 0.9) -> None:
    """What is left of a 1 in the cell state, while the forget gate is held still."""
    step = pd.Series(range(49))
    curves = {f"f = {forget_gate:.2f}": forget_gate**step, "half open, f = 0.5": 0.5**step}
    ax = plots.series(None, curves, title="What is left of a stored value", ylabel="cell state")
    ax.set_ylim(0, 1.05)


def lstm_step() -> None:
    """The cell state runs along the top; the gates below it read the input and the hidden state."""
    ax = canvas("One step of an LSTM", (-0.9, 10.9), (-0.4, 4.4), 3.8)
    for start, end in [(0.2, 1.6), (1.6, 5.6), (5.6, 10.2)]:
        arrow(ax, (start, 4), (end, 4), plots.RIVAL)
    ax.plot([0.2, 7.6], [0, 0], color=plots.ACTUAL)
    gates = {1.6: "forget gate\n$f_t$", 3.6: "input gate\n$i_t$", 7.6: "output gate\n$o_t$"}
    for x, name in (gates | {5.6: "candidate\n$g_t$"}).items():
        arrow(ax, (x, 0), (x, 1.2), gap=19)
        node(ax, (x, 1.2), name, colour=plots.MODEL if x in gates else plots.ACTUAL)
    arrow(ax, (1.6, 1.2), (1.6, 4))
    arrow(ax, (3.6, 1.2), (5.6, 2.7))
    arrow(ax, (5.6, 1.2), (5.6, 2.7))
    arrow(ax, (5.6, 2.7), (5.6, 4))
    arrow(ax, (9, 4), (9, 2.7))
    arrow(ax, (9, 2.7), (9, 1.2))
    arrow(ax, (7.6, 1.2), (9, 1.2))
    arrow(ax, (9, 1.2), (10.2, 1.2))
    for at, sign in {(1.6, 4): "×", (5.6, 4): "+", (5.6, 2.7): "×", (9, 1.2): "×"}.items():
        node(ax, at, sign, "circle")
    node(ax, (9, 2.7), "tanh")
    labels = {
        (-0.3, 4): "$c_{t-1}$",
        (10.3, 4): "$c_t$",
        (-0.45, 0): "$x_t,\\ h_{t-1}$",
        (10.3, 1.2): "$h_t$",
    }
    for at, text in labels.items():
        ax.text(*at, text, ha="center", va="center", fontsize=14)


def canvas(title: str, xlim: Point, ylim: Point, height: float) -> Axes:
    _, ax = plt.subplots(figsize=(9, height))
    ax.set(xlim=xlim, ylim=ylim, title=title)
    ax.axis("off")
    return ax
