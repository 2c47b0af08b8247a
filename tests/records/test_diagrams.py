"""A diagram may show stones without liberties, as one that explains a capture does."""

import pytest

from tests.records.samples import assert_clean, body, read


@pytest.mark.parametrize(
    "diagram",
    ["AB[ab][ba]AW[aa])", "AB[ab][ba]AW[aa];B[ee])", ";W[aa];AB[ab][ba])", ";B[ee](;W[cc])(;AB[ab][ba]AW[aa]))"],
)
def test_stones_without_liberties_are_written_back(diagram):
    record = read(f"(;SZ[9]{diagram}")
    assert body(record) == diagram
    assert_clean(record)


def test_the_engine_takes_them_off():
    board = read("(;SZ[9]AB[ab][ba]AW[aa])").game().position.board
    assert (board.black.bit_count(), board.white) == (2, 0)
