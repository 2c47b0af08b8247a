"""Properties that hold for every tree and for every damaged file."""

import sys
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sgfmill import sgf_grammar

from pyengine.records import RecordError, read_records
from pyengine.records.problems import MAX_BYTES
from tests.records.samples import EXPECTED, QUIRKS, assert_clean, face_value, read

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=400)
SAMPLES = [(QUIRKS / name).read_bytes()[:600] for name in EXPECTED]
PIECES = (
    "( ) ; [ ] \\ : , - 0 9 B W tt aa \n \0 é 碁 AB[aa:cc] AW[bb] AE[pd] HA[3] PL[B] KM[375] SZ[5] C[ ;B[] (;W[dd])"
)

texts = st.lists(st.sampled_from([*"[]()\\;: \nBWaé碁😀", "C[", ";W[dd]"]), max_size=8).map("".join)
properties = st.dictionaries(st.sampled_from(["C", "N", "LB", "KT", "PRIVATE"]), texts, min_size=1, max_size=3)
trees = st.recursive(
    st.tuples(properties, st.just([])), lambda tree: st.tuples(properties, st.lists(tree, max_size=3)), max_leaves=8
)


def nested_sgf(tree):
    node, children = tree
    escaped = {name: text.replace("\\", "\\\\").replace("]", "\\]") for name, text in node.items()}
    written = "".join(f"{name}[{text}]" for name, text in escaped.items())
    return f"(;{written}{''.join(map(nested_sgf, children))})"


def tree_of(parsed, index=0):
    node = {name: sgf_grammar.text_value(value).decode() for name, (value,) in parsed.sequence[index].items()}
    is_last = index == len(parsed.sequence) - 1
    return node, [tree_of(child) for child in parsed.children] if is_last else [tree_of(parsed, index + 1)]


@SEEDED
@given(st.lists(trees, max_size=3))
def test_any_tree_survives_the_round_trip(variations):
    tree = ({"GM": "1", "FF": "4", "CA": "UTF-8", "SZ": "19"}, variations)
    record = read(nested_sgf(tree))
    assert tree_of(sgf_grammar.parse_sgf_game(record.to_sgf().encode())) == tree
    assert record.warnings == []


@SEEDED
@given(st.integers(2, 25), st.integers(2, 25), st.data())
def test_random_play_is_kept_up_to_the_first_occupied_point(width, height, data):
    points = st.tuples(st.sampled_from("BW"), st.integers(0, width - 1), st.integers(0, height - 1))
    moves = data.draw(st.lists(points, max_size=40))
    record = read(f"(;SZ[{width}:{height}]" + "".join(f";{c}[{chr(97 + x)}{chr(97 + y)}]" for c, x, y in moves) + ")")
    assert_clean(record)
    game = record.game()
    assert [list(move) for move in game.moves] == face_value(record)["moves"]
    if record.move_count < len(moves):
        assert game.position.board.color_at(game.grid.point(*moves[record.move_count][1:]))


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from(SAMPLES))
    insertions = st.sampled_from([piece.encode() for piece in PIECES.split(" ")]) | st.binary(max_size=3)
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(insertions) + data[start + draw(st.sampled_from([0, 0, 1, 3, 10, 999])) :]
    return data


@settings(SEEDED, max_examples=1500)
@given(damaged_files())
def test_a_damaged_file_ends_in_a_clean_game_or_a_clear_error(data):
    try:
        records, refusal = read_records(data, "damaged"), ""
    except RecordError as error:
        records, refusal = [], str(error)
    assert records or refusal.startswith("Cannot read damaged: ")
    for record in records:
        assert_clean(record)


def calls_and_memory(data):
    """Counts calls, as a measure of time that a busy machine does not disturb."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    tracemalloc.start()
    sys.setprofile(count)
    try:
        read_records(data)
    except RecordError:
        calls = -calls
    finally:
        sys.setprofile(None)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return calls, peak


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda n: "(;" + ";B[]" * n + ")", id="long"),
        pytest.param(lambda n: "(;" + "(;C[x]" * n + ")(;C[y])" * n + ")", id="deep"),
        pytest.param(lambda n: "(;" + "(;B[aa];W[bb])" * n + ")", id="wide"),
        pytest.param(lambda n: "(;B[aa])" * n, id="collection"),
        pytest.param(lambda n: "(;C[" + "a [1k]: b " * n + "])", id="brackets"),
    ],
)
def test_ten_times_the_size_costs_about_ten_times_as_much(make):
    read_records(make(1).encode())
    small, large = (calls_and_memory(make(n).encode()) for n in (200, 2000))
    assert 0 < large[0] < 12 * small[0]
    assert large[1] < 20 * small[1]  # lists and tables grow in steps, and small objects are recycled


def test_nesting_has_no_limit():
    assert read("(;" + "(;C[x]" * 30_000 + ";B[aa]" + ")" * 30_001).game().moves == [("B", "A19")]


def test_a_line_may_be_as_long_as_the_limit():
    assert read("(;" + "(;B[](;W[]" * 2500 + ")" * 5001).move_count == 5000


@pytest.mark.parametrize(
    ("start", "move"),
    [("(;", ";B[]"), ("(;B[aa])(;(;B[aa])(", ";B[]"), ("\\HS\n", "SKI 0 1\n"), ("[Header]\n[Data]\n", "YA,B1,1,0\n")],
)
def test_reading_stops_at_the_first_move_past_the_limit(start, move):
    with pytest.raises(RecordError, match="limit of 5,000 moves"):
        read(start + move * 5001)
    just_past, far_past = (calls_and_memory((start + move * moves).encode())[0] for moves in (5001, 200_000))
    assert far_past == pytest.approx(just_past, rel=0.1)


@pytest.mark.parametrize("size", ["1", "51", "19:52"])
def test_board_size_limit(size):
    with pytest.raises(RecordError, match="limit of 2 to 50"):
        read(f"(;SZ[{size}])")


def test_rectangles_cannot_unpack_past_the_size_limit(monkeypatch):
    monkeypatch.setattr("pyengine.records.repair._MAX_SETUP_POINTS", 5_000)
    with pytest.raises(RecordError, match="limit of 32 MB"):
        read("(;SZ[50]" + ";AE[aa:XX]" * 3 + ")")


def test_file_size_limit():
    with pytest.raises(RecordError, match="limit of 32 MB"):
        read(bytes(MAX_BYTES + 1))
