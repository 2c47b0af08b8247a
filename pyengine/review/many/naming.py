"""The name of a game's review, which must be the same in every run and never that of another game's."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import sha256
from itertools import count, islice

from pyengine.records.tree import SgfNode
from pyengine.review.many.sources import Source

NAME = re.compile(r"(.*-[0-9a-f]{8})(?:-[0-9]+)?")
_LONGEST_STEM = 50  # characters of up to four bytes, in a name of at most 255
_NAMING_NODES = 21


@dataclass(frozen=True, slots=True)
class Identity:
    """What tells apart games that have the same file name, players, date and opening."""

    record_hash: str
    place_hash: str | None
    moves: tuple[str, ...]
    komi: float
    result: str

    def follows_from(self, earlier: "Identity") -> bool:
        """Whether this is the earlier game: edited in its file, or elsewhere with other comments or played on."""
        if self.place_hash == earlier.place_hash:
            return True
        played = self.moves if earlier.result else self.moves[: len(earlier.moves)]
        return (played, self.komi) == (earlier.moves, earlier.komi) and earlier.result in ("", self.result)


class Names:
    """Gives out each name once in a run."""

    def __init__(self, stored: Iterable[str], identity_of: Callable[[str], Identity | None]) -> None:
        """`identity_of` tells which game a stored review is of, or None if it cannot be read."""
        self._identity_of = identity_of
        self._taken: set[str] = set()  # case-folded, as some file systems are
        self._unclaimed: defaultdict[str, list[str]] = defaultdict(list)
        for name in sorted(stored, key=lambda name: (len(name), name)):
            if found := NAME.fullmatch(name):
                self._taken.add(name.casefold())
                self._unclaimed[found[1].casefold()].append(name)

    def claim(self, source: Source, root: SgfNode, identity: Identity) -> str:
        """The name of the game's earlier review, or else a new one."""
        base = _base_name(source, root)
        twins = self._unclaimed[base.casefold()]
        if name := self._earlier_name(twins, identity):
            twins.remove(name)
            return name
        numbered = (base if number == 1 else f"{base}-{number}" for number in count(1))
        name = next(name for name in numbered if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name

    def _earlier_name(self, twins: list[str], identity: Identity) -> str | None:
        same_record, same_game, unreadable = [], [], []
        for name in twins:
            if not (earlier := self._identity_of(name)):
                unreadable.append(name)
            elif earlier.record_hash == identity.record_hash:
                same_record.append(name)
                break
            elif identity.follows_from(earlier):
                same_game.append(name)
        return next(iter(same_record + same_game + unreadable), None)


def digest(content: str | bytes) -> str:
    """A short hash of some content."""
    return sha256(content.encode(errors="replace") if isinstance(content, str) else content).hexdigest()[:32]


def _base_name(source: Source, root: SgfNode) -> str:
    record = source.record
    opening = [
        [node.properties.get(name) for name in ("B", "W", "AB", "AW")]
        for node in islice(root.main_line(), _NAMING_NODES)
    ]
    code = digest(json.dumps([record.size, record.black, record.white, root.text("DT"), opening]))[:8]
    stem = re.sub(r"[^\w.-]+", "_", unicodedata.normalize("NFC", source.stem))[:_LONGEST_STEM].strip("._-")
    return f"{stem or 'game'}-{code}"
