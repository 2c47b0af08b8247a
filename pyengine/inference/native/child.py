"""A session in a process of its own, for trying things out and for compiling.

onnxruntime holds the GIL while it opens a session, which can take minutes, and a driver may crash. Here neither stops
the engine, and the driver's log can be read.
"""

import atexit
import os
import pickle
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

import numpy as np

from pyengine.graph import BATCH, OUTPUT, Graph
from pyengine.inference.backend import InferenceError
from pyengine.inference.native.providers import NativeSetup, Target
from pyengine.inference.native.runtime import Runner, SessionSpec
from pyengine.model.tensors import Floats, Inputs
from pyengine.onnx_format.writer import ModelWriter

T = TypeVar("T")

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_NICENESS = 10
_PROBE_SECONDS = 120
_LOGGED_FAULT = re.compile(r"\[[EW]:onnxruntime:[^\]]*\] (.*)")
_SOURCE_LOCATION = re.compile(
    r"\S+\.(?:cc|cpp|h):\d+ .*?\((?:[^()]|\([^()]*\))*\)(?: const)? |\x1b\[[\d;]*m|\[ERROR\] "
)
_answers: dict[str, str | None] = {}


class Child:
    """A `Session` in a process of low priority. Every call blocks until it answers, or until `kill`."""

    def __init__(self) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
            | getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._input, self._output = cast(BinaryIO, self._process.stdin), cast(BinaryIO, self._process.stdout)
        atexit.register(self.kill)

    def load(self, setup: NativeSetup, graph: Graph, cache: Path | None) -> Iterator[None]:
        """Open a session as this is iterated, with a step for each array of the weights."""
        self._graph = graph
        self._send((SessionSpec(setup, graph.model, graph.inputs, cache), graph.weights.size))
        for piece in graph.weights:
            self._send(piece)
            yield
        self._ask(None)

    async def run(self, batch: Inputs) -> Floats:
        return self.run_now(batch)

    def run_now(self, batch: Inputs) -> Floats:
        return cast(Floats, self._ask(self._graph.feeds(batch)))

    def try_out(self, job: SessionSpec) -> None:
        """Open a graph that has no weights, and run it once."""
        self._send((job, 0))
        self._ask(None)
        self._ask({name: np.ones((1, *shape), np.float32) for name, shape in job.inputs.items()})

    def kill(self) -> None:
        """From any thread."""
        self._process.kill()

    def close(self) -> None:
        atexit.unregister(self.kill)
        self.kill()
        self._process.wait()
        for file in (self._input, self._output, self._log):
            with suppress(OSError):
                file.close()

    def _send(self, message: object) -> None:
        with suppress(OSError):  # it has died, which the next answer shows
            _write(self._input, message)

    def _ask(self, message: object) -> object:
        self._send(message)
        try:
            answer = pickle.load(self._output)
        except (EOFError, pickle.UnpicklingError):
            answer = f"the process that tried it died with status {self._process.wait()}"
        if isinstance(answer, str):
            self._log.seek(0)
            logged = _LOGGED_FAULT.search(self._log.read().decode(errors="replace"))
            is_vague = "fell back" in answer or "died" in answer
            raise InferenceError(_SOURCE_LOCATION.sub("", logged[1] if logged and is_vague else answer).strip(". \r\n"))
        return answer


def run_once(setup: NativeSetup, graph: Graph, cache: Path, batch: Inputs) -> None:
    """Compile a graph into a folder. Some providers do so only when they first run."""
    with closing(Child()) as child:
        list(child.load(setup, graph, cache))
        child.run_now(batch)


def in_daemon(work: Callable[[], T]) -> Future[T]:
    """Unlike an executor's thread, this one does not keep the process from exiting while it waits for a child."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    outcome.set_running_or_notify_cancel()
    threading.Thread(target=run, name="pyengine-waiting", daemon=True).start()
    return outcome


def probe(target: Target) -> str | None:
    """Why the device cannot run even the smallest graph, or None if it can."""
    if repr(target) not in _answers:
        model = ModelWriter()
        model.output(OUTPUT, model.node("Relu", model.input("Input", (BATCH, 4))), (BATCH, 4))
        setup = NativeSetup.on(target, precision="fp16" if target.prefers_fp16 else "fp32", pads=True)
        _answers[repr(target)] = _fault_of(SessionSpec(setup, model.encode("probe"), {"Input": (4,)}))
    return _answers[repr(target)]


def _fault_of(job: SessionSpec) -> str | None:
    with closing(Child()) as child:
        watchdog = threading.Timer(_PROBE_SECONDS, child.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            child.try_out(job)
        except InferenceError as error:
            return str(error)
        finally:
            watchdog.cancel()
    return None


def serve() -> None:
    """The child's side. It answers a failure with its text."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    requests, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # some drivers print
    try:
        job, size = pickle.load(requests)
        weights = np.zeros(size, np.uint8)
        while piece := pickle.load(requests):
            offset, data = piece
            weights[offset : offset + len(data)] = data
        runner = Runner(job, weights, logs=True)
        _write(answers, None)
        while True:
            _write(answers, runner.run(pickle.load(requests)))
    except Exception as error:
        _write(answers, str(error) or type(error).__name__)


def _write(pipe: BinaryIO, message: Any) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()
