"""The format versions and layers that no recorded answer covers, against a real `katago`."""

import asyncio
import subprocess

import pytest

from pyengine import open_engine
from tests.parity import reference
from tests.random_network import RandomNetwork

CASE = {
    "boardXSize": 9,
    "boardYSize": 7,
    "rules": "japanese",
    "komi": 6.5,
    "initialStones": [],
    "moves": [["B", "C3"], ["W", "G5"], ["B", "G4"]],
    "symmetry": 0,
    "policyOptimism": 0.5,
}
CONFIG = """
rules = japanese
rootPolicyOptimism = 0.5
numSearchThreads = 1
nnCacheSizePowerOfTwo = 4
nnMutexPoolSizePowerOfTwo = 2
logAllGTPCommunication = false
logSearchInfo = false
logToStderr = false
"""


def ask_katago(katago, model):
    model.with_name("gtp.cfg").write_text(CONFIG)
    commands = ["rectangular_boardsize 9 7", "komi 6.5", *(f"play {color} {vertex}" for color, vertex in CASE["moves"])]
    command = [katago, "gtp", "-model", model.name, "-config", "gtp.cfg"]
    script = "\n".join([*commands, "kata-raw-nn 0", "quit", ""])
    output = subprocess.check_output(command, input=script, cwd=model.parent, text=True, timeout=120)
    fields = {}
    for word in output[output.index("symmetry") :].replace("=", "").split():
        if word[0].islower():
            numbers = fields[word] = []
        else:
            numbers.append(None if word == "NAN" else float(word))
    return {name: numbers if len(numbers) > 1 else numbers[0] for name, numbers in fields.items()}


@pytest.mark.parametrize("version", range(8, 17))
def test_random_network_answers_as_in_katago(katago, version, tmp_path):
    activation = ["RELU", "MISH", "IDENTITY"][version % 3] if version >= 11 else "RELU"
    net = RandomNetwork(version, ["ordinary", ["gpool", ["ordinary"]], "gpool"], activation=activation)
    model = tmp_path / ("net.txt" if version % 2 else "net.bin")
    model.write_bytes(net.text() if version % 2 else net.binary())
    case = CASE | {"expected": ask_katago(katago, model)}

    async def compare():
        async with open_engine(model, {}) as engine:
            return await reference.evaluation_differences(case, engine)

    assert asyncio.run(compare()) == []
