"""JupyterLab on this machine, in headless Chromium: for the deck tool and the browser test."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Page, sync_playwright

SCREEN = (1280, 720)

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PATIENCE_SECONDS = 180  # a limit for hangs, far above what a busy machine needs
NOTEBOOK = "jupyterapp.shell.currentWidget"


@contextlib.contextmanager
def chromium_page() -> Iterator[Page]:
    """An empty page of a slide's size."""
    if CHROMIUM is None:
        raise RuntimeError("Chromium is not on PATH. Install it, for example with `apt install chromium`.")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        page = browser.new_page(viewport={"width": SCREEN[0], "height": SCREEN[1]})
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        yield page
        browser.close()


@contextlib.contextmanager
def jupyterlab(python: str = sys.executable) -> Iterator[Callable[[Path], str]]:
    """Serve an empty folder. Yields a function that copies a lesson into it and returns its URL."""
    with tempfile.TemporaryDirectory() as scratch:
        home, lessons = Path(scratch), Path(scratch, "lessons")
        lessons.mkdir()
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        environment = os.environ | {name: str(home / name) for name in folders}
        command = [
            python,
            "-m",
            "jupyterlab",
            str(lessons),
            "--no-browser",
            "--allow-root",
            "--expose-app-in-browser",
        ]
        command += [
            "--ip=127.0.0.1",
            "--port=0",
            "--LabApp.extension_manager=readonly",
            "--LabApp.news_url=None",
        ]
        command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        with (home / "log").open("w") as log:
            server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            address = _wait_for_address(server, home)

            def publish(lesson: Path) -> str:
                shutil.copy(lesson, lessons)
                # A workspace of its own, so that the lesson before is not opened again beside it.
                page = f"lab/workspaces/{lesson.name[:2]}/tree/{quote(lesson.name)}"
                return f"{address['url']}{page}?token={address['token']}"

            yield publish
        finally:
            server.terminate()
            server.wait(PATIENCE_SECONDS)


def open_lesson(page: Page, url: str) -> None:
    """Open a notebook, and wait until its kernel answers."""
    page.goto(url)
    page.wait_for_function(
        f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def run_all(page: Page) -> list[str]:
    """Run every cell, and return the errors that they raised."""
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
    cells = page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return [
        f"{output['ename']}: {output['evalue']}" for output in outputs if output["output_type"] == "error"
    ]


def enter_deck(page: Page) -> None:
    """Press the toolbar's deck button."""
    page.locator(".jp-NotebookPanel-toolbar [data-command^='deck:']").click()
    page.locator(".jp-Deck .jp-deck-mod-visible").first.wait_for()


def wait_for_cell(page: Page, position: int) -> None:
    """Wait until a cell is the active one, which in a deck means that its slide is shown."""
    page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex == {position}")
    # JupyterLab draws a long notebook's later cells when it has time, and an undrawn slide would seem to fit.
    page.wait_for_function(f"!{NOTEBOOK}.content.activeCell.isPlaceholder()")


def close_lesson(page: Page) -> None:
    """Leave the deck, which JupyterLab would otherwise remember, and free the kernel's memory."""
    page.evaluate("jupyterapp.commands.execute('deck:stop')")
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")


def _wait_for_address(server: subprocess.Popen[bytes], home: Path) -> dict[str, str]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        for path in home.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json"):
            with contextlib.suppress(json.JSONDecodeError):  # still being written
                return json.loads(path.read_text("utf-8"))
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
