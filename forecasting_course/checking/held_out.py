"""What all scored labs share: data whose end is held out, and a worked solution that has not seen it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from forecasting_course.checking.exercise import Exercise, Wrong

TOO_GOOD = 0.25  # of the worked solution's error: no method gets there without the held-out values


class HeldOutLab(Exercise):
    """`load` gives a series, a panel, or a table with a `target` and other columns known in advance.

    The last `steps` rows are held out.
    """

    def __init__(
        self,
        verify: Callable[[Any], str],
        load: Callable[[], Any],
        steps: int,
        target: str | None = None,
        **wording: Any,
    ) -> None:
        super().__init__(verify, **wording)
        self._load, self._steps, self._target = load, steps, target

    def history(self) -> Any:
        """The data that you may learn from."""
        return self._data.iloc[: -self._steps].copy()

    def future(self) -> pd.DataFrame:
        """A table on the dates to forecast, with whatever is known about them in advance."""
        rows = self._data.iloc[-self._steps :]
        return rows.drop(columns=self._target) if self._target else pd.DataFrame(index=rows.index)

    @cached_property
    def _data(self) -> Any:
        return self._load()

    @cached_property
    def _values(self) -> Any:
        return self._data[self._target] if self._target else self._data

    @cached_property
    def _held_out(self) -> Any:
        return self._values.iloc[-self._steps :]

    def _refuse_a_copy(self, error: float, worked_error: float, *answers: np.ndarray) -> None:
        """Raise `Wrong` if the error is too good to be true, or an answer is the truth, rescaled."""
        truth = pd.Series(np.ravel(self._held_out))
        with np.errstate(invalid="ignore", divide="ignore"):  # a flat answer has no correlation
            rescaled = any(truth.corr(pd.Series(answer.ravel())) > 1 - 1e-9 for answer in answers)
        if error < TOO_GOOD * worked_error or (rescaled and len(truth) > 3):
            raise Wrong("That is too close to the held-out values to be a forecast. Use only `history`.")
