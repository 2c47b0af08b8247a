"""What is worked out about a board and kept on it, since the next board's is found from it at little cost."""

from pyengine.go.points import Points


class Areas:
    """Each side's safe points, and its area: those, its other stones, and the empty points that they enclose."""

    __slots__ = ("black", "safe_black", "safe_white", "suicide", "white")

    def __init__(self, black: Points, white: Points, safe_black: Points, safe_white: Points, suicide: bool) -> None:
        self.black = black
        self.white = white
        self.safe_black = safe_black
        self.safe_white = safe_white
        self.suicide = suicide


class LadderReading:
    """Whether one chain can be captured in a ladder, and the stones that this depends on."""

    __slots__ = ("black", "captures", "chain", "rests_on", "white")

    def __init__(self, black: Points, white: Points, chain: Points, captures: Points, rests_on: Points) -> None:
        self.chain = chain
        self.captures = captures  # the attacker's first moves that work; for a doomed chain in atari, its liberty
        self.rests_on = rests_on  # it holds on every board that has the same stones on these points
        self.black = black & rests_on
        self.white = white & rests_on


class Ladders:
    """The ladders of a board."""

    __slots__ = ("doomed", "readings")

    def __init__(self, doomed: Points, readings: tuple[LadderReading, ...]) -> None:
        self.doomed = doomed
        self.readings = readings  # one for each chain with one or two liberties
