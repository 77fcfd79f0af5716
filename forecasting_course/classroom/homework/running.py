"""Run a notebook's code in a new kernel and an empty folder, and bring back its forecasts as plain data."""

import contextlib
import json
import os
import queue
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import monotonic
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

SPARE_SECONDS = 60  # for the kernel to start, and for the cells outside the tasks
COLLECTING = f"__import__('importlib').import_module('{__package__}.collecting')"
Reply = dict[str, Any]


class Stopped(Exception):
    """The notebook gave no forecasts. The message says why."""


def run(
    cells: dict[int, str], names: list[str], dates: list[str], seconds: int
) -> tuple[dict[str, Any], dict[int, Reply]]:
    """What the kernel gave for each of `names` at the end, and its reply to each cell that failed."""
    limit = SPARE_SECONDS + len(names) * seconds
    deadline = monotonic() + limit

    def execute(code: str, place: str, allowed: float) -> Reply:
        request, interrupt_at = client.execute(code, stop_on_error=False), monotonic() + allowed
        late: Reply = {}
        while manager.is_alive():
            if monotonic() > deadline:
                raise Stopped(f"It did not finish in {limit} seconds, and was stopped {place}.")
            if monotonic() > interrupt_at and not late:
                late = {"status": "error", "ename": "KeyboardInterrupt"}
                manager.interrupt_kernel()
            with contextlib.suppress(queue.Empty):
                reply = client.get_shell_msg(timeout=0.1)
                if any(part["source"] == "ask_exit" for part in reply["content"].get("payload", [])):
                    break  # exit() ends the kernel a moment after its reply
                if reply["parent_header"].get("msg_id") == request:
                    return late or reply["content"]
        raise Stopped(f"Its kernel died {place}.")

    with _kernel() as (manager, client, scratch):
        execute(COLLECTING, "before the first cell", limit)  # start-up is not the first cell's time
        replies = {number: execute(code, f"in cell {number}", seconds) for number, code in cells.items()}
        path = scratch / "forecasts.json"
        last = execute(f"{COLLECTING}.write_forecasts{names, dates, str(path)}", "at the end", limit)
        try:
            found = dict(json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise Stopped(f"Its forecasts could not be read: {last.get('evalue', error)}") from error
    return found, {number: reply for number, reply in replies.items() if reply["status"] != "ok"}


@contextlib.contextmanager
def _kernel() -> Iterator[tuple[KernelManager, Any, Path]]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        (scratch / "work").mkdir()
        # The shell's folders would show where the key is, and IPython's history has others' code.
        environment = {name: value for name, value in os.environ.items() if name not in ("PWD", "OLDPWD")}
        environment |= {"IPYTHONDIR": folder, "TMPDIR": folder, "MPLBACKEND": "agg"}
        manager = KernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),  # this Python, whatever else is installed
            connection_file=str(scratch / "kernel.json"),
        )
        with contextlib.ExitStack() as stack:
            stack.callback(_end, manager)
            quiet = subprocess.DEVNULL
            manager.start_kernel(cwd=scratch / "work", env=environment, stdout=quiet, stderr=quiet)
            client = manager.client()
            stack.callback(client.stop_channels)
            client.start_channels(iopub=False, stdin=False, hb=False, control=False)  # outputs are dropped
            yield manager, client, scratch


def _end(manager: Any) -> None:
    """Kill the kernel and whatever it started, which would take the next student's time."""
    if manager.is_alive():
        with contextlib.suppress(psutil.NoSuchProcess):
            for child in psutil.Process(manager.provisioner.pid).children(recursive=True):
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()
    if manager.has_kernel:
        manager.shutdown_kernel(now=True)
