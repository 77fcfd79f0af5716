"""Exercises of lesson 17."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

import helpers
from forecasting_course.checking import Exercise, Lab, expect
from forecasting_course.lessons.lesson17 import solutions


def _absent_rows(daily_mean: Callable[[pd.Series, str, str], Any]) -> None:
    for days, units in [([2, 5, 9], [2, 1, 3]), ([3, 4, 8], [4, 4, 1])]:
        sold = pd.Series(units, pd.to_datetime([f"2024-03-{day:02d}" for day in days]))
        mistakes = {
            "That is the mean of the days with a sale. The other days sold 0.": sold.mean(),
            "Count the empty days before the first sale and after the last too.": (
                sold.asfreq("D", fill_value=0).mean()
            ),
        }
        given = {"sold": sold, "first": "2024-03-01", "last": "2024-03-10"}
        expect(daily_mean(sold.copy(), "2024-03-01", "2024-03-10"), sold.sum() / 10, mistakes, given=given)


absent_rows = Exercise(
    _absent_rows,
    clue="How many days are there from `first` to `last`, and how many rows has `sold`?",
    worked=solutions.absent_rows,
    why="A till writes no row for what it did not sell. Without those zeros, a slow mover looks fast.",
)


def _how_many_cakes(cakes: Any) -> None:
    mistakes = {
        "That is the median, which is right only if both mistakes cost the same.": 8,
        "The 6th cake sells on 7 days of 9. Does that repay its cost?": 6,
        "That is the right quantile, but cakes are whole. Does the 6th repay its cost?": 5.6,
        "That is the 80% quantile. Which is dearer here, a lost sale or a wasted cake?": 11,
    }
    expect(cakes, 5, mistakes, reveal=False)


how_many_cakes = Exercise(
    _how_many_cakes,
    clue="A cake must sell on more than 16 days in 20 to pay. On how many of the 9 days does the 6th sell?",
    worked=solutions.how_many_cakes,
    why="Here q = 0.2. The 5th cake sells on 8 days of 9, which pays, and the 6th on only 7, which does not.",
)


def made_up_shop(products: int = 20, days: int = 420, seed: int = 0) -> pd.DataFrame:
    """Daily `units` of fast and slow products, with a `promo` flag. Sundays sell nothing."""
    rng = np.random.default_rng(seed)
    dates = pd.date_range("2023-01-02", periods=days)
    week = np.array([0.8, 0.8, 0.9, 1.0, 1.3, 1.6, 0.0])[dates.day_of_week]
    tables = []
    for number, level in enumerate(np.geomspace(0.1, 60, products)):
        promo = np.repeat(rng.random(days) < 0.15, 4)[:days]
        mean = level * week * np.where(promo, rng.uniform(1.8, 2.6), 1)
        units = rng.poisson(mean * rng.gamma(25, 1 / 25, days))
        columns = {"date": dates, "sku": f"P{number:02d}", "units": units, "promo": promo.astype(int)}
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables).sort_values(["date", "sku"], ignore_index=True)


class _ShopLab(Lab):
    """The learner gets long tables, indexed by date, and gives one forecast for each row of `future`."""

    def history(self) -> pd.DataFrame:
        shop = made_up_shop().set_index("date")
        return shop[shop.index < self._held_out.index[0]]

    def future(self) -> pd.DataFrame:
        return made_up_shop().set_index("date").loc[self._held_out.index[0] :, ["sku", "promo"]]

    def _worked_answer(self) -> Any:
        return self.worked(self.history(), self.future())

    def _forecast_of(self, forecast: Any) -> np.ndarray:
        if np.shape(forecast) == (self._held_out.size,):
            forecast = np.reshape(np.asarray(forecast), self._held_out.shape)
        return super()._forecast_of(forecast)


lab = _ShopLab(
    lambda: made_up_shop().pivot(index="date", columns="sku", values="units"),
    horizon=28,
    metric=helpers.rmse,
    clue="Give each row its product's mean as `level`. Learn `units / level` from the weekday and `promo`.",
    worked=solutions.lab,
    why="Divided by their levels, all the products teach one model what a Saturday and a promotion do.",
    advice="Use `promo` and the weekday, multiply by the level again, and keep the row order of `future`.",
)
