import asyncio

import pytest

from pyengine import open_engine
from tests.parity import reference

CASES = reference.load("evaluations")
NETS = [
    pytest.param(net, marks=[pytest.mark.slow] if "b28c512" in net else [])
    for net in sorted({case["net"] for case in CASES})
]


@pytest.mark.parametrize("form", ["plain", "tuned"])
@pytest.mark.parametrize("net", NETS)
def test_evaluations_are_katagos(net_path, net, form):
    async def compare():
        async with open_engine(net_path(net), {"onnxGraphForm": form}) as engine:
            cases = sorted((case for case in CASES if case["net"] == net), key=lambda case: case["boardXSize"])
            differences = [await reference.evaluation_differences(case, engine) for case in cases]
            assert engine.info.form == form
            return differences

    differences = asyncio.run(compare())
    assert differences
    assert not any(differences), differences
