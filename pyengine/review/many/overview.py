"""All the reviews in a folder: as a page with a player's trends, and as a table for a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from pyengine.records.dates import iso_date
from pyengine.review import wording
from pyengine.review.findings import PHASES, PLAYERS, KeyMistake, LossTally, Player, PlayerSummary, ReviewError
from pyengine.review.many.folder import INDEX, TABLE, About, ReviewFolder, Saved, has_sign, write_keeping_edits
from pyengine.review.many.naming import digest
from pyengine.review.many.sources import Failure
from pyengine.review.report.charts import trend_chart
from pyengine.review.report.game import phase_table, points_lost
from pyengine.review.report.markup import GENERATOR, Content, Markup, name_of, page, stone, table, tag

_COLUMNS = (
    "report,file,date,color,player,opponent,result,size,moves,points_lost,points_lost_per_move,mistakes,"
    "opening_points_lost,middle_points_lost,endgame_points_lost,key_mistakes,model,visits_per_move,finished"
)
_TABLE_HASH = re.compile(rb'data-table-hash="(\w+)"')  # the index remembers the table that was written with it
_LONGEST_TEXT = 200
_WORST_SHOWN = 5


@dataclass(frozen=True, slots=True)
class _GameSummary:
    """The little that is needed of a review, so that thousands fit in memory."""

    name: str
    about: About
    size: str
    model: str
    depth: float
    is_done: bool
    players: dict[Player, PlayerSummary]
    mistakes: list[KeyMistake]

    @property
    def link(self) -> str:
        return quote(f"{self.name}.html")

    @property
    def date(self) -> str:
        return iso_date(self.about["date"])

    def player(self, color: Player) -> str:
        return (self.about["black"] if color == "B" else self.about["white"])[:_LONGEST_TEXT]

    def opponent(self, color: Player) -> str:
        return self.player("W" if color == "B" else "B")

    def loss_per_move(self, color: Player) -> float:
        total = self.players[color]["total"]
        return total["pointsLost"] / max(total["moves"], 1)


_Side = tuple[_GameSummary, Player]


def check_room(folder: ReviewFolder) -> None:
    """Raises `ReviewError` if the overview would replace somebody else's file."""
    index, spreadsheet = folder.path / INDEX, folder.path / TABLE
    path, sign = (index, GENERATOR) if index.exists() else (spreadsheet, "report,file,")
    if path.exists() and not has_sign(path, sign):
        raise ReviewError(f"{path} is not a review's, and would be replaced. Choose another folder.")


def write_overview(folder: ReviewFolder, aliases: Sequence[str], failures: Sequence[Failure]) -> list[str]:
    """Write the index and the table, if there is more than one game, and return warnings.

    `aliases` are the names of the player whose trends are shown; by default, the name that is in most games.
    """
    games = sorted((_game(name, saved) for name, saved in folder.reviews()), key=lambda game: (game.date, game.name))
    distinct = {game.about["recordHash"]: game for game in games}.values()  # a game may have been saved twice
    names = Counter(name for game in distinct for name in dict.fromkeys(map(game.player, PLAYERS)) if name)
    wanted = list(aliases) or [name for name, count in names.most_common(1) if count > 1]
    folded = {name.casefold() for name in wanted}
    sides = [(game, color) for game in distinct for color in PLAYERS if game.player(color).casefold() in folded]
    unknown = [alias for alias in aliases if alias.casefold() not in map(str.casefold, names)]
    warnings = [f'No reviewed game has a player named "{alias}".' for alias in unknown]
    index, spreadsheet = folder.path / INDEX, folder.path / TABLE
    if len(games) > 1 or index.exists():
        written = _TABLE_HASH.search(index.read_bytes()) if index.exists() else None
        rows = _spreadsheet(games)
        files = {spreadsheet: rows, index: _index(games, ", ".join(wanted), sides, failures, digest(rows))}
        warnings += filter(None, [write_keeping_edits(files, spreadsheet, written[1].decode() if written else "")])
    return warnings


def _game(name: str, saved: Saved) -> _GameSummary:
    mistakes: list[KeyMistake] = [{**each, "ownership": None} for each in saved["keyMistakes"]]
    size, depth = "x".join(map(str, saved["size"])), saved["visitsPerMove"]
    return _GameSummary(name, saved["source"], size, saved["model"], depth, saved["done"], saved["players"], mistakes)


def _spreadsheet(games: list[_GameSummary]) -> str:
    text = io.StringIO()
    text.write(f"\ufeff{_COLUMNS}\r\n")  # without the mark, Excel takes UTF-8 for its own code page
    for game in games:
        for color in PLAYERS:
            summary, total, about = game.players[color], game.players[color]["total"], game.about
            key_moves = " ".join(str(each["number"]) for each in game.mistakes if each["color"] == color)
            row = [
                *(f"{game.name}.html", about["file"], game.date, color, game.player(color), game.opponent(color)),
                *(about["result"][:_LONGEST_TEXT], game.size, total["moves"], total["pointsLost"]),
                *(round(game.loss_per_move(color), 2), total["mistakes"]),
                *(summary[phase]["pointsLost"] for phase in PHASES),
                *(key_moves, game.model, game.depth, "yes" if game.is_done else "no"),
            ]
            csv.writer(text).writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs what starts like a formula. Some also start a cell after a semicolon, a tab or a line."""
    return re.sub(r"(^|[;\t\r\n])(?=[ \"]*[=+@-])", r"\1'", cell)


def _index(
    games: list[_GameSummary], player: str, sides: list[_Side], failures: Sequence[Failure], table_hash: str
) -> str:
    def cell(game: _GameSummary, color: Player) -> Content:
        mistakes = wording.counted(game.players[color]["total"]["mistakes"], "mistake")
        facts = f"{game.loss_per_move(color):.1f} a move, {mistakes}"
        return stone(color), name_of(game.player(color) or wording.color_name(color)), tag("div.note", facts)

    def row(game: _GameSummary) -> list[Content]:
        facts = [
            game.date,
            game.about["result"][:20],
            game.size,
            wording.counted(game.depth, "visit"),
            "unfinished" * (not game.is_done),
        ]
        title = name_of(re.split(r"[/\\]", game.about["file"])[-1])
        return [
            [tag("a", title, href=game.link), tag("div.note", " · ".join(filter(None, facts)))],
            cell(game, "B"),
            cell(game, "W"),
        ]

    return page(
        "Game reviews",
        tag("h1", "Game reviews"),
        tag(
            "p.note",
            f"{wording.counted(len(games), 'game')}. The numbers are also in ",
            tag("a", TABLE, href=TABLE, data_table_hash=table_hash),
            ".",
        ),
        _trends(player, sides) if sides else tag("p.note", "For one player's trends, run again with --player NAME."),
        tag("h2", "Games"),
        tag(
            "p.note", "With the points that each player lost for each move, and the visits for each move of the review."
        ),
        tag("div.card.games", table(["Game", "Black", "White"], map(row, reversed(games)))),
        [tag("h2", "Not reviewed"), tag("ul", (tag("li", each.message) for each in failures))] if failures else None,
    )


def _trends(player: str, sides: list[_Side]) -> Iterator[Content]:
    def added(part: Literal["total", "opening", "middle", "endgame"]) -> LossTally:
        tallies = [game.players[color][part] for game, color in sides]
        moves, mistakes = sum(each["moves"] for each in tallies), sum(each["mistakes"] for each in tallies)
        return LossTally(moves=moves, pointsLost=sum(each["pointsLost"] for each in tallies), mistakes=mistakes)

    summary = PlayerSummary(
        total=added("total"), opening=added("opening"), middle=added("middle"), endgame=added("endgame")
    )
    wins, losses = (
        sum(
            game.about["result"].upper().startswith(f"{other}+")
            for game, color in sides
            for other in PLAYERS
            if (other == color) is won
        )
        for won in (True, False)
    )
    by_phase = {wording.PHASE_NAMES[phase]: summary[phase]["pointsLost"] for phase in PHASES}
    costliest = max(by_phase, key=by_phase.__getitem__).lower()
    yield tag("h2", name_of(player))
    yield tag(
        "p", f"{wording.counted(len(sides), 'game')}: {wins} won, {losses} lost. Most points go in the {costliest}."
    )
    dots = [
        (game.loss_per_move(color), game.link, f"{game.date} against {game.opponent(color) or 'an unnamed player'}")
        for game, color in sides
        if game.players[color]["total"]["moves"]
    ]
    if len(dots) > 1:
        caption = "Points lost per move in each game, the oldest first. The line is the mean of the last five."
        yield tag("figure.card", trend_chart(dots, sides[0][0].date, sides[-1][0].date), tag("figcaption", caption))
    mistakes = [(game, each) for game, color in sides for each in game.mistakes if each["color"] == color]
    yield tag("div.pair", tag("section.card", tag("h3", "By phase"), phase_table(summary)), _themes(mistakes))
    if worst := sorted(mistakes, key=lambda pair: -pair[1]["loss"]["points"])[:_WORST_SHOWN]:
        yield tag("section.card", tag("h3", "The costliest key mistakes"), tag("ol", (_entry(*each) for each in worst)))


def _themes(mistakes: list[tuple[_GameSummary, KeyMistake]]) -> Markup | None:
    counts = Counter(mistake["theme"] for _, mistake in mistakes)
    points = {theme: sum(m["loss"]["points"] for _, m in mistakes if m["theme"] == theme) for theme in counts}
    rows = [[wording.THEME_NAMES[theme], str(count), f"{points[theme]:,.0f}"] for theme, count in counts.most_common()]
    heading = tag("h3", "What keeps going wrong")
    return tag("section.card", heading, table(["Key mistakes", "Times", "Points"], rows)) if rows else None


def _entry(game: _GameSummary, mistake: KeyMistake) -> Markup:
    opponent = name_of(game.opponent(mistake["color"]) or "an unnamed player")
    link = tag("a", f"Move {mistake['number']} against ", opponent, href=f"{game.link}#move-{mistake['number']}")
    return tag("li", link, " lost ", points_lost(mistake["loss"]), f". {wording.THEME_NAMES[mistake['theme']]}.")
