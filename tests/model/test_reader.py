import dataclasses
import gzip
import io
import tracemalloc
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine.graph import FORMS, build_graph
from pyengine.model import scanner
from pyengine.model.header import NetHeader, OutputScales
from pyengine.model.reader import NetError, read_network
from tests.random_network import RandomNetwork

NET = RandomNetwork(17, ["gpool", ["ordinary", "grouped_queries", "ffn"], "fixed_rotary"], tip="board", metadata=True)
BINARY, TEXT = NET.binary(), NET.text()
PACKED = gzip.compress(BINARY)


class Trickle(io.RawIOBase):
    """A stream that cannot seek, and gives a few bytes at a time."""

    def __init__(self, data, step):
        self.data, self.step = io.BytesIO(data), step

    def read(self, size):
        return self.data.read(min(size, self.step))


def contents(part):
    if dataclasses.is_dataclass(part):
        return [contents(getattr(part, field.name)) for field in dataclasses.fields(part)]
    if isinstance(part, tuple):
        return [contents(item) for item in part]
    return part.tolist() if isinstance(part, np.ndarray) else part


def refusal(data):
    with pytest.raises(NetError, match=r"^my\.bin\.gz ") as caught:
        read_network(data, "my.bin.gz")
    return str(caught.value)


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, PACKED)
    return file.getvalue()


SPELLINGS = {
    "gzip": lambda: PACKED,
    "gzip twice": lambda: gzip.compress(PACKED),
    "gzip members": lambda: gzip.compress(BINARY[:999]) + gzip.compress(b"") + gzip.compress(BINARY[999:]),
    "gzip padded": lambda: PACKED + bytes(500),
    "gzip trickling": lambda: Trickle(PACKED, 1),
    "file": lambda: io.BytesIO(BINARY),
    "text": lambda: TEXT,
    "text gzip": lambda: gzip.compress(TEXT),
    "text from Windows": lambda: b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n"),
    "text with no last newline": lambda: TEXT.rstrip(),
    "text with wide blanks": lambda: TEXT.replace(b" ", b" \t" * 30),
    "text trickling": lambda: Trickle(TEXT, 7),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_network(spelling):
    assert contents(read_network(SPELLINGS[spelling](), "misnamed.zip")) == contents(read_network(BINARY, "net"))


def test_layers_may_span_many_pieces(monkeypatch):
    expected = contents(read_network(BINARY, "net"))
    monkeypatch.setattr(scanner, "_PIECE", 61)
    for data in (PACKED, gzip.compress(TEXT)):
        assert contents(read_network(data, "net")) == expected


def test_header_has_the_files_scales_and_options():
    assert read_network(RandomNetwork(12).binary(), "net").header == NetHeader("random-net", 12)
    header = read_network(BINARY.replace(b"150\n1\n0\n", b"150\n1\n1\n"), "net").header
    assert header == NetHeader("random-net", 17, OutputScales(21, 22, 23, 24, 41, 0.5, 150), True, True)


def with_first_weight(value):
    at = BINARY.index(b"@BIN@") + 5
    return BINARY[:at] + np.float32(value).tobytes() + BINARY[at + 4 :]


def test_subnormal_weights_become_zero():
    assert read_network(with_first_weight(1e-41), "net").trunk.spatial.weights[0, 0, 0, 0] == 0
    assert read_network(with_first_weight(1e-12), "net").trunk.spatial.weights[0, 0, 0, 0] > 0


def with_negative_variance():
    net = RandomNetwork()
    norm = next(at for at, part in enumerate(net.parts) if isinstance(part, bytes) and part == b"norm")
    return net.binary({norm + 6: -net.parts[norm + 6]})


def nested(depth):
    return [nested(depth - 1)] if depth else "ordinary"


FAULTS = {
    "not a KataGo network: it is empty": [b"", b"\n", gzip.compress(b"")],
    "web page": [b"<!DOCTYPE html>\n<title>404</title>", b"\n<html> 404 1"],
    "zip archive": [zipped("net.bin.gz")],
    "checkpoint": [zipped("model/data.pkl"), b"\x80\x02}q\x00"],
    "game record": [b"(;GM[1]SZ[19])"],
    "Git LFS": [b"version https://git-lfs.github.com/spec/v1\n"],
    "Leela Zero": [gzip.compress(b"1\n-0.0123 0.5")],
    "does not start with a name": [b"404 Not Found", b"Error 404 page", bytes(5000), b'{"error": 1 2}'],
    "too old: it has format version 7": [BINARY.replace(b"\n17\n", b"\n7\n", 1)],
    "too new: it has format version 18": [BINARY.replace(b"\n17\n", b"\n18\n", 1), b"net\n18\n"],
    "too new, or corrupt: it has an unknown kind of block, 'mamba_block'": [BINARY.replace(b"gpool_b", b"mamba_b")],
    "unknown activation, 'ACTIVATION_GELU'": [BINARY.replace(b"_RELU", b"_GELU")],
    "unknown value of a reserved option": [BINARY.replace(b"150\n1\n0\n0\n0\n", b"150\n1\n0\n0\n1\n")],
    "unknown metadata encoder version": [BINARY.replace(b"150\n1\n", b"150\n2\n")],
    "without SwiGLU": [BINARY.replace(b"\n6\n40\n1\n", b"\n6\n40\n0\n")],
    "checksum is wrong": [PACKED[:-8] + bytes(4) + PACKED[-4:]],
    "gzip data is damaged": [PACKED[:10] + b"\xff" * 50],
    "truncated": [PACKED[:-1], PACKED[:2], BINARY[:-2], BINARY[: BINARY.index(b"_block")], TEXT[:5000]],
    "not finite": [with_first_weight(np.nan), with_first_weight(np.inf), TEXT.replace(b" -0.", b" 1e99 -0.", 1)],
    "not a number": [TEXT.replace(b" -0.", b" -0,", 1)],
    "variance is negative": [with_negative_variance()],
    "number of inputs is '23', not 22": [BINARY.replace(b"\n5\n5\n22\n", b"\n5\n5\n23\n")],
    "number of channels is '99999999999'": [BINARY.replace(b"trunk\n3\n8\n", b"trunk\n3\n99999999999\n")],
    "4x5 kernel": [BINARY.replace(b"\n5\n5\n22\n", b"\n4\n5\n22\n")],
    "cannot share": [BINARY.replace(b"block\n6\n2\n4\n", b"block\n5\n2\n4\n")],
    "nested more than": [RandomNetwork(blocks=[nested(9)]).binary()],
    "more data follows": [BINARY + b"extra"],
    "junk": [gzip.compress(BINARY + b" " * 10**6)],
    "the limit is 2 GB": [b"net 8 22 19 trunk 1 60000 1 1 1 1 conv 99 99 22 60000 1 1 @BIN@"],
}


@pytest.mark.parametrize("cause", FAULTS)
def test_refusal_names_the_cause(cause):
    for data in FAULTS[cause]:
        assert cause in refusal(data)


@pytest.mark.parametrize("data", [BINARY, PACKED, gzip.compress(TEXT)], ids=["plain", "gzip", "text"])
def test_the_size_limit_holds_however_the_file_is_packed(data, monkeypatch):
    monkeypatch.setattr(scanner, "MAX_BYTES", len(BINARY) - 1)
    assert "too large" in refusal(data)


def test_memory_is_not_reserved_on_the_files_word():
    tracemalloc.start()
    try:
        assert "truncated" in refusal(b"net 8 22 19 trunk 1 60000 1 1 1 1 conv 15 15 22 60000 1 1 @BIN@1234")
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()


def test_reading_needs_little_more_memory_than_the_weights(net_path):
    with net_path("b10c128").open("rb") as file:
        tracemalloc.start()
        try:
            network = read_network(file, "b10c128")
            kept, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert len(network.trunk.blocks) == 10
    assert peak < 1.3 * kept


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from([BINARY, PACKED, TEXT]), st.floats(0, 1))
def test_a_file_cut_anywhere_is_called_truncated(data, share):
    assert "truncated" in refusal(data[: 13 + int(share * (len(data) - 30))])


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.integers(10, len(PACKED) - 2000), st.integers(1, 255))
def test_a_changed_byte_in_gzip_never_loads(at, change):
    refusal(PACKED[:at] + bytes([PACKED[at] ^ change]) + PACKED[at + 1 :])


WORDS = [at for at, part in enumerate(NET.parts) if isinstance(part, bytes)]
ODD_WORDS = [
    b"",
    b"0",
    b"1",
    b"2",
    b"3",
    b"-1",
    b"1 1",
    b"65536",
    b"nan",
    b"1e-36",
    b"1e99",
    b"9" * 5000,
    b"@BIN@",
    b"\xff",
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from(WORDS), st.sampled_from(ODD_WORDS))
def test_a_changed_word_is_refused_or_gives_a_usable_network(at, word):
    data = NET.binary({at: word})
    try:
        network = read_network(data, "net")
    except NetError:
        return
    for form in FORMS:
        assert np.isfinite(build_graph(network, 3, 2, form).weights.joined().view(np.float32)).all()
