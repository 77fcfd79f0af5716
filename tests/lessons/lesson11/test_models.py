"""Lesson 11's own functions, on other hierarchies."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.covariance import ledoit_wolf

import helpers
from helpers import data
from tools.lessons import run_cells

SEEDS = st.integers(0, 2**32 - 1)


@pytest.fixture(scope="module")
def lesson():
    return run_cells(11)


def test_other_pages_are_reconciled_one_day_ahead(monkeypatch):
    pages = data.load_web_traffic().drop(columns=["Jesus", "Easter", "Google_Chrome"])
    for module in (data, helpers):
        monkeypatch.setattr(module, "load_web_traffic", pages.copy)
    lesson = run_cells(11, None, HORIZON=1)
    for G in lesson.methods.values():
        forecasts = lesson.reconcile(lesson.test, lesson.S_pages, G)
        assert forecasts.shape == (6, 1 + 5 + 17)
        np.testing.assert_allclose(forecasts[pages.columns].sum(axis=1), forecasts["total"])


@given(seed=SEEDS, parts=st.integers(2, 12), groups=st.integers(0, 4))
def test_mint_repairs_any_forecasts_and_keeps_coherent_ones(lesson, seed, parts, groups):
    rng = np.random.default_rng(seed)
    S = np.vstack([np.ones(parts), rng.integers(0, 2, (groups, parts)), np.eye(parts)])
    G = lesson.mint(S, np.diag(rng.lognormal(0, 2, len(S))))
    repaired = lesson.reconcile(pd.DataFrame(rng.normal(5, 10, (4, len(S)))), S, G).to_numpy()
    assert (repaired >= 0).all()
    np.testing.assert_allclose(repaired, repaired[:, -parts:] @ S.T)
    np.testing.assert_allclose(lesson.reconcile(pd.DataFrame(repaired), S, G), repaired, atol=1e-6)


@given(seed=SEEDS, days=st.integers(3, 200), series=st.integers(2, 30))
def test_shrinkage_is_ledoit_and_wolfs_even_with_fewer_days_than_series(lesson, seed, days, series):
    rng = np.random.default_rng(seed)
    errors = rng.standard_t(3, (days, series)) + rng.normal(size=(days, 1))
    scaled = errors / np.sqrt((errors**2).mean(axis=0))
    shrunk, share = lesson.shrunk_correlation(scaled)
    assert share == pytest.approx(ledoit_wolf(scaled, assume_centered=True)[1])
    assert np.linalg.eigvalsh(shrunk).min() > 0
