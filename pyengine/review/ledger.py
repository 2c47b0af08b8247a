"""All that a review knows so far, from which its findings follow."""

from collections.abc import Mapping
from typing import Any, TypedDict

from pyengine.go import BLACK
from pyengine.review.course import Course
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
    Loss,
    Mistake,
    Move,
    Notice,
    Player,
    Summary,
    Tally,
    Turn,
    checked_findings,
    require_shape,
)
from pyengine.review.verdicts import Verdicts, judge

_KEY_MISTAKES = 5
_REPEAT_WITHIN = 12  # moves
_DECIDED_AT = 30 / 19  # a lead, in points for each line of the board, at which a loss counts half
_POINTS_PER_GAME = 10  # what losing the whole win rate adds to a mistake's weight


class _State(TypedDict):
    settings: str
    keys: list[int]
    spent: list[int]
    estimates: list[Estimate | None]


class Ledger:
    def __init__(self, course: Course, model: str, settings: str) -> None:
        """`settings` is any text that differs where the searches' results would."""
        self.course = course
        self.estimates: list[Estimate | None] = [None] * len(course.spots)
        self.spent = [0] * len(course.spots)  # more than a spot's visits if its search had to start again
        self.earlier_seconds = 0.0
        self.warnings = list(course.assumptions)
        self._model = model
        self._settings = settings
        self._verdicts: Verdicts | None = None

    @property
    def verdicts(self) -> Verdicts:
        self._verdicts = self._verdicts or judge(self.course, self.estimates)
        return self._verdicts

    @property
    def losses(self) -> list[Loss | None]:
        return self.verdicts.losses

    def enter(self, spot: int, estimate: Estimate) -> None:
        self.estimates[spot], self._verdicts = estimate, None

    def resume(self, value: object) -> None:
        """Take over what still holds of earlier findings. Raises `ReviewError` if they cannot be read."""
        earlier = checked_findings(value)
        state = earlier["state"]
        require_shape(state, _State, "findings.state")
        if earlier["model"] != self._model:
            return self.warn("other-network", f"The earlier review was by {earlier['model']}, so it was not used.")
        if state["settings"] != self._settings:
            return self.warn("other-settings", "The earlier review had other search settings, so it was not used.")
        known = list(zip(state["keys"], state["spent"], state["estimates"], strict=False))
        by_key = {each[0]: each for each in known}
        for index, spot in enumerate(self.course.spots):
            in_place = index < len(known) and known[index][0] == spot.key  # a position may come twice
            _, spent, estimate = known[index] if in_place else by_key.get(spot.key, (0, 0, None))
            if estimate:
                self._check(estimate, spent)
                self.spent[index] = spent
                self.enter(index, estimate)
        self.earlier_seconds = max(earlier["seconds"], 0) * min(sum(self.spent) / max(earlier["visits"], 1), 1)
        if state["keys"] != [spot.key for spot in self.course.spots]:
            kept = f"{sum(map(bool, self.estimates))} of its {len(self.estimates)} positions"
            self.warn("game-changed", f"The game differs from the one reviewed earlier; {kept} could be kept.")
        return None

    def warn(self, code: str, message: str) -> None:
        self.warnings.append(Notice(code=code, message=message))

    def key_moves(self, count: int = _KEY_MISTAKES) -> dict[int, list[int]]:
        """The steps of each player's most decisive mistakes, in that order, with the steps that repeat them."""
        steps = self.course.steps
        mistakes = {index: loss for index, loss in enumerate(self.losses) if loss and loss["points"] >= MISTAKE}
        chosen: dict[int, list[int]] = {}
        for index in sorted(mistakes, key=lambda index: -self._weight(index, mistakes[index])):
            own = [other for other in chosen if steps[other].color is steps[index].color]
            alike = (other for other in own if mistakes[other]["best"] == mistakes[index]["best"])
            repeated = next((other for other in alike if abs(other - index) <= _REPEAT_WITHIN), None)
            if repeated is not None:
                chosen[repeated].append(index)
            elif len(own) < count:
                chosen[index] = []
        return chosen

    def findings(self, seconds: float, progress: float, done: bool, odds: Mapping[int, HumanOdds]) -> Findings:
        course, visits = self.course, sum(self.spent)
        moves = [
            Move(color=step.color.value, move=step.move, phase=step.phase, loss=loss)
            for step, loss in zip(course.steps, self.losses, strict=True)
        ]
        return Findings(
            version=VERSION,
            model=self._model,
            size=[course.grid.width, course.grid.height],
            rules=course.terms.rules_name,
            komi=course.terms.komi,
            handicap=course.terms.handicap,
            done=done,
            progress=round(progress, 4),
            visits=visits,
            visitsPerMove=round(visits / len(course.spots), 1),
            seconds=round(seconds, 3),
            warnings=list(self.warnings),
            turns=list(map(_turn, self.estimates[: len(moves) + 1], self.verdicts.leads)),
            moves=moves,
            keyMistakes=[self._mistake(index, repeats, odds.get(index)) for index, repeats in self.key_moves().items()],
            players={player: _summary(moves, player) for player in PLAYERS},
            state=self._state(),
        )

    def _check(self, estimate: Estimate, spent: int) -> None:
        grid = self.course.grid
        is_map = estimate["ownership"].isascii() and len(estimate["ownership"]) in (0, grid.area)
        is_line = all(move in grid.vertices for move in estimate["line"].split(" "))
        if not (is_map and is_line and estimate["visits"] > 0 and spent > 0 and estimate["unrest"] >= 0):
            raise DamagedFindings("their state does not fit the game")

    def _weight(self, index: int, loss: Loss) -> float:
        """Points count for less where the game was decided with or without them, and where they are in doubt."""
        step, grid = self.course.steps[index], self.course.grid
        lead = self.verdicts.leads[step.after] * (1 if step.color is BLACK else -1)
        margin = max(lead, -lead - loss["points"], 0) / (_DECIDED_AT * grid.area**0.5)
        return float(
            max(loss["points"] - loss["error"] / 2, 1) / (1 + margin * margin) + _POINTS_PER_GAME * loss["winrate"]
        )

    def _mistake(self, index: int, repeats: list[int], odds: HumanOdds | None) -> Mistake:
        step, loss, grid = self.course.steps[index], self.losses[index], self.course.grid
        before, after = self.estimates[step.before], self.estimates[step.after]
        assert loss
        assert before
        assert after
        shift = None
        if before["ownership"] and after["ownership"]:
            board = self.course.spots[step.before].position.board
            shift = ownership_shift(board, step.color, before["ownership"], after["ownership"])
        return Mistake(
            number=index + 1,
            color=step.color.value,
            move=step.move,
            phase=step.phase,
            loss=loss,
            betterLine=before["line"].split(),
            punishment=after["line"].split(),
            theme=theme_of(grid, step.color, grid.parse(step.move), grid.parse(loss["best"]), shift),
            repeats=sorted(other + 1 for other in repeats),
            ownership=shift,
            human=odds,
        )

    def _state(self) -> dict[str, Any]:
        """Maps of ownership are large, so only those of likely key mistakes go in."""
        steps = [self.course.steps[index] for index in self.key_moves(2 * _KEY_MISTAKES)]
        mapped = {spot for step in steps for spot in (step.before, step.after)}
        estimates: list[Estimate | None] = [
            {**estimate, "ownership": ""} if estimate and spot not in mapped else estimate
            for spot, estimate in enumerate(self.estimates)
        ]
        keys = [spot.key for spot in self.course.spots]
        return dict(_State(settings=self._settings, keys=keys, spent=list(self.spent), estimates=estimates))


def _turn(estimate: Estimate | None, lead: float) -> Turn | None:
    if estimate is None:
        return None
    return Turn(blackLead=round(lead, 1) or 0.0, blackWinrate=estimate["winrate"], visits=estimate["visits"])


def _summary(moves: list[Move], player: Player) -> Summary:
    def tally(*phases: str) -> Tally:
        own = (move["loss"] for move in moves if move["color"] == player and move["phase"] in phases)
        points = [loss["points"] for loss in own if loss]
        mistakes = sum(each >= MISTAKE for each in points)
        return Tally(moves=len(points), pointsLost=round(sum(points), 1), mistakes=mistakes)

    return Summary(total=tally(*PHASES), opening=tally("opening"), middle=tally("middle"), endgame=tally("endgame"))
