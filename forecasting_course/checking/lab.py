"""A lab: the learner forecasts a new series, and is scored on values that were held out."""

from collections.abc import Callable
from functools import cached_property
from textwrap import dedent
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

import helpers
from forecasting_course.checking.exercise import Exercise, Wrong
from helpers.backtesting import Forecaster, forecast_parts
from helpers.timeline import label, on_timestamps

TOO_GOOD = 0.25  # of the worked solution's error: no method gets there without the held-out values
TRAINING_NOTICE = "Training the worked solution to compare with yours. Later checks will be quick."


class Lab(Exercise):
    """Accepts any forecast that closes `share` of the gap between the baseline and the worked solution.

    `load` returns a series, a panel, or a table whose `target` column is forecast and whose other columns
    are known in advance. Its last `horizon` rows are held out. `code` is the worked solution: given
    `history`, `future`, `np`, `pd` and `helpers`, it sets `forecast`. `advice` says what to try after a miss.
    """

    def __init__(
        self,
        load: Callable[[], Any],
        horizon: int,
        baseline: tuple[str, Forecaster],
        *,
        clue: str,
        code: str,
        why: str,
        advice: str,
        target: str | None = None,
        metric: Callable[[Any, Any], float] = helpers.mae,
        share: float = 0.5,
    ) -> None:
        super().__init__(self._verify, clue, code, why)
        self._load, self.horizon, self._baseline, self._advice = load, horizon, baseline, advice
        self._target, self._metric, self._share = target, metric, share

    def history(self) -> Any:
        """The data that you may learn from."""
        return self._data.iloc[: -self.horizon].copy()

    def future(self) -> pd.DataFrame:
        """A table on the dates to forecast, with whatever is known about them in advance."""
        rows = self._data.iloc[-self.horizon :]
        return rows.drop(columns=self._target) if self._target else pd.DataFrame(index=rows.index)

    @cached_property
    def _data(self) -> Any:
        return self._load()

    @cached_property
    def _values(self) -> Any:
        return self._data[self._target] if self._target else self._data

    @cached_property
    def _held_out(self) -> Any:
        return self._values.iloc[-self.horizon :]

    @cached_property
    def _rivals(self) -> SimpleNamespace:
        names = {"history": self.history(), "future": self.future(), "np": np, "pd": pd, "helpers": helpers}
        if "import keras" in self.code:  # a network takes seconds, and silence would look like a hang
            print(TRAINING_NOTICE, flush=True)
        exec(dedent(self.code), names)
        simple = self._baseline[1](self._values.iloc[: -self.horizon], self.horizon)
        return SimpleNamespace(baseline=self._error(simple), solution=self._error(names["forecast"]))

    def _verify(self, forecast: Any) -> str:
        error, rivals = self._error(forecast), self._rivals
        if error < TOO_GOOD * rivals.solution or self._is_rescaled_copy(forecast):
            raise Wrong("That is too close to the held-out values to be a forecast. Use only `history`.")
        needed = rivals.baseline - self._share * (rivals.baseline - rivals.solution)
        rows = {"yours": error, self._baseline[0]: rivals.baseline, "the worked solution": rivals.solution}
        scores = ", ".join(f"{name} {_rounded(value)}" for name, value in rows.items())
        report = f"{self._metric.__name__.upper()} on the {self.horizon} held-out steps: {scores}."
        if error <= needed:
            return report
        bias = helpers.bias(self._held_out.to_numpy(), self._as_array(forecast))
        report += f" To pass, reach {_rounded(needed)}."
        if abs(bias) >= 5:
            report += f" On the whole yours is {abs(bias):.0f}% too {'high' if bias > 0 else 'low'}."
        raise Wrong(f"{report}\n{self._advice}")

    def _is_rescaled_copy(self, forecast: Any) -> bool:
        pairs = pd.DataFrame({"given": self._as_array(forecast).ravel(), "true": np.ravel(self._held_out)})
        return len(pairs) > 3 and pairs.corr().iat[0, 1] > 1 - 1e-9

    def _error(self, forecast: Any) -> float:
        return self._metric(self._held_out.to_numpy(), self._as_array(forecast))

    def _as_array(self, forecast: Any) -> np.ndarray:
        forecast, wanted = forecast_parts(forecast)["forecast"], self._held_out
        span = f"{len(wanted)} steps from {label(wanted.index[0])} to {label(wanted.index[-1])}"
        if isinstance(forecast, pd.Series | pd.DataFrame):
            forecast = on_timestamps(forecast)
            dates = forecast.index
            if isinstance(dates, pd.DatetimeIndex) and len(dates) and list(dates) != list(wanted.index):
                given = f"{len(dates)} dates from {label(dates[0])} to {label(dates[-1])}"
                raise Wrong(f"Your forecast has {given}. It should cover the {span}.")
            if forecast.ndim == wanted.ndim == 2 and set(forecast.columns) == set(wanted.columns):
                forecast = forecast[wanted.columns]
        if np.shape(forecast) != wanted.shape:
            shapes = f"Your forecast has shape {np.shape(forecast)}, and should have shape {wanted.shape}"
            layout = "one row for each" if wanted.ndim == 2 else "one value for each"
            raise Wrong(f"{shapes}: {layout} of the {span}.")
        values = np.asarray(forecast, dtype=float)
        if not np.isfinite(values).all():
            raise Wrong("Your forecast holds NaN or infinity. Look for gaps in what the model was given.")
        return values


def _rounded(error: float) -> str:
    return f"{error:,.0f}" if error >= 100 else f"{error:.3g}"
