"""How often a player of some rank finds a move, by a human-style network."""

import asyncio
import re
import unicodedata

from pyengine.engine import AsyncEngine
from pyengine.go import Color
from pyengine.inference.evaluator import Question
from pyengine.model.profiles import Profile
from pyengine.review.findings import HumanOdds, ReviewError
from pyengine.review.state import ReviewState

_RANK = re.compile(r"(P?)([0-9]{1,2}) ?-?(?:(k|级|級|급)|(d|段|단)|p)", re.IGNORECASE)
_SHORT_RANK = re.compile(r"[0-9]+[kd]")


class Peers:
    """Players of each player's rank, as a human-style network imitates them.

    With no such network, or no rank, they have nothing to say.
    """

    def __init__(self, engine: AsyncEngine, state: ReviewState, rank: str | None) -> None:
        self._state = state
        self._evaluator = next((each for each in engine.evaluators if each.header.takes_metadata), None)
        self._ranks: dict[Color, str] = {}
        if rank is not None:
            profile_of(rank)
        if self._evaluator is None:
            if rank is not None:
                state.warn("no-human-network", "The rank has no effect without a human-style network.")
            return
        rank = rank or engine.config.get("humanSLProfile", str)
        for color in Color:
            if known := rank or recorded_rank(state.main_line.root.text(f"{color}R")):
                self._ranks[color] = known
            else:
                state.warn("no-rank", f"{color.name.title()} has no rank in the record, and none was given.")

    async def odds(self) -> dict[int, HumanOdds]:
        """The odds for each key mistake whose player has a rank, by the move's index."""
        if not self._ranks:
            return {}
        plies, losses = self._state.main_line.plies, self._state.consensus.losses
        moves = [lesson.costliest for lesson in self._state.selection.key]
        asked = {
            index: loss["best"] for index in moves if (loss := losses[index]) and plies[index].color in self._ranks
        }
        return dict(zip(asked, await asyncio.gather(*map(self._odds, asked, asked.values())), strict=True))

    async def _odds(self, index: int, best: str) -> HumanOdds:
        main_line = self._state.main_line
        ply = main_line.plies[index]
        rank = self._ranks[ply.color]
        assert self._evaluator
        question = Question(ownership=False, profile=profile_of(rank))
        policy = (await self._evaluator.evaluate(main_line.positions[ply.before].position, question)).policy
        chances = [round(max(policy.item(main_line.grid.parse(move)), 0), 4) for move in (best, ply.move)]
        return HumanOdds(rank=rank.lower().removeprefix("rank_"), best=chances[0], played=chances[1])


def profile_of(rank: str) -> Profile:
    """The profile that imitates a rank. Raises `ReviewError`."""
    name = rank.lower()
    try:
        return Profile.parse(f"rank_{name}" if _SHORT_RANK.fullmatch(name) else name)
    except ValueError:
        raise ReviewError(f'"{rank}" is not a rank. Use 20k to 9d, or a humanSLProfile such as preaz_5k.') from None


def recorded_rank(text: str) -> str | None:
    """A record's rank, from "3k", "2 dan", "5级" or "9p".

    Ranks beyond those that the network knows become its nearest.
    """
    if not (found := _RANK.search(unicodedata.normalize("NFKC", text[:40]))) or not int(found[2]):
        return None
    is_professional = found[1] or not (found[3] or found[4])
    return "9d" if is_professional else f"{min(int(found[2]), 20)}k" if found[3] else f"{min(int(found[2]), 9)}d"
