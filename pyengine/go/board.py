"""Stones on a board: captures, liberties and the simple ko. Turns, history and rules are `position`'s."""

from pyengine.go.derived import Areas, Ladders
from pyengine.go.points import BLACK, PASS, WHITE, Color, Grid, Point, Points


class Board:
    """The stones on a board, with their liberties. It never changes: `play` and `edited` return another."""

    __slots__ = (
        "areas",
        "atari",
        "black",
        "grid",
        "ko",
        "ladders",
        "lost_black",
        "lost_white",
        "three_liberties",
        "two_liberties",
        "white",
    )

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.black: Points = 0
        self.white: Points = 0
        # The stones whose chain has exactly one, two or three liberties.
        self.atari: Points = 0
        self.two_liberties: Points = 0
        self.three_liberties: Points = 0
        self.ko: Points = 0
        self.lost_black = 0
        self.lost_white = 0
        # Filled in by whoever first needs them. The next board's are worked out from these.
        self.ladders: Ladders | None = None
        self.areas: Areas | None = None

    @property
    def empty(self) -> Points:
        """The points without a stone."""
        return self.grid.on_board ^ (self.black | self.white)

    def sides(self, color: Color) -> tuple[Points, Points]:
        """That player's stones, then the opponent's."""
        return (self.black, self.white) if color is BLACK else (self.white, self.black)

    def color_at(self, point: Point) -> Color | None:
        """The colour of the stone on a point, or None."""
        return next((color for color in Color if self.sides(color)[0] & self.grid.bit[point]), None)

    def playable(self, color: Color, *, suicide: bool) -> Points:
        """The empty points where a stone may go, ko aside. A lone stone may never kill itself."""
        own, other = self.sides(color)
        empty = self.empty
        support = own if suicide else own ^ own & self.atari
        return self.grid.neighbours(empty | support | other & self.atari) & empty

    def ko_victim(self, color: Color, stone: Points) -> Points:
        """The lone stone that a stone on this empty point would take as a ko, if any."""
        _, other = self.sides(color)
        around = self.grid.neighbours(stone)
        victim = around & self.atari
        if around & ~other or victim.bit_count() != 1 or self.grid.neighbours(victim) & other:
            return 0
        return victim

    def play(self, color: Color, point: Point) -> "Board":
        """The board after a pass, or after a stone on an empty point. Checks nothing; a suicide is carried out."""
        if point == PASS:
            return self.without_ko()
        grid = self.grid
        stone = grid.bit[point]
        own, other = self.sides(color)
        reach = grid.reach_of_last[stone.bit_length()]
        around = reach ^ stone
        own |= stone
        captured = suicided = 0
        if doomed := around & other & self.atari:
            captured = grid.flood(doomed, other)
            other ^= captured
        elif around & (other | self.atari) == around:
            suicided = grid.flood(stone, own)
            own ^= suicided
        else:
            return self._with_stone(color, stone, reach, own, other)

        board = self._changed_to(own, other) if color is BLACK else self._changed_to(other, own)
        lost_black, lost_white = (suicided, captured) if color is BLACK else (captured, suicided)
        board.lost_black += lost_black.bit_count()
        board.lost_white += lost_white.bit_count()
        if captured.bit_count() == 1 and around & other | captured == around:
            board.ko = captured
        return board

    def edited(self, *, black: Points = 0, white: Points = 0, empty: Points = 0) -> "Board":
        """The board with these points set. Chains left without a liberty are taken off together."""
        grid = self.grid
        kept = ~(black | white | empty)
        black, white = self.black & kept | black, self.white & kept | white & ~black
        breathing = grid.neighbours(grid.on_board ^ (black | white))
        return self._changed_to(grid.flood(black & breathing, black), grid.flood(white & breathing, white))

    def stones(self) -> list[tuple[Color, str]]:
        """Every stone's colour and vertex."""
        grid = self.grid
        return [(color, grid.vertices[point]) for color in Color for point in grid.points_in(self.sides(color)[0])]

    def captures(self) -> dict[Color, int]:
        """How many stones each player has taken."""
        return {BLACK: self.lost_white, WHITE: self.lost_black}

    def without_ko(self) -> "Board":
        """The same stones, with no ko to forbid a move."""
        return self._changed_to(self.black, self.white) if self.ko else self

    def _with_stone(self, color: Color, stone: Points, around: Points, own: Points, other: Points) -> "Board":
        """The usual move, which takes nothing: each enemy chain beside it loses a liberty, and ours join up."""
        grid = self.grid
        empty = grid.on_board ^ (own | other)
        by_liberties = [0, self.atari, self.two_liberties, self.three_liberties, 0]
        enemies = around & other
        while enemies:
            chain, reach = grid.walk_from(enemies, other, empty, 4)
            if (liberties := (reach & empty).bit_count()) < 4:
                by_liberties[liberties + 1] ^= chain
                by_liberties[liberties] |= chain
            enemies ^= enemies & reach
        if friends := around & own ^ stone:
            for liberties in (1, 2, 3):
                if friends & by_liberties[liberties]:
                    joined, _ = grid.walk(stone, around, by_liberties[liberties] & own | stone, 0, 1)
                    by_liberties[liberties] ^= joined ^ stone
        chain, reach = grid.walk(stone, around, own, empty, 4)
        if (liberties := (reach & empty).bit_count()) < 4:
            by_liberties[liberties] |= chain

        board = Board(grid)
        board.black, board.white = (own, other) if color is BLACK else (other, own)
        _, board.atari, board.two_liberties, board.three_liberties, _ = by_liberties
        board.lost_black, board.lost_white = self.lost_black, self.lost_white
        return board

    def _changed_to(self, black: Points, white: Points) -> "Board":
        """Count liberties again only for the chains on or beside a point that changed."""
        grid = self.grid
        changed = black ^ self.black | white ^ self.white
        nearby = changed | grid.neighbours(changed)
        empty = grid.on_board ^ (black | white)
        stale = changed
        by_liberties = [0, 0, 0, 0]
        for stones in (black, white):
            for chain in grid.split(stones, nearby):
                stale |= chain
                if (liberties := (grid.neighbours(chain) & empty).bit_count()) <= 3:
                    by_liberties[liberties] |= chain
        unchanged = ~stale
        board = Board(grid)
        board.black, board.white = black, white
        board.atari = self.atari & unchanged | by_liberties[1]
        board.two_liberties = self.two_liberties & unchanged | by_liberties[2]
        board.three_liberties = self.three_liberties & unchanged | by_liberties[3]
        board.lost_black, board.lost_white = self.lost_black, self.lost_white
        return board

    def __str__(self) -> str:
        marks = ["X" if self.black & bit else "O" if self.white & bit else "." for bit in self.grid.bit[:PASS]]
        width = self.grid.width
        return "\n".join(" ".join(marks[start : start + width]) for start in range(0, len(marks), width))
