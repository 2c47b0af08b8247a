"""The analysis commands' options, and the lines that they stream."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pyengine.engine import Reports
from pyengine.go import PASS, Color, Game, Grid
from pyengine.protocols.gtp.call import Call, color, integer, is_color, is_number, number, vertex
from pyengine.protocols.gtp.framing import GtpError
from pyengine.protocols.gtp.session import GtpSession
from pyengine.search.analysis import Analysis, Candidate, Outlook, Ownership
from pyengine.search.driver import Search
from pyengine.search.report import Detail
from pyengine.search.restrictions import FOCUS_WEIGHTS, Focus, Restrictions

_PV_FLAGS = ("pvVisits", "pvEdgeVisits")
_ROOT_MAPS = ("ownership", "ownershipStdev")
_MOVE_MAPS = ("movesOwnership", "movesOwnershipStdev")
_FLAGS = (*_PV_FLAGS, *_ROOT_MAPS, *_MOVE_MAPS, "rootInfo", "noResultValue")
_SHORTEST_INTERVAL = 0.01
_MANY = 10**9


@dataclass(slots=True)
class AnalysisOptions:
    """The arguments of an analysis command."""

    color: Color
    interval: float | None = None  # in seconds; without one, nothing is reported during the search
    min_moves: int = 0
    max_moves: int | None = None
    flags: set[str] = field(default_factory=set)
    restrictions: Restrictions = field(default_factory=Restrictions)

    @classmethod
    def read(cls, call: Call, game: Game) -> "AnalysisOptions":
        """Read "[COLOR] [INTERVAL] KEY VALUE ...". Raises `GtpError`."""
        args = call.args
        has_color = bool(args) and is_color(args[0])
        options = cls(color(args[0]) if has_color else game.to_play)
        args = args[has_color:]
        words = iter(["interval", *args] if args and is_number(args[0]) else args)
        restricted_by: dict[Color, str] = {}
        try:
            for key in words:
                if key in ("avoid", "allow"):
                    options._restrict(key, words, game.grid, restricted_by)
                elif key == "focus":
                    options.restrictions.focus = _read_focus(words, game.grid)
                else:
                    options._set(key, next(words, ""))
        except GtpError as error:
            raise GtpError(f"Could not parse the arguments of {call.name}: {error}") from None
        return options

    @property
    def needs_ownership(self) -> bool:
        return not self.flags.isdisjoint(_ROOT_MAPS + _MOVE_MAPS)

    def _set(self, key: str, value: str) -> None:
        if key == "interval":
            self.interval = max(number(value, key, 0, _MANY) / 100, _SHORTEST_INTERVAL)
        elif key == "minmoves":
            self.min_moves = integer(value, key, 0, _MANY)
        elif key == "maxmoves":
            self.max_moves = integer(value, key, 0, _MANY)
        elif key not in _FLAGS:
            raise GtpError(f"unknown option '{key}'")
        elif value.lower() == "true":
            self.flags.add(key)
        elif value.lower() == "false":
            self.flags.discard(key)
        else:
            raise GtpError(f"{key} takes true or false, not '{value}'")

    def _restrict(self, key: str, words: Iterator[str], grid: Grid, restricted_by: dict[Color, str]) -> None:
        player = color(next(words, ""))
        moves = [vertex(text, grid) for text in next(words, "").split(",") if text]
        depth = integer(next(words, ""), f"depth of {key}", 1)
        if player in restricted_by and "allow" in (key, restricted_by[player]):
            raise GtpError("a player's allow cannot be combined with another allow or an avoid")
        restricted_by[player] = key
        if key == "avoid":
            self.restrictions.avoid(player, moves, depth)
        else:
            self.restrictions.allow_only(player, moves, depth, grid)


def _read_focus(words: Iterator[str], grid: Grid) -> Focus:
    """Read "VERTEX[:WEIGHT],... SHARE"."""
    weights = {}
    for entry in filter(None, next(words, "").split(",")):
        move, has_weight, weight = entry.partition(":")
        weights[vertex(move, grid)] = number(weight, "weight of focus", *FOCUS_WEIGHTS) if has_weight else 1.0
    return Focus(weights, number(next(words, ""), "probability of focus", 0, 1))


class InfoStream:
    """Begins a command's stream, and writes to it in the dialect that the command's name asks for."""

    def __init__(self, session: GtpSession, call: Call) -> None:
        self.options = options = AnalysisOptions.read(call, session.game)
        self._is_leela = call.name.startswith("lz-")
        if self._is_leela and options.flags:
            raise GtpError(f"{min(options.flags)} is an option of kata-analyze, not of {call.name}")
        self._number_format = ".6g" if call.name.startswith("kata-") else "#.6g"  # old Sabaki needs the point
        self._reply = call.reply
        self._sign = session.settings.report.report_analysis_winrates_as.sign(options.color)
        self._detail = Detail(
            variation_length=session.settings.report.analysis_pv_len,
            shows_cleanup=session.game.cleanup,
            ownership=not options.flags.isdisjoint(_ROOT_MAPS),
            candidate_ownership=not options.flags.isdisjoint(_MOVE_MAPS),
            max_candidates=options.max_moves,
        )
        call.reply.begin_stream()

    def watch(self, search: Search) -> Reports | None:
        interval = self.options.interval
        return None if interval is None else Reports(lambda: self.send(search), interval, interval)

    def send(self, search: Search) -> None:
        analysis = search.report(self._detail)
        candidates = analysis.candidates + self._unsearched(analysis, search.position.board.grid)
        describe = self._leela_move if self._is_leela else self._move
        if parts := [describe(each, order) for order, each in enumerate(candidates[: self.options.max_moves])]:
            if "rootInfo" in self.options.flags:
                parts.append(self._root(analysis))
            self._reply.stream(" ".join([*parts, *self._maps(_ROOT_MAPS, analysis.ownership)]))

    def _unsearched(self, analysis: Analysis, grid: Grid) -> list[Candidate]:
        """The policy's next favourites, as far as minmoves asks for them, with the root's values."""
        missing = self.options.min_moves - len(analysis.candidates)
        if missing <= 0:
            return []
        priors = analysis.raw.policy.tolist()
        left_out = {grid.parse(each.move) for each in analysis.candidates}
        left_out.update(self.options.restrictions.avoided(analysis.to_play, 0))
        moves = [move for move in range(PASS, grid.area) if priors[move] >= 0 and move not in left_out]
        moves.sort(key=priors.__getitem__, reverse=True)
        return [_without_visits(grid.vertices[move], priors[move], analysis) for move in moves[:missing]]

    def _leela_move(self, candidate: Candidate, order: int) -> str:
        winrate, lcb = self._winrate(candidate.outlook.white_winrate), self._winrate(candidate.white_winrate_bound)
        return (
            f"info move {candidate.move} visits {candidate.visits} winrate {round(10_000 * winrate)} "
            f"prior {round(10_000 * candidate.prior)} lcb {round(10_000 * lcb)} "
            f"order {order} pv {' '.join(candidate.variation)}"
        )

    def _move(self, candidate: Candidate, order: int) -> str:
        flags = self.options.flags
        values = self._outlook(candidate.outlook)
        if "noResultValue" in flags:
            values["noResultValue"] = candidate.outlook.no_result
        values["prior"] = candidate.prior
        values["lcb"] = self._winrate(candidate.white_winrate_bound)
        values["utilityLcb"] = self._sign * candidate.white_utility_bound
        values["weight"] = candidate.weight
        parts = [f"info move {candidate.move} visits {candidate.visits} edgeVisits {candidate.edge_visits}"]
        parts.append(self._pairs(values))
        if candidate.mirrors:
            parts.append(f"isSymmetryOf {candidate.mirrors}")
        parts += [f"order {order} pv", *candidate.variation]
        for flag, counts in zip(_PV_FLAGS, (candidate.variation_visits, candidate.variation_edge_visits), strict=True):
            if flag in flags:
                parts += [flag, *map(str, counts)]
        return " ".join([*parts, *self._maps(_MOVE_MAPS, candidate.ownership)])

    def _root(self, analysis: Analysis) -> str:
        raw = analysis.raw
        values = self._outlook(analysis.outlook) | {
            "weight": analysis.weight,
            "rawStWrError": raw.win_loss_error,
            "rawStScoreError": raw.score_error,
            "rawVarTimeLeft": raw.variance_time,
        }
        return f"rootInfo visits {analysis.visits} {self._pairs(values)}"

    def _outlook(self, outlook: Outlook) -> dict[str, float]:
        return {
            "utility": self._sign * outlook.white_utility,
            "winrate": self._winrate(outlook.white_winrate),
            "scoreMean": self._sign * outlook.white_lead,
            "scoreStdev": outlook.score_stdev,
            "scoreLead": self._sign * outlook.white_lead,
            "scoreSelfplay": self._sign * outlook.white_score,
        }

    def _maps(self, names: tuple[str, str], ownership: Ownership | None) -> Iterator[str]:
        mean, stdev = names
        if ownership and mean in self.options.flags:
            yield f"{mean} {self._numbers(self._sign * each for each in ownership.white)}"
        if ownership and stdev in self.options.flags:
            yield f"{stdev} {self._numbers(ownership.stdev)}"

    def _winrate(self, white_winrate: float) -> float:
        return white_winrate if self._sign > 0 else 1 - white_winrate

    def _pairs(self, values: dict[str, float]) -> str:
        return " ".join(f"{key} {value:{self._number_format}}" for key, value in values.items())

    def _numbers(self, values: Iterable[float]) -> str:
        return " ".join([format(value, self._number_format) for value in values])


def _without_visits(move: str, prior: float, analysis: Analysis) -> Candidate:
    black_moves = analysis.to_play is Color.BLACK
    return Candidate(
        move=move,
        outlook=analysis.outlook,
        prior=prior,
        human_prior=None,
        visits=0,
        weight=0,
        edge_visits=0,
        edge_weight=0,
        selection_value=0,
        white_utility_bound=1 if black_moves else -1,
        white_winrate_bound=1 if black_moves else 0,
        variation=[move],
        variation_visits=[0],
        variation_edge_visits=[0],
        mirrors=None,
        ownership=None,
    )
