"""The seam between the engine and whatever runs the network."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pyengine.model.header import NetHeader
from pyengine.model.tensors import Inputs, Outputs


class InferenceError(RuntimeError):
    """The device could not evaluate a batch."""


def require_finite(outputs: Outputs) -> Outputs:
    """Raise `InferenceError` if any output is infinite or not a number.

    The evaluator checks every batch. A back end does so too only while it has something else to try.
    """
    if not all(np.isfinite(head).all() for head in (outputs.policy, outputs.value, outputs.score, outputs.ownership)):
        raise InferenceError("The network gave a number that is not finite: its file is corrupt or the device faulty")
    return outputs


@dataclass(frozen=True, slots=True)
class DeviceInfo:
    """What is really in use, which is not always what was asked for."""

    provider: str
    device: str
    precision: str
    threads: int
    form: str


class Device(Protocol):
    """Something that runs batches of one network."""

    @property
    def info(self) -> DeviceInfo: ...

    @property
    def batch_size(self) -> int:
        """The number of rows past which a batch gets no faster per row. Larger batches still work."""

    @property
    def max_batch_size(self) -> int | None:
        """A limit of this device's own, which wins over nnMaxBatchSize."""

    @property
    def lanes(self) -> int:
        """How many batches run at the same time. The caller keeps two in flight for each lane."""

    def submit(self, batch: Inputs) -> asyncio.Future[Outputs]:
        """Start the batch before returning, so the device works while the caller gathers the next.

        The board's size is the batch's; the first batch of a size waits for its graph to be built. The future
        always settles, with `InferenceError` if the device fails or is closed.
        """


class Backend(Protocol):
    """One network, on one device or several."""

    @property
    def header(self) -> NetHeader: ...

    @property
    def info(self) -> DeviceInfo: ...

    @property
    def devices(self) -> Sequence[Device]: ...

    def close(self) -> None: ...
