"""Loading lesson 12's models, and the lesson without them."""

import importlib.util
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from lesson_runs import skip_without_model
from traitlets.config import Config

from helpers import pretrained
from helpers.pretrained import REQUIRE_VARIABLE, SKIPPED, ModelMissing, load_chronos
from tools.lessons import ROOT, code_cells

MODEL = "amazon/chronos-bolt-tiny"
LOAD = f"from helpers.pretrained import load_chronos\nmodel = load_chronos({MODEL!r})"
needs_extra = pytest.mark.skipif(
    not importlib.util.find_spec("chronos"), reason="needs the extra `pretrained`"
)


@pytest.fixture
def no_extra(monkeypatch):
    for name in ("chronos", "transformers"):
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delenv(REQUIRE_VARIABLE, raising=False)


@pytest.fixture
def shell(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))
    monkeypatch.setattr(pretrained, "get_ipython", lambda: shell)
    return shell


@pytest.mark.usefixtures("no_extra")
def test_a_script_is_told_of_a_missing_extra():
    with pytest.raises(ModelMissing, match="--extra pretrained"):
        load_chronos(MODEL)


@pytest.mark.usefixtures("no_extra", "shell")
def test_a_skip_fails_where_the_model_is_required(monkeypatch):
    monkeypatch.setenv(REQUIRE_VARIABLE, "1")
    with pytest.raises(RuntimeError, match="may not be skipped"):
        load_chronos(MODEL)


@pytest.mark.usefixtures("no_extra")
def test_without_the_model_the_lesson_gives_advice_once_and_raises_nothing(shell, capsys):
    cells = [source for tags, source in code_cells(12) if "setup" not in tags]
    for source in cells:
        shell.run_cell(source).raise_error()
    printed = capsys.readouterr().out
    assert printed.count("--extra pretrained") == 1
    assert printed.count(SKIPPED) == len(cells) - 2  # all but the parameters and the loading


@pytest.mark.usefixtures("no_extra")
@pytest.mark.parametrize("again", [LOAD, "'helpers.setup()'"])
def test_the_remedy_runs_and_ends_the_skipping(shell, monkeypatch, again):
    for source in (LOAD, "answer = 1", "installed = True"):
        shell.run_cell(source)
    assert "answer" not in shell.user_ns
    assert shell.user_ns["installed"]

    monkeypatch.setattr(pretrained, "_load", str)
    for source in (again, "answer = 2"):
        shell.run_cell(source)
    assert shell.user_ns["answer"] == 2


@pytest.mark.parametrize(
    ("name", "kind"), [(MODEL, "ChronosBoltPipeline"), ("amazon/chronos-2", "Chronos2Pipeline")]
)
def test_both_kinds_of_model_load(name, kind):
    assert type(skip_without_model(name)).__name__ == kind


@needs_extra
def test_another_kind_of_model_is_refused(monkeypatch):
    monkeypatch.setattr("chronos.BaseChronosPipeline.from_pretrained", lambda _: SimpleNamespace())
    with pytest.raises(ValueError, match="neither Chronos-2 nor Chronos-Bolt"):
        load_chronos("another model")


@needs_extra
def test_no_network_and_no_cache_is_explained(tmp_path):
    # Hugging Face reads its settings on import, so this needs a process of its own.
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), REQUIRE_VARIABLE: ""}
    run = subprocess.run(
        [sys.executable, "-c", LOAD], cwd=ROOT, env=os.environ | offline, capture_output=True, text=True
    )
    assert f"ModelMissing: {MODEL!r} is not on this computer" in run.stderr
