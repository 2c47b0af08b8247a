import subprocess
import sys

import pytest

from pyengine import __version__
from pyengine.cli import main


def test_version_names_the_package_and_its_runtime(capsys):
    assert main(["version"]) == 0
    first, *others = capsys.readouterr().out.splitlines()
    assert first == f"pyengine {__version__}"
    assert any(line.startswith("onnxruntime") for line in others)


@pytest.mark.parametrize("command", [[], ["serve"], ["site"], ["analysis"], ["convert"], ["nets"], ["version"]])
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    assert capsys.readouterr().out.startswith(" ".join(["usage: pyengine", *command]))


def test_a_command_loads_only_what_it_needs():
    script = "import sys, pyengine.cli; pyengine.cli.main(['version']); sys.exit('onnxruntime' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
