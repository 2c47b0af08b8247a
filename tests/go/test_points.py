import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine.go import PASS, fixed_handicap, grid_of

sides = st.integers(2, 50)


@pytest.mark.parametrize(
    ("size", "vertex", "point"),
    [(9, "A9", 0), (9, "j1", 80), (9, " Pass ", PASS), (9, "(1, 2)", 19), (50, "Z50", 24), (50, "AZ1", 2499)],
)
def test_vertices(size, vertex, point):
    assert grid_of(size, size).parse(vertex) == point


@pytest.mark.parametrize("vertex", ["I5", "K1", "A10", "A0", "", "5", "(9,0)", "resign"])
def test_a_vertex_off_the_board_is_named(vertex):
    with pytest.raises(ValueError, match="is not a point on a 9x9 board"):
        grid_of(9, 9).parse(vertex)


@pytest.mark.parametrize("size", [(1, 9), (9, 51)])
def test_sizes_past_the_limits_are_refused(size):
    with pytest.raises(ValueError, match="from 2 to 50"):
        grid_of(*size)


@given(sides, sides, st.data())
def test_a_point_keeps_its_name_and_its_neighbours_do_not_wrap(width, height, data):
    grid = grid_of(width, height)
    point = data.draw(st.integers(0, grid.area - 1))
    assert grid.parse(grid.vertices[point]) == point
    x, y = grid.column_and_row(point)
    beside = [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]
    expected = [grid.point(i, j) for i, j in beside if 0 <= i < width and 0 <= j < height]
    assert grid.points_in(grid.neighbours(grid.bit[point])) == expected


@pytest.mark.parametrize(
    ("size", "stones", "expected"),
    [(19, 3, "D4 Q16 D16"), (19, 7, "D4 Q16 D16 Q4 D10 Q10 K10"), (9, 5, "C3 G7 C7 G3 E5")],
)
def test_fixed_handicap(size, stones, expected):
    grid = grid_of(size, size)
    assert [grid.vertices[point] for point in fixed_handicap(grid, stones)] == expected.split()


@pytest.mark.parametrize(("size", "stones"), [(6, 2), (7, 5), (10, 5), (19, 1), (19, 10)])
def test_a_handicap_without_a_pattern_is_refused(size, stones):
    with pytest.raises(ValueError, match="fixed handicap"):
        fixed_handicap(grid_of(size, size), stones)
