import re

import matplotlib
import pytest
from hypothesis import settings
from lesson_runs import run

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def lesson(request, records):
    """In tests/prose/test_lessonNN_prose.py, lesson NN after one run."""
    return run(int(re.search(r"\d\d", request.path.parent.name)[0]), records)
