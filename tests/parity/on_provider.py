"""Runs in an environment with another onnxruntime: `python -m tests.parity.on_provider NAME FILE CONFIG [MOST]`.

Prints, as JSON, how the reference evaluations of that network came out, and what they ran on.
"""

import asyncio
import json
import logging
import sys

from pyengine import open_engine
from tests.parity import reference


async def compare(name, path, config, most=None):
    cases = [case for case in reference.load("evaluations") if case["net"] == name]
    cases = sorted(cases, key=lambda case: (case["boardXSize"], case["boardYSize"]))[: most and int(most)]
    async with open_engine(path, json.loads(config)) as engine:
        devices = engine.evaluator.backend.devices
        batches = [record_batches(device) for device in devices]
        differences = await asyncio.gather(*(reference.evaluation_differences(case, engine) for case in cases))
        graph = devices[0].setup.graph
        return {
            "differences": differences,
            "warnings": engine.warnings(),
            "providers": [device.info.provider for device in devices],
            "batches": batches,
            "graph": {"masked": graph.masked, "scale8": graph.scale8, "nhwc": graph.transformer_nhwc},
        }


def record_batches(device):
    sizes, submit = [], device.submit

    def recording(batch):
        sizes.append(len(batch.spatial))
        return submit(batch)

    device.submit = recording
    return sizes


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO)
    print(json.dumps(asyncio.run(compare(*sys.argv[1:]))))
