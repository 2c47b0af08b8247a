"""All that a review knows so far, from which its findings follow."""

from collections.abc import Mapping
from typing import Any, TypedDict

from pyengine.go import BLACK
from pyengine.review.estimates import Estimate
from pyengine.review.explanation import ownership_shift, theme_of
from pyengine.review.findings import (
    MISTAKE,
    PHASES,
    PLAYERS,
    VERSION,
    DamagedFindings,
    Findings,
    HumanOdds,
    KeyMistake,
    Loss,
    LossTally,
    Player,
    PlayerSummary,
    ReviewedMove,
    ReviewedTurn,
    ReviewWarning,
    checked_findings,
    require_shape,
)
from pyengine.review.main_line import MainLine
from pyengine.review.verdicts import Verdicts, judge

_KEY_MISTAKES = 5
_REPEAT_WITHIN = 12  # moves
_DECIDED_AT = 30 / 19  # a lead, in points for each line of the board, at which a loss counts half
_POINTS_PER_GAME = 10  # what losing the whole win rate adds to a mistake's weight


class _StoredState(TypedDict):
    settings: str
    keys: list[int]
    spent: list[int]
    estimates: list[Estimate | None]


class ReviewState:
    """A review's estimates so far, and the visits spent on each."""

    def __init__(self, main_line: MainLine, model: str, settings: str) -> None:
        """`settings` is any text that differs where the searches' results would."""
        self.main_line = main_line
        self.estimates: list[Estimate | None] = [None] * len(main_line.positions)
        self.spent = [0] * len(main_line.positions)  # more than a position's visits if its search had to start again
        self.earlier_seconds = 0.0
        self.warnings = list(main_line.assumptions)
        self._model = model
        self._settings = settings
        self._verdicts: Verdicts | None = None

    @property
    def verdicts(self) -> Verdicts:
        self._verdicts = self._verdicts or judge(self.main_line, self.estimates)
        return self._verdicts

    @property
    def losses(self) -> list[Loss | None]:
        return self.verdicts.losses

    def enter(self, turn: int, estimate: Estimate) -> None:
        """Record a position's new estimate."""
        self.estimates[turn], self._verdicts = estimate, None

    def resume(self, value: object) -> None:
        """Take over what still holds of earlier findings. Raises `ReviewError` if they cannot be read."""
        earlier = checked_findings(value)
        stored = earlier["state"]
        require_shape(stored, _StoredState, "findings.state")
        if earlier["model"] != self._model:
            return self.warn("other-network", f"The earlier review was by {earlier['model']}, so it was not used.")
        if stored["settings"] != self._settings:
            return self.warn("other-settings", "The earlier review had other search settings, so it was not used.")
        known = list(zip(stored["keys"], stored["spent"], stored["estimates"], strict=False))
        by_key = {each[0]: each for each in known}
        for index, reviewed in enumerate(self.main_line.positions):
            in_place = index < len(known) and known[index][0] == reviewed.key  # a position may come twice
            _, spent, estimate = known[index] if in_place else by_key.get(reviewed.key, (0, 0, None))
            if estimate:
                self._check(estimate, spent)
                self.spent[index] = spent
                self.enter(index, estimate)
        self.earlier_seconds = max(earlier["seconds"], 0) * min(sum(self.spent) / max(earlier["visits"], 1), 1)
        if stored["keys"] != [reviewed.key for reviewed in self.main_line.positions]:
            kept = f"{sum(map(bool, self.estimates))} of its {len(self.estimates)} positions"
            self.warn("game-changed", f"The game differs from the one reviewed earlier; {kept} could be kept.")
        return None

    def warn(self, code: str, message: str) -> None:
        self.warnings.append(ReviewWarning(code=code, message=message))

    def key_moves(self, count: int = _KEY_MISTAKES) -> dict[int, list[int]]:
        """The moves of each player's most decisive mistakes, in that order, with the moves that repeat them."""
        plies = self.main_line.plies
        mistakes = {index: loss for index, loss in enumerate(self.losses) if loss and loss["points"] >= MISTAKE}
        chosen: dict[int, list[int]] = {}
        for index in sorted(mistakes, key=lambda index: -self._weight(index, mistakes[index])):
            own = [other for other in chosen if plies[other].color is plies[index].color]
            alike = (other for other in own if mistakes[other]["best"] == mistakes[index]["best"])
            repeated = next((other for other in alike if abs(other - index) <= _REPEAT_WITHIN), None)
            if repeated is not None:
                chosen[repeated].append(index)
            elif len(own) < count:
                chosen[index] = []
        return chosen

    def findings(self, seconds: float, progress: float, done: bool, odds: Mapping[int, HumanOdds]) -> Findings:
        """The findings as they stand."""
        main_line, visits = self.main_line, sum(self.spent)
        moves = [
            ReviewedMove(color=ply.color.value, move=ply.move, phase=ply.phase, loss=loss)
            for ply, loss in zip(main_line.plies, self.losses, strict=True)
        ]
        return Findings(
            version=VERSION,
            model=self._model,
            size=[main_line.grid.width, main_line.grid.height],
            rules=main_line.terms.rules_name,
            komi=main_line.terms.komi,
            handicap=main_line.terms.handicap,
            done=done,
            progress=round(progress, 4),
            visits=visits,
            visitsPerMove=round(visits / len(main_line.positions), 1),
            seconds=round(seconds, 3),
            warnings=list(self.warnings),
            turns=list(map(_turn, self.estimates[: len(moves) + 1], self.verdicts.leads)),
            moves=moves,
            keyMistakes=[self._mistake(index, repeats, odds.get(index)) for index, repeats in self.key_moves().items()],
            players={player: _summary(moves, player) for player in PLAYERS},
            state=self._stored_state(),
        )

    def _check(self, estimate: Estimate, spent: int) -> None:
        grid = self.main_line.grid
        is_map = estimate["ownership"].isascii() and len(estimate["ownership"]) in (0, grid.area)
        is_line = all(move in grid.vertices for move in estimate["line"].split(" "))
        if not (is_map and is_line and estimate["visits"] > 0 and spent > 0 and estimate["unrest"] >= 0):
            raise DamagedFindings("their state does not fit the game")

    def _weight(self, index: int, loss: Loss) -> float:
        """Points count for less where the game was decided with or without them, and where they are in doubt."""
        ply, grid = self.main_line.plies[index], self.main_line.grid
        lead = self.verdicts.leads[ply.after] * (1 if ply.color is BLACK else -1)
        margin = max(lead, -lead - loss["points"], 0) / (_DECIDED_AT * grid.area**0.5)
        return float(
            max(loss["points"] - loss["error"] / 2, 1) / (1 + margin * margin) + _POINTS_PER_GAME * loss["winrate"]
        )

    def _mistake(self, index: int, repeats: list[int], odds: HumanOdds | None) -> KeyMistake:
        ply, loss, grid = self.main_line.plies[index], self.losses[index], self.main_line.grid
        before, after = self.estimates[ply.before], self.estimates[ply.after]
        assert loss
        assert before
        assert after
        shift = None
        if before["ownership"] and after["ownership"]:
            board = self.main_line.positions[ply.before].position.board
            shift = ownership_shift(board, ply.color, before["ownership"], after["ownership"])
        return KeyMistake(
            number=index + 1,
            color=ply.color.value,
            move=ply.move,
            phase=ply.phase,
            loss=loss,
            betterLine=before["line"].split(),
            punishment=after["line"].split(),
            theme=theme_of(grid, ply.color, grid.parse(ply.move), grid.parse(loss["best"]), shift),
            repeats=sorted(other + 1 for other in repeats),
            ownership=shift,
            human=odds,
        )

    def _stored_state(self) -> dict[str, Any]:
        """Maps of ownership are large, so only those of likely key mistakes go in."""
        plies = [self.main_line.plies[index] for index in self.key_moves(2 * _KEY_MISTAKES)]
        mapped = {turn for ply in plies for turn in (ply.before, ply.after)}
        estimates: list[Estimate | None] = [
            {**estimate, "ownership": ""} if estimate and turn not in mapped else estimate
            for turn, estimate in enumerate(self.estimates)
        ]
        keys = [reviewed.key for reviewed in self.main_line.positions]
        return dict(_StoredState(settings=self._settings, keys=keys, spent=list(self.spent), estimates=estimates))


def _turn(estimate: Estimate | None, lead: float) -> ReviewedTurn | None:
    if estimate is None:
        return None
    return ReviewedTurn(blackLead=round(lead, 1) or 0.0, blackWinrate=estimate["winrate"], visits=estimate["visits"])


def _summary(moves: list[ReviewedMove], player: Player) -> PlayerSummary:
    def tally(*phases: str) -> LossTally:
        own = (move["loss"] for move in moves if move["color"] == player and move["phase"] in phases)
        points = [loss["points"] for loss in own if loss]
        mistakes = sum(each >= MISTAKE for each in points)
        return LossTally(moves=len(points), pointsLost=round(sum(points), 1), mistakes=mistakes)

    return PlayerSummary(
        total=tally(*PHASES), opening=tally("opening"), middle=tally("middle"), endgame=tally("endgame")
    )
