import pytest

from pyengine.cli import main
from pyengine.model.catalogue import CATALOGUE
from pyengine.model.downloads import cache_folder

FILE = CATALOGUE["b6c96"].file


def here(capsys):
    assert main(["nets"]) == 0
    rows = capsys.readouterr().out.splitlines()[1 : 1 + len(CATALOGUE)]
    assert [row.split()[0] for row in rows] == list(CATALOGUE)
    return [row.split()[0] for row in rows if " yes " in row]


@pytest.fixture(scope="module")
def small(net_path):
    return net_path("b6c96")


def test_fetch_then_list_and_verify(small, bare_machine, capsys):
    bare_machine[FILE] = small
    assert here(capsys) == []
    assert main(["nets", "fetch", "b6c96"]) == 0
    assert capsys.readouterr().out == f"{cache_folder() / FILE}\n"
    assert here(capsys) == ["b6c96"]
    assert main(["nets", "verify"]) == 0
    assert "intact: SHA-256 matches" in capsys.readouterr().out

    (cache_folder() / FILE).write_bytes(bytes(small.stat().st_size))
    assert main(["nets", "verify"]) == 1
    assert "damaged: its SHA-256" in capsys.readouterr().out


def test_verifying_a_named_network_that_is_missing_fails(bare_machine):
    assert main(["nets", "verify", "b6c96"]) == 1


def test_a_failed_fetch_is_one_line(bare_machine, capsys):
    assert main(["nets", "fetch", "b6c96"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("pyengine nets: b6c96 is not on this machine")


def test_an_unknown_name_is_answered_with_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["nets", "fetch", "b7"])
    assert "b6c96, b10c128" in capsys.readouterr().err
