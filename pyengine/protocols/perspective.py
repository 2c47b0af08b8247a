"""Whose win rates and scores a report gives."""

from enum import Enum

from pyengine.go import BLACK, WHITE, Color


class Perspective(Enum):
    """The values of `reportAnalysisWinratesAs`."""

    BLACK = "B"
    WHITE = "W"
    SIDETOMOVE = "SIDETOMOVE"

    def viewer(self, to_play: Color) -> Color:
        return {Perspective.BLACK: BLACK, Perspective.WHITE: WHITE}.get(self, to_play)

    def sign(self, to_play: Color) -> int:
        """What to multiply White's values by."""
        return 1 if self.viewer(to_play) is WHITE else -1
