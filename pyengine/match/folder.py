"""A match on disk: an SGF for each game, and `match.json`, from which it resumes."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from pyengine.go import BLACK, WHITE, Color, Game
from pyengine.match.referee import Ending, GameResult
from pyengine.match.settings import MatchError, MatchSettings
from pyengine.match.standings import Outcome
from pyengine.records.writer import game_to_sgf
from pyengine.system.atomic import claimed, write_whole

_VERSION = 1
_RESULT = re.compile(r"[BW]\+(?:[RTF]|[0-9.]+)|0|Void")


class MatchFolder:
    """The folder of a match. Get one from `open_folder`."""

    def __init__(self, path: Path, settings: MatchSettings) -> None:
        self.path = path
        self.outcomes: dict[int, Outcome] = {}
        self._settings = settings
        self._state = path / "match.json"
        if self._state.exists():
            self._load()
        elif any(path.glob("game-*.sgf")):
            raise MatchError(f"{path} holds games, but no match.json to resume from. Choose another folder.")

    def save(self) -> None:
        """Write `match.json`. Until the folder holds a game, other settings may take it over."""
        games = [asdict(self.outcomes[number]) for number in sorted(self.outcomes)]
        state = {"version": _VERSION, "settings": self._settings.as_json(), "games": games}
        write_whole(self._state, json.dumps(state, indent=1) + "\n")

    def add(self, number: int, game: Game, verdict: GameResult, names: Mapping[Color, str]) -> None:
        """Store a finished game."""
        # The record first: if the state is then not written, the game is played again and its record replaced.
        write_whole(self.path / f"game-{number:04}.sgf", self._sgf(number, game, verdict, names))
        self.outcomes[number] = Outcome(number, verdict.result, verdict.ending)
        self.save()

    def _load(self) -> None:
        try:
            state = json.loads(self._state.read_bytes())
            if (version := state["version"]) == _VERSION:
                earlier = dict(state["settings"])
                self.outcomes = {outcome.number: outcome for outcome in map(_outcome, state["games"])}
        except (KeyError, TypeError, ValueError, RecursionError):
            raise MatchError(f"{self._state} is damaged, or is not a match's. Choose another folder.") from None
        if version != _VERSION:
            raise MatchError(f"{self._state} has format version {version}; this release reads version {_VERSION}.")
        changes = [
            f"{key} was {json.dumps(earlier.get(key))} and is now {json.dumps(value)}"
            for key, value in self._settings.as_json().items()
            if earlier.get(key) != value
        ]
        if changes and self.outcomes:
            raise MatchError(
                f"{self.path} holds a match with other settings: {'; '.join(changes)}. "
                "Give the same settings to resume it, or another folder to start a new one."
            )

    def _sgf(self, number: int, game: Game, verdict: GameResult, names: Mapping[Color, str]) -> str:
        details = {"CA": "UTF-8", "PB": names[BLACK], "PW": names[WHITE], "RO": str(number), "DT": str(date.today())}
        if control := self._settings.time_control:
            details |= {"TM": f"{control.main:g}", "OT": str(control)}
        return game_to_sgf(game, verdict.result, details, verdict.explanation)


@contextmanager
def open_folder(path: Path, settings: MatchSettings) -> Iterator[MatchFolder]:
    """Open a match's folder, and keep other matches out meanwhile."""
    with claimed(path, MatchError(f"Another match is being played in {path}")):
        folder = MatchFolder(path, settings)
        folder.save()
        yield folder


def _outcome(entry: Any) -> Outcome:
    if type(entry["number"]) is not int or not _RESULT.fullmatch(entry["result"]):
        raise ValueError(entry)
    return Outcome(entry["number"], entry["result"], Ending(entry["ending"]))
