import numpy as np
import pandas as pd
from recipes import run_recipe

import helpers


def test_the_recipe_survives_a_gap_and_adds_up(tmp_path):
    helpers.load_web_traffic().drop(pd.Timestamp("2024-11-01")).to_csv(tmp_path / "gap.csv")
    names = run_recipe(11, tmp_path / "gap.csv")
    future = names["future"]
    assert list(future.index) == list(pd.date_range("2024-11-09", periods=28))
    np.testing.assert_allclose(future[names["parts"]].sum(axis=1), future["total"])
    np.testing.assert_allclose(future, names["separate"], rtol=0.2)
