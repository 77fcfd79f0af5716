"""Keep the scoreboard rows and the variables of the lessons that nbval runs, and hold them offline."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest

from helpers.scoreboard import RECORD_VARIABLE

# `helpers.setup` sets this too late for tests that import scikit-learn first; its threads would spin.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

RECORDS = Path(tempfile.mkdtemp(prefix="course-records-"))
ROOT = Path(__file__).parent
KEEP_VARIABLES = """
__import__("sys").path.append({tests!r})
__import__("lesson_variables").keep(globals(), __import__("pathlib").Path({folder!r}))
"""
REFUSE_NETWORK = """
def _refuse_network(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("The lesson used the network, and must run offline.")

__import__("sys").addaudithook(_refuse_network)
"""
DOWNLOADS_A_MODEL = 12


def run_in_kernel(item, code):
    kernel = item.parent.kernel
    kernel.await_reply(kernel.execute_cell_input(code), timeout=300)


def lesson_run_by(item):
    """The number of the lesson whose one run this test makes or reads, or None."""
    if item.path.suffix == ".ipynb" or item.path.name == "test_prose.py":
        return int(re.search(r"\d\d", item.path.parent.name + item.path.name)[0])
    if "records" in getattr(item, "fixturenames", ()) and hasattr(item, "callspec"):
        return item.callspec.params.get("number")
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under `-n`, one worker takes all the tests of a lesson, or of a file, so that nothing runs twice."""
    for item in items:
        number = lesson_run_by(item)
        if number is not None:
            item.add_marker(pytest.mark.lessons)
        item.add_marker(pytest.mark.xdist_group(item.path.stem if number is None else f"lesson{number}"))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    # nbval starts its kernels with this process's environment.
    if item.path.suffix == ".ipynb":
        os.environ[RECORD_VARIABLE] = str(RECORDS)
    else:
        os.environ.pop(RECORD_VARIABLE, None)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    if item.path.suffix == ".ipynb" and item.cell_num == 0 and lesson_run_by(item) != DOWNLOADS_A_MODEL:
        run_in_kernel(item, REFUSE_NETWORK)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item, nextitem):
    if item.path.suffix == ".ipynb" and (nextitem is None or nextitem.path != item.path):
        code = KEEP_VARIABLES.format(tests=str(ROOT / "tests"), folder=str(RECORDS / item.path.name[:2]))
        run_in_kernel(item, code)


def pytest_unconfigure():
    shutil.rmtree(RECORDS)


@pytest.fixture(scope="session")
def records():
    """The folder of scoreboard rows and variables from the lessons that have run so far."""
    return RECORDS
