import asyncio
import gzip
import hashlib
import re

import onnx
import pytest

from pyengine import Engine, Game, InferenceError, open_engine
from pyengine.cli import main
from pyengine.records import load_records
from tests.parity import reference
from tests.random_network import RandomNetwork

CASES = reference.load("evaluations")
CONVNET = "g170-b6c96-s175395328-d26788732.bin.gz"
HUMAN_STYLE = "b7c96-random-metadata.bin.gz"
TRANSFORMER = "b7c96h6kv3qk32v16tflrs-fson-bnh.bin.gz"
BIG = "kata1-b28c512nbt-s8209287936-d4596492266.bin.gz"


@pytest.fixture
def dump(tmp_path, net_path):
    def dumped(net, *flags, name="net.onnx", command="dumponnx"):
        assert main([command, "-model", str(net_path(net)), "-out", str(tmp_path / name), *flags]) == 0
        return tmp_path / name

    return dumped


def metadata(path):
    return {entry.key.removeprefix("katago."): entry.value for entry in onnx.load(path).metadata_props}


def differences(path, cases):
    async def compare():
        async with open_engine(path) as engine:
            return [each for case in cases for each in await reference.evaluation_differences(case, engine)]

    assert cases
    return asyncio.run(compare())


def cases_of(net, fits=lambda width, height: max(width, height) <= 19):
    return [case for case in CASES if case["net"] == net and fits(case["boardXSize"], case["boardYSize"])]


@pytest.mark.parametrize(
    ("net", "flags", "stated"),
    [
        (CONVNET, [], {"build.scale8Applied": "true", "postProcess.outputScaleMultiplier": "8"}),
        (CONVNET, ["-skip-scale8"], {"build.scale8Applied": "false", "postProcess.outputScaleMultiplier": "1"}),
        (TRANSFORMER, [], {"build.transformerNHWC": "true", "build.scale8Applied": "false"}),
        (TRANSFORMER, ["-transformer-nhwc", "false"], {"build.transformerNHWC": "false"}),
        (HUMAN_STYLE, [], {"metaEncoderVersion": "1"}),
        pytest.param(BIG, [], {"build.scale8Applied": "true"}, marks=pytest.mark.slow),
    ],
)
def test_dumps_reproduce_the_reference(dump, net_path, net, flags, stated):
    path = dump(net, *flags)
    onnx.checker.check_model(path, full_check=True)
    source = hashlib.sha256(net_path(net).read_bytes()).hexdigest()
    assert metadata(path).items() >= (stated | {"build.nnXLen": "19", "info.sourceSha256": source}).items()
    assert not differences(path, cases_of(net))


def test_exact_and_packed_by_the_other_name(dump):
    path = dump(CONVNET, "-x", "9", "-nn-y-len", "9", "-require-exact-nnlen", name="a.onnx.gz", command="exportonnx")
    onnx.checker.check_model(gzip.decompress(path.read_bytes()))
    assert not differences(path, cases_of(CONVNET, lambda *size: size == (9, 9)))
    with Engine(path) as engine:
        with pytest.raises(InferenceError, match=r"^a.onnx.gz was built for exactly 9x9, and cannot evaluate 7x7"):
            engine.analyze(Game(7), visits=2)
        assert engine.analyze(Game(9), visits=2).visits == 2


def test_a_failed_dump_loses_nothing(tmp_path, capsys):
    net, out = tmp_path / "net.bin", tmp_path / "net.onnx"
    net.write_bytes(RandomNetwork().binary())
    assert main(["dumponnx", "-model", str(net), "-out", str(out)]) == 0
    (tmp_path / "other.bin.gz").write_bytes(gzip.compress(net.read_bytes()))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    refusals = {
        "is named like a network": (net, tmp_path / "other.bin.gz"),
        "is the network itself": (net, net),
        "it is an ONNX model": (out, net),
        "No such file or directory: .*nowhere": (net, tmp_path / "nowhere" / "net.onnx"),
    }
    for message, (model, target) in refusals.items():
        assert main(["dumponnx", "-model", str(model), "-out", str(target)]) == 1
        assert re.search(message, capsys.readouterr().err)
    with pytest.raises(SystemExit):
        main(["dumponnx", "-model", str(net), "-out", str(out), "-nn-x-len", "51"])
    assert "from 2 to 50" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def errors_of(capsys, *arguments):
    assert main(["testgpuerror", "-n", "12", *map(str, arguments)]) == 0
    out = capsys.readouterr().out
    assert re.search(r"mean +50% +90% +99% +max\n", out)
    rows = re.findall(r"^(.{24})((?: +\d+\.\d+){5})$", out, re.MULTILINE)
    return out, {kind.strip(): [float(figure) for figure in figures.split()] for kind, figures in rows}


def test_testgpuerror_tells_configurations_apart(capsys, net_path):
    small = "-model", net_path("b6c96"), "-boardsize", 7
    _, tuned = errors_of(capsys, *small)
    out, half = errors_of(capsys, *small, "-override-config", "useFP16=true")
    _, other = errors_of(capsys, *small, "-reference-model", net_path(TRANSFORMER))
    assert re.search("Tested: .*fp16.*\nReference: .*fp32", out)
    for kind in "win rate (%)", "lead (points)", "top policy (%)":
        assert tuned[kind][0] < half[kind][0] < 0.3
        assert half[kind][0] * 10 < other[kind][0]
        assert half[kind][1:] == sorted(half[kind][1:])


def test_testgpuerror_checks_a_file_against_its_source_on_a_record(capsys, dump, net_path, tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[9]KM[7];B[ee];W[cc];B[gc])")
    path = dump(CONVNET, "-x", "9", "-y", "9")
    out, errors = errors_of(
        capsys, "-model", path, "-reference-model", net_path(CONVNET), "-sgf", tmp_path / "game.sgf"
    )
    assert "4 positions" in out
    assert len(errors) == 6
    assert max(figures[-1] for figures in errors.values()) < 0.01
    assert main(["testgpuerror", "-model", str(path)]) == 1
    assert "pyengine testgpuerror: net.onnx was built for boards up to 9x9" in capsys.readouterr().err


def test_testgpuerror_passes_on_a_records_warnings_and_refuses_a_second_network(capsys, net_path, tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[5]KM[7];B[cc];W[bb]")
    command = ["testgpuerror", "-model", str(net_path(CONVNET)), "-sgf", str(tmp_path / "game.sgf")]
    assert main(command) == 0
    [warning] = load_records(tmp_path / "game.sgf")[0].warnings
    assert f"Warning: {warning}" in capsys.readouterr().err
    assert main([*command, "-human-model", str(net_path(HUMAN_STYLE))]) == 1
    assert "give it as -model" in capsys.readouterr().err
