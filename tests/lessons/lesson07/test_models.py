import numpy as np

import helpers
from tools.lessons import run_cells


def test_the_one_step_recipe_has_58_inputs_and_one_step():
    inputs = run_cells(7).one_step_inputs(helpers.load_bikes())
    assert inputs.shape[1:] == (1, 58)
    assert np.isfinite(inputs).all()
