"""A second process for jobs that may never end. It outlives a job, so it imports its libraries once."""

import contextlib
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

import psutil

Result = TypeVar("Result")


class Worker:
    """Runs one job at a time. After a job that fails or is stopped, the next one gets a new process."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def run(self, job: Callable[[], Result], seconds: float | None = None) -> Result:
        """The job's result, or `TimeoutError` after `seconds`, or `BrokenExecutor` if the process dies."""
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_silence)
            self._process = psutil.Process(self._pool.submit(os.getpid).result())
        try:
            return self._pool.submit(job).result(seconds)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """End the process, and any that it started: a kernel would run on for ever."""
        if self._pool is None:
            return
        family = [self._process]
        with contextlib.suppress(psutil.NoSuchProcess):
            family += self._process.children(recursive=True)
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        self._pool.shutdown()
        self._pool = None


def _silence() -> None:
    """Keep what a kernel writes off the terminal."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(nowhere, stream)
