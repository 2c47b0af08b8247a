"""How often a player of some rank finds a move, by a human-style network."""

import asyncio
import re
import unicodedata
from collections.abc import Iterable

from pyengine.engine import AsyncEngine
from pyengine.go import Color
from pyengine.inference.evaluator import Question
from pyengine.model.profiles import Profile
from pyengine.review.findings import HumanOdds, ReviewError
from pyengine.review.ledger import Ledger

_RANK = re.compile(r"(P?)([0-9]{1,2}) ?-?(?:(k|级|級|급)|(d|段|단)|p)", re.IGNORECASE)
_SHORT_RANK = re.compile(r"[0-9]+[kd]")


class Peers:
    """Each player's equals. With no human-style network, or no rank, they have nothing to say."""

    def __init__(self, engine: AsyncEngine, ledger: Ledger, rank: str | None) -> None:
        self._ledger = ledger
        self._evaluator = next((each for each in engine.evaluators if each.header.takes_metadata), None)
        self._ranks: dict[Color, str] = {}
        if rank is not None:
            profile_of(rank)
        if self._evaluator is None:
            if rank is not None:
                ledger.warn("no-human-network", "The rank has no effect without a human-style network.")
            return
        rank = rank or engine.config.get("humanSLProfile", str)
        for color in Color:
            if known := rank or recorded_rank(ledger.course.root.text(f"{color}R")):
                self._ranks[color] = known
            else:
                ledger.warn("no-rank", f"{color.name.title()} has no rank in the record, and none was given.")

    async def odds(self, moves: Iterable[int]) -> dict[int, HumanOdds]:
        """For each of these steps that has a loss and whose player has a rank."""
        steps, losses = self._ledger.course.steps, self._ledger.losses
        asked = {
            index: loss["best"] for index in moves if (loss := losses[index]) and steps[index].color in self._ranks
        }
        return dict(zip(asked, await asyncio.gather(*map(self._odds, asked, asked.values())), strict=True))

    async def _odds(self, index: int, best: str) -> HumanOdds:
        course = self._ledger.course
        step = course.steps[index]
        rank = self._ranks[step.color]
        assert self._evaluator
        question = Question(ownership=False, profile=profile_of(rank))
        policy = (await self._evaluator.evaluate(course.spots[step.before].position, question)).policy
        chances = [round(max(policy.item(course.grid.parse(move)), 0), 4) for move in (best, step.move)]
        return HumanOdds(rank=rank.lower().removeprefix("rank_"), best=chances[0], played=chances[1])


def profile_of(rank: str) -> Profile:
    """Raises `ReviewError`."""
    name = rank.lower()
    try:
        return Profile.parse(f"rank_{name}" if _SHORT_RANK.fullmatch(name) else name)
    except ValueError:
        raise ReviewError(f'"{rank}" is not a rank. Use 20k to 9d, or a humanSLProfile such as preaz_5k.') from None


def recorded_rank(text: str) -> str | None:
    """From "3k", "2 dan", "5级" or "9p". Ranks beyond those that the network knows become its nearest."""
    if not (found := _RANK.search(unicodedata.normalize("NFKC", text[:40]))) or not int(found[2]):
        return None
    is_professional = found[1] or not (found[3] or found[4])
    return "9d" if is_professional else f"{min(int(found[2]), 20)}k" if found[3] else f"{min(int(found[2]), 9)}d"
