"""Whose win rates and scores a report gives."""

from enum import Enum

from pyengine.go import BLACK, WHITE, Color


class Perspective(Enum):
    BLACK = "B"
    WHITE = "W"
    SIDETOMOVE = "SIDETOMOVE"

    def sign(self, to_play: Color) -> int:
        """What to multiply White's values by."""
        viewer = {Perspective.BLACK: BLACK, Perspective.WHITE: WHITE}.get(self, to_play)
        return 1 if viewer is WHITE else -1
