"""The few mistakes worth a player's time, and the move after which the game was lost."""

from dataclasses import dataclass, field

from pyengine.go import BLACK, Color, Points
from pyengine.review.consensus import Consensus
from pyengine.review.findings import MISTAKE, Loss
from pyengine.review.main_line import MainLine

KEY_MISTAKES = 5  # for each player
_LISTED_SHARE = 0.1  # of a player's moves. A beginner loses 3 points with every other move, and cannot study them all
_DECIDED_AT = 30 / 19  # a lead, in points for each line of the board, at which a loss counts half
_POINTS_PER_GAME = 10  # what losing the whole win rate adds to a mistake's weight
_LEAST_CLARITY = 0.6  # the share of its weight that a mistake keeps when the better move is one of many
_SHARED_STAKE = 0.5  # of the larger of two stakes
_FAIR_CHANCE = 0.3  # a win rate
_LEAST_FATAL_FALL = 0.1  # of the win rate. With no such move, the game slipped away


@dataclass(frozen=True, slots=True)
class Lesson:
    """A player's mistakes about one point or one group. Moves are indices of the main line."""

    costliest: int
    repeats: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Selection:
    """What a review puts before the players. The lists have the most decisive first."""

    key: list[Lesson]
    listed: list[Lesson]  # with the key ones
    losing_move: int | None


def select(main_line: MainLine, consensus: Consensus) -> Selection:
    """Gather the mistakes into lessons, and choose the weightiest of each player's."""
    plies, losing = main_line.plies, _losing_move(main_line, consensus)
    mistakes = {index: loss for index, loss in enumerate(consensus.losses) if loss and loss["points"] >= MISTAKE}
    weights = {index: _weight(main_line, consensus, index, loss) for index, loss in mistakes.items()}
    stakes = {index: consensus.judges[index].stake(index) for index in mistakes}
    most = {color: max(_LISTED_SHARE * sum(ply.color is color for ply in plies), 2 * KEY_MISTAKES) for color in Color}

    def is_repeat(index: int, lesson: Lesson) -> bool:
        same_point = any(
            mistakes[index]["best"] == mistakes[each]["best"] for each in (lesson.costliest, *lesson.repeats)
        )
        return same_point or _overlap(stakes[index], stakes[lesson.costliest]) >= _SHARED_STAKE

    lessons: dict[Color, list[Lesson]] = {color: [] for color in Color}
    key, listed = [], []
    for index in sorted(mistakes, key=lambda index: (index != losing, -weights[index])):
        own = lessons[plies[index].color]
        if repeated := next((lesson for lesson in own if is_repeat(index, lesson)), None):
            repeated.repeats.append(index)
        elif len(own) < most[plies[index].color]:
            own.append(lesson := Lesson(index))
            listed.append(lesson)
            key += [lesson] * (len(own) <= KEY_MISTAKES)
    return Selection(key, listed, losing)


def _weight(main_line: MainLine, consensus: Consensus, index: int, loss: Loss) -> float:
    """How much a mistake has to teach.

    Points count for less where the game was decided with or without them, where they are in doubt, and where the better
    move is not plain to the network.
    """
    ply = main_line.plies[index]
    after, before = consensus.turns[ply.after], consensus.judges[index].estimates[ply.before]
    assert after
    assert before
    lead = after["blackLead"] * (1 if ply.color is BLACK else -1)
    margin = max(lead, -lead - loss["points"], 0) / (_DECIDED_AT * main_line.grid.area**0.5)
    points = max(loss["points"] - loss["error"] / 2, 1) / (1 + margin * margin)
    clarity = _LEAST_CLARITY + (1 - _LEAST_CLARITY) * before.get("prior", 1)
    return float(clarity * (points + _POINTS_PER_GAME * loss["winrate"]))


def _overlap(one: Points, other: Points) -> float:
    return (one & other).bit_count() / max(one.bit_count(), other.bit_count(), 1)


def _losing_move(main_line: MainLine, consensus: Consensus) -> int | None:
    """The loser's costliest move from the last time that they had a fair chance.

    None if the game is still open at its end, or the record gives it to the other player.
    """
    plies = main_line.plies
    winrates = [turn["blackWinrate"] for turn in consensus.turns[: len(plies) + 1] if turn]
    if len(winrates) <= len(plies) or _FAIR_CHANCE <= winrates[-1] <= 1 - _FAIR_CHANCE:
        return None
    loser = Color("B" if winrates[-1] < _FAIR_CHANCE else "W")
    if main_line.root.text("RE").upper().startswith(f"{loser}+"):
        return None
    own = {index: loss for index, loss in enumerate(consensus.losses) if loss and plies[index].color is loser}
    chances = (index for index in own if (winrates[index] if loser is BLACK else 1 - winrates[index]) >= _FAIR_CHANCE)
    since = max(chances, default=len(plies))
    fatal = (index for index in own if index >= since and own[index]["winrate"] >= _LEAST_FATAL_FALL)
    return max(fatal, key=lambda index: own[index]["winrate"], default=None)
