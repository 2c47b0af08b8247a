"""The games still to be played, and the tables at which they are."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pyengine.match.folder import MatchFolder
from pyengine.match.openings import openings
from pyengine.match.player import EngineProcess, Fault
from pyengine.match.referee import Ending, MatchReferee, prepare
from pyengine.match.settings import MatchError, MatchSettings
from pyengine.match.standings import first_engine_color

_SEATS = ("first", "second")


@dataclass(frozen=True, slots=True)
class MatchSchedule:
    """How many games to play, and how many at once. Unlike its settings, this may change when a match is resumed."""

    games: int
    tables: int
    patience: float  # seconds for any answer that no clock times


class Match:
    """Plays the games that a match still lacks."""

    def __init__(
        self, settings: MatchSettings, folder: MatchFolder, on_game: Callable[[], None], warn: Callable[[str], None]
    ) -> None:
        self._settings = settings
        self._folder = folder
        self._on_game = on_game
        self._warn = warn
        self._warned: set[str] = set()

    async def play(self, schedule: MatchSchedule) -> None:
        """Play to the end. Raises `MatchError` if an engine cannot be made ready, which is no game and so no loss."""
        waiting = self._waiting(schedule.games)
        try:
            async with asyncio.TaskGroup() as group:
                for table in range(1, schedule.tables + 1):
                    group.create_task(self._run_table(table, waiting, schedule.patience))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    def _waiting(self, games: int) -> Iterator[tuple[int, list[str]]]:
        """Each opening is played twice, so that whoever it favours, it favours both engines alike."""
        twice = (opening for opening in openings(self._settings) for _ in _SEATS)
        for number, opening in zip(range(1, games + 1), twice, strict=False):
            if number not in self._folder.outcomes:
                yield number, opening

    async def _run_table(self, table: int, waiting: Iterator[tuple[int, list[str]]], patience: float) -> None:
        players = [
            EngineProcess(command, self._folder.path / f"{seat}-{table}.log", patience)
            for seat, command in zip(_SEATS, self._settings.commands, strict=True)
        ]
        try:
            for number, opening in waiting:
                for seat, player in zip(_SEATS, players, strict=True):
                    await self._prepare(seat, player)
                await self._play_game(number, opening, players)
            for player in players:
                await player.quit()
        finally:
            await asyncio.gather(*(player.kill() for player in players))

    async def _prepare(self, seat: str, player: EngineProcess) -> None:
        try:
            try:
                untold = await prepare(player, self._settings)
            except Fault:
                if not player.name:
                    raise
                await player.kill()  # it has run before, so the last game may have left it broken
                untold = await prepare(player, self._settings)
        except Fault as fault:
            raise MatchError(f"The {seat} engine {fault}. Its messages are in {player.log}") from None
        for what in untold:
            warning = f"The {seat} engine has no GTP command for {what}; see that its own options match."
            if warning not in self._warned:
                self._warned.add(warning)
                self._warn(warning)

    async def _play_game(self, number: int, opening: list[str], players: list[EngineProcess]) -> None:
        colors = (first_engine_color(number), first_engine_color(number).opponent)
        referee = MatchReferee(self._settings, dict(zip(colors, players, strict=True)))
        verdict = await referee.play(opening)
        names = {color: f"{player.name} ({seat})" for color, player, seat in zip(colors, players, _SEATS, strict=True)}
        self._folder.add(number, referee.game, verdict, names)
        if verdict.ending not in (Ending.COUNT, Ending.RESIGNATION):
            self._warn(f"Game {number}, with the first engine as {colors[0].name.title()}: {verdict.explanation}")
        self._on_game()
