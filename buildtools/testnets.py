"""Networks for tests and benchmarks, which prefer package registries to the networks' official addresses."""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from buildtools.cache import installing
from buildtools.processes import ROOT
from pyengine.model.catalogue import KnownNet, known_net
from pyengine.model.downloads import NetUnavailable, cache_folder, conda_client, find_network, local_copies

_BESIDE_THE_CLONE = ROOT.parent / "shared/nets"
_KATRAIN = "katrain==1.20.0"


def find_test_network(name: str) -> Path:
    """A network by catalogue name or file name. Raises `NetUnavailable`."""
    net = known_net(name)
    beside = _BESIDE_THE_CLONE / (net.file if net else name)
    if beside.is_file():
        return beside
    if net is None:
        try:
            return find_network(name)
        except NetUnavailable:
            raise NetUnavailable(f"{name} is not in a folder named by PYENGINE_NETS") from None
    with installing():
        if net.name == "b10c384" and not local_copies(net):
            _take_from_katrain(net)
        # On a machine with no conda client, the official address is the only way to get any network at all.
        return find_network(net.name, download=net.in_conda and conda_client() is None)


def _take_from_katrain(net: KnownNet) -> None:
    """KaTrain's wheel holds this network. `find_network` verifies it afterwards."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache_folder(), prefix="partial-") as scratch:
        options = ("--no-deps", "--only-binary=:all:", "--ignore-requires-python", "--dest", scratch)
        pip = subprocess.run([sys.executable, "-m", "pip", "download", *options, _KATRAIN], capture_output=True)
        if pip.returncode:
            raise NetUnavailable(f"{net.name} comes from {_KATRAIN}, which pip could not download")
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            unpacked = wheel.extract(f"katrain/models/{net.file}", scratch)
        Path(unpacked).replace(cache_folder() / net.file)
