"""The count of a finished game, for GTP, matches and the page.

The players agree on the dead stones and take them off. They need not have filled the neutral points (dame).
"""

from dataclasses import dataclass

from pyengine.go import dame, life
from pyengine.go.game import describe_margin
from pyengine.go.points import BLACK, WHITE, Color, Points
from pyengine.go.position import Position
from pyengine.go.rules import Scoring
from pyengine.go.scoring import BUTTON_POINTS, count_areas


@dataclass(frozen=True, slots=True)
class Share:
    """One player's lines of a score sheet."""

    territory: Points  # with the points under dead stones
    stones: int  # the living ones, under area scoring
    prisoners: int  # with the dead stones, under territory scoring
    tax: int  # the group tax, as a negative number
    button: float
    handicap: int  # White's compensation for the handicap stones
    komi: float

    @property
    def total(self) -> float:
        """The player's score."""
        on_board = self.territory.bit_count() + self.stones + self.prisoners + self.tax
        return on_board + self.button + self.handicap + self.komi


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    """Both players' points, line by line."""

    black: Share
    white: Share

    @property
    def white_margin(self) -> float:
        """White's total less Black's."""
        return self.white.total - self.black.total

    @property
    def result(self) -> str:
        """The result as SGF writes it."""
        return describe_margin(self.white_margin)


def count_game(position: Position, dead: Points) -> ScoreSheet:
    """Count a game by its rules, with these stones taken off as dead."""
    rules, grid = position.rules, position.board.grid
    board = position.board.edited(empty=dead)
    territories = life.enclosed(board)
    neutral = board.empty & ~sum(territories)
    # Dead stones stay in the eyes meanwhile, since a seki's big eye is short of liberties only with them in it.
    shared_liberties = dame.unfillable(position.board.edited(empty=dead & neutral), neutral)

    def survey(stones: Points, territory: Points) -> tuple[Points, Points, Points]:
        """A player's area, its groups that are not in seki, and their false eyes."""
        area, false_eyes = stones | territory, dame.forced_connections(grid, stones, territory, neutral)
        groups = area | dame.links(grid, area, neutral ^ shared_liberties)
        living = groups ^ dame.in_seki(grid, groups, territory ^ false_eyes, shared_liberties)
        return area, living, false_eyes & living

    black_area, black_living, black_false_eyes = survey(board.black, territories[0])
    white_area, white_living, white_false_eyes = survey(board.white, territories[1])
    count = count_areas(board, rules, (black_area, white_area), (black_living, white_living))
    is_area = rules.scoring is Scoring.AREA
    # A stone that must be added inside one's own border costs a point of territory, but none of area.
    scoring_points = board.empty if is_area else board.empty & ~(black_false_eyes | white_false_eyes)

    def share(color: Color, counted: Points, tax: int, captured: int) -> Share:
        own, other = position.board.sides(color)
        return Share(
            territory=counted & scoring_points,
            stones=(own & ~dead).bit_count() if is_area else 0,
            prisoners=0 if is_area else captured + (other & dead).bit_count(),
            tax=-tax,
            button=BUTTON_POINTS if color is _button_taker(position) else 0,
            handicap=rules.white_handicap_bonus.points_for(position.handicap) if color is WHITE else 0,
            komi=rules.komi if color is WHITE else 0,
        )

    return ScoreSheet(
        share(BLACK, count.black, count.black_tax, board.lost_white),
        share(WHITE, count.white, count.white_tax, board.lost_black),
    )


def _button_taker(position: Position) -> Color | None:
    """The first player to pass, or else the one to move, who would."""
    if not position.rules.has_button:
        return None
    if position.rules_state.button_free:
        return position.to_play
    return WHITE if position.white_bonus > 0 else BLACK
