"""Runs in the engine worker of the built site, beside tests/parity/reference.py."""

import asyncio
import gc
import json

import numpy as np
import reference
from pyodide.http import pyfetch

from pyengine.browser.requests import Requests
from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.inference.bridge import BridgeBackend, BridgeOptions
from pyengine.model.reader import read_network


async def call(name, arguments):
    return json.dumps(await globals()[name](*json.loads(arguments)))


async def integer_bits():
    return 8 * np.array([1]).itemsize


async def feature_differences(cases):
    return [reference.feature_differences(case) for case in cases]


async def evaluation_differences(cases, net_url=None, form=None):
    """With the running engine, or with another network and form on the same hardware."""
    if net_url is None:
        return await _compare(cases, _host()._engine)
    network = read_network(await (await pyfetch(net_url)).bytes(), net_url)
    running = _host()._backends[0]
    config = Config({"onnxGraphForm": form, "onnxAutoTune": False})
    backend = BridgeBackend(network, running.host.hardware, config, BridgeOptions(running.info.provider, 1))
    await backend.start()
    async with AsyncEngine(backend) as engine:
        return await _compare(cases, engine)


async def start_afresh(settings):
    """As a new engine with this config would be, without the seconds that starting one takes."""
    host, config = _host(), Config(settings)
    if "_gtp" in vars(host):
        await vars(host).pop("_gtp").close()
    host._engine = AsyncEngine(host._backends[0], config, *host._backends[1:])


async def searches_running():
    await asyncio.sleep(0.1)
    return len(_host()._engine._running)


async def _compare(cases, engine):
    differences = [await reference.evaluation_differences(case, engine) for case in cases]
    return {"provider": engine.info.provider, "form": engine.info.form, "differences": differences}


def _host():
    return next(each for each in gc.get_objects() if type(each) is Requests)
