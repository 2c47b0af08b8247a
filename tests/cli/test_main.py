import os
import subprocess
import sys

import pytest

from buildtools.processes import ROOT
from pyengine import __version__
from pyengine.cli import main


@pytest.mark.parametrize("spelling", ["version", "--version"])
def test_version_names_the_package_and_its_runtime(spelling, capsys):
    assert main([spelling]) == 0
    first, *others = capsys.readouterr().out.splitlines()
    assert first == f"pyengine {__version__}"
    assert any(line.startswith("onnxruntime") for line in others)


@pytest.mark.parametrize(
    "command", [[], ["serve"], ["site"], ["npm"], ["analysis"], ["convert"], ["nets"], ["version"]]
)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    assert capsys.readouterr().out.startswith(" ".join(["usage: pyengine", *command]))


def test_a_command_loads_only_what_it_needs():
    script = "import sys, pyengine.cli; pyengine.cli.main(['version']); sys.exit('onnxruntime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.parametrize("raising", ["KeyboardInterrupt", "ImportError from KeyboardInterrupt()"])
def test_ctrl_c_while_a_command_loads_prints_nothing(raising, tmp_path):
    (tmp_path / "numpy.py").write_text(f"raise {raising}")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    result = subprocess.run([sys.executable, "-m", "pyengine", "gtp"], env=environment, capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


def test_a_name_that_the_outputs_code_page_lacks_is_printed_all_the_same(built_site, bare_machine, tmp_path):
    command = [sys.executable, "-m", "pyengine", "site", tmp_path / "囲碁"]
    result = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert result.returncode == 0
    assert rb"\u56f2\u7881" in result.stdout
