"""Workers, each an `Executor` of its own, so that a game stays with its trees and a death touches one game."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from pyengine.system.machine import allowed_cores


@dataclass(frozen=True, slots=True)
class Worker:
    """A process that reviews one game at a time."""

    name: str
    executor: Executor
    threads: int


class Crew(Protocol):
    """The workers that a run may use."""

    def workers(self) -> list[Worker]:
        """The workers that are there now. A call to one that has gone may never end."""

    def dismiss(self, worker: Worker, *, is_unfit: bool) -> None:
        """Stop using a worker that has died or, if it is unfit, could not start the engine."""

    def close(self) -> None: ...


class Processes:
    """A `Crew` of processes on this machine. One that is dismissed is replaced."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: list[Worker] = []
        self._numbers = count(1)

    def workers(self) -> list[Worker]:
        while len(self._workers) < self._size:
            threads = max(allowed_cores() // self._size, 1)
            self._workers.append(Worker(f"process {next(self._numbers)}", _start_process(), threads))
        return list(self._workers)

    def dismiss(self, worker: Worker, *, is_unfit: bool) -> None:
        self._workers.remove(worker)
        worker.executor.shutdown(wait=False, cancel_futures=True)

    def close(self) -> None:
        for worker in self._workers:
            worker.executor.shutdown(cancel_futures=True)


def _start_process() -> Executor:
    # A fork would copy the locks of threads that it does not copy.
    executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)
    if sys.platform != "win32":  # the process inherits the mask, and so prints no traceback for a Ctrl+C as it starts
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            executor.submit(os.getpid)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return executor


def _follow_parent() -> None:
    """Leave Ctrl+C to the command, and end with it even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
