import numpy as np
import pandas as pd
import pytest

from helpers import mae, models
from helpers.backtesting import forecast_parts

t = np.arange(224)
WEEKLY = pd.Series(
    100 + 20 * np.sin(2 * np.pi * t / 7) + np.random.default_rng(0).normal(size=len(t)),
    pd.date_range("2020", periods=len(t)),
)
FAMILIES = [models.seasonal_naive, models.holt_winters, models.arima, models.prophet, models.trees]


@pytest.mark.parametrize("forecaster", FAMILIES)
@pytest.mark.parametrize("scale", [1e-6, 1e9])
def test_each_family_learns_a_week_through_gaps_on_any_scale(forecaster, scale):
    history = scale * WEEKLY[:-14].mask(np.isin(t[:-14], [0, 30, 31]))
    assert mae(WEEKLY[-14:].to_numpy(), forecast_parts(forecaster(history, 14))["forecast"] / scale) < 3


@pytest.mark.parametrize("forecaster", [*FAMILIES, models.median])
def test_a_constant_stays_constant_and_a_short_history_is_refused(forecaster):
    assert np.allclose(forecast_parts(forecaster(0 * WEEKLY + 5, 3))["forecast"], 5)
    with pytest.raises(ValueError, match="too short"):
        forecaster(WEEKLY[:1], 3)


def test_prophet_leaves_the_global_generator_alone():
    before = np.random.get_state()[1].copy()  # noqa: NPY002
    models.prophet(WEEKLY, 5)
    assert (np.random.get_state()[1] == before).all()  # noqa: NPY002


def test_prophet_takes_time_zones_and_continues_by_the_series_step():
    hours = pd.date_range(end="2021-10-30 22:00", periods=200, freq="h", tz="Europe/Paris")
    forecast = models.prophet(pd.Series(np.arange(200.0), hours), 8)["forecast"]  # across a clock change
    assert np.allclose(forecast, np.arange(200, 208), atol=1.5)


def test_baselines_on_a_panel_with_an_empty_month():
    panel = pd.DataFrame({"a": WEEKLY, "b": WEEKLY.mask(t >= 190)})
    assert models.median(panel, 2).tolist() == [[WEEKLY[-28:].median(), WEEKLY.iloc[189]]] * 2


def test_the_yearly_season_is_continued():
    days = np.arange(1200)
    series = pd.Series(50 + 10 * np.cos(2 * np.pi * days / 365.25))
    assert np.allclose(models.with_yearly_season(models.naive)(series[:1100], 100), series[1100:])
    with pytest.raises(ValueError, match="two full cycles, 730"):
        models.with_yearly_season(models.naive)(series[:400], 10)


def test_the_log_scale_refuses_negative_values():
    with pytest.raises(ValueError, match="negative"):
        models.on_log_scale(models.naive)(-WEEKLY, 1)


@pytest.mark.parametrize("forecaster", [*FAMILIES, models.median, models.naive])
@pytest.mark.parametrize("horizon", [0, -3, 2.5])
def test_an_impossible_horizon_is_refused(forecaster, horizon):
    with pytest.raises(ValueError, match="horizon must"):
        forecaster(WEEKLY, horizon)


@pytest.mark.parametrize("forecaster", [models.arima, models.prophet])
def test_a_level_in_percent_is_refused(forecaster):
    with pytest.raises(ValueError, match="0.8 for 80%"):
        forecaster(WEEKLY, 3, level=80)


def test_drift_continues_the_line_across_gaps():
    assert models.drift(pd.Series([np.nan, 2, np.nan, 6, np.nan]), 2).tolist() == [10, 12]


def test_covariates_that_end_too_early_are_named():
    with pytest.raises(ValueError, match="'price' has no value for 2020-08-12.*up to 2020-08-14"):
        models.prophet(WEEKLY, 3, covariates=WEEKLY.to_frame("price"))


def test_covariates_may_be_on_periods_like_the_history():
    months = pd.period_range("2020-01", periods=26, freq="M")
    price = pd.DataFrame({"price": np.arange(26.0) % 5}, months)
    sales = 100 - 10 * price["price"]
    forecast = models.prophet(sales.iloc[:24], 2, covariates=price, yearly_seasonality=False)["forecast"]
    np.testing.assert_allclose(forecast, sales.iloc[24:], rtol=0.02)


def test_prophet_logs_nothing_when_its_second_optimiser_succeeds(monkeypatch, caplog):
    from cmdstanpy import CmdStanModel

    optimize, tried = CmdStanModel.optimize, []

    def fail_at_first(self, **options):
        tried.append(options["algorithm"])
        impossible = {"inits": {"sigma_obs": -1.0}} if len(tried) == 1 else {}
        return optimize(self, **options | impossible)

    monkeypatch.setattr(CmdStanModel, "optimize", fail_at_first)
    models.prophet(WEEKLY + np.random.default_rng(0).normal(size=len(WEEKLY)), 3)
    assert tried == ["LBFGS", "Newton"]
    assert not caplog.text


def test_the_seasonal_median_ignores_one_odd_week_and_bridges_a_gap():
    history = pd.Series(np.tile(np.arange(7.0), 9), pd.date_range("2024-01-01", periods=63))
    history.iloc[-7:] = [100, np.nan, 100, 100, 100, 100, 100]
    assert models.seasonal_median(history, 9).tolist() == [0, 1, 2, 3, 4, 5, 6, 0, 1]
    assert models.seasonal_median(pd.DataFrame({"a": history, "b": 2 * history}), 3)[2].tolist() == [2, 4]


def test_seasonal_growth_continues_steady_growth_exactly():
    values = np.tile([1.0, 3, 2, 5], 5) * 1.1 ** (np.arange(20) // 4)
    series = pd.Series(values, pd.date_range("2020", periods=20, freq="QS"))
    assert np.allclose(models.seasonal_growth(series[:12], 8), values[12:])
    panel = pd.DataFrame({"a": series, "b": 7.0})
    assert np.allclose(models.seasonal_growth(panel[:12], 8), panel[12:])
    with pytest.raises(ValueError, match="above 0"):
        models.seasonal_growth(series - 10, 4)
