"""A back end with no network, for what does not depend on good moves."""

import asyncio

import numpy as np

from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.inference.backend import DeviceInfo, InferenceError
from pyengine.model.header import NetHeader
from pyengine.model.tensors import Outputs


class StandIn:
    """Sees every game as even, and likes points the more the nearer they are to the top left."""

    info = DeviceInfo("stand-in", "none", "fp32", 1, "plain")
    header = NetHeader("stand-in", 8)
    lanes = 1
    batch_size = 4
    max_batch_size = None

    def __init__(self, delay=0.0):
        self.devices = [self]
        self.delay = delay
        self.batch_sizes = []
        self.in_flight = self.most_in_flight = 0
        self.is_broken = False
        self.value = 0.0

    def submit(self, batch):
        self.batch_sizes.append(len(batch.spatial))
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        return asyncio.ensure_future(self._run(batch))

    def close(self):
        self.is_broken = True

    async def _run(self, batch):
        await asyncio.sleep(self.delay)
        self.in_flight -= 1
        if self.is_broken:
            raise InferenceError("The stand-in broke")
        rows, _, height, width = batch.spatial.shape
        policy = np.tile(-0.5 * np.arange(height * width + 1, dtype=np.float32), (rows, 1, 1))
        value = np.tile(np.float32([self.value, 0, -10]), (rows, 1))
        return Outputs(policy, value, np.zeros((rows, 4), np.float32), np.zeros((rows, height * width), np.float32))


def stand_in_engine(backend=None, **settings):
    return AsyncEngine(backend or StandIn(), Config({"nnRandomize": False, "wideRootNoise": 0} | settings))
