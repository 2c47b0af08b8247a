"""All that a review knows so far, from which its findings follow."""

from collections.abc import Mapping
from typing import Any, TypedDict

from pyengine.go import BLACK
from pyengine.review.course import Course
from pyengine.review.estimates import Estimate, without_ownership
from pyengine.review.explanation import ownership_shift, theme_of
from pyengine.review.findings import (
    MISTAKE,
    PHASES,
    PLAYERS,
    VERSION,
    Findings,
    HumanOdds,
    Loss,
    Mistake,
    Move,
    Notice,
    Player,
    ReviewError,
    Summary,
    Tally,
    Turn,
    checked_findings,
    require_shape,
)
from pyengine.review.verdicts import judge

_KEY_MISTAKES = 5
_REPEAT_WITHIN = 12  # moves
_DECIDED_AT = 25 / 19  # a lead, in points for each line of the board, at which a loss counts half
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
        self.losses: list[Loss | None] = [None] * len(course.steps)
        self.earlier_seconds = 0.0
        self.warnings = list(course.assumptions)
        self._model = model
        self._settings = settings
        self._steps_by_spot: list[list[int]] = [[] for _ in course.spots]
        for index, step in enumerate(course.steps):
            self._steps_by_spot[step.before].append(index)
            self._steps_by_spot[step.after].append(index)

    def enter(self, spot: int, estimate: Estimate) -> None:
        self.estimates[spot] = estimate
        for index in self._steps_by_spot[spot]:
            step = self.course.steps[index]
            before, after = self.estimates[step.before], self.estimates[step.after]
            if before and after:
                self.losses[index] = judge(step, before, after)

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
            rules=course.rules_name,
            komi=course.rules.komi,
            done=done,
            progress=round(progress, 4),
            visits=visits,
            visitsPerMove=round(visits / len(course.spots), 1),
            seconds=round(seconds, 3),
            warnings=list(self.warnings),
            turns=[_turn(estimate) for estimate in self.estimates[: len(moves) + 1]],
            moves=moves,
            keyMistakes=[self._mistake(index, repeats, odds.get(index)) for index, repeats in self.key_moves().items()],
            players={player: _summary(moves, player) for player in PLAYERS},
            state=self._state(),
        )

    def _check(self, estimate: Estimate, spent: int) -> None:
        grid = self.course.grid
        for line in filter(None, (estimate["own"], estimate["rival"])):
            is_map = line["ownership"].isascii() and len(line["ownership"]) in (0, grid.area)
            is_line = all(move in grid.vertices for move in line["moves"].split(" "))
            if not (is_map and is_line and line["visits"] > 0 and spent > 0 and estimate["unrest"] >= 0):
                raise ReviewError("The findings are damaged: their state does not fit the game.")

    def _weight(self, index: int, loss: Loss) -> float:
        """Points count for less where the game was decided with or without them."""
        step, grid = self.course.steps[index], self.course.grid
        after = self.estimates[step.after]
        assert after
        lead = after["own"]["lead"] * (1 if step.color is BLACK else -1)
        margin = max(lead, -lead - loss["points"], 0) / (_DECIDED_AT * grid.area**0.5)
        return float(loss["points"] / (1 + margin * margin) + _POINTS_PER_GAME * loss["winrate"])

    def _mistake(self, index: int, repeats: list[int], odds: HumanOdds | None) -> Mistake:
        step, loss, grid = self.course.steps[index], self.losses[index], self.course.grid
        before, after = self.estimates[step.before], self.estimates[step.after]
        assert loss
        assert before
        assert after
        better, played = before["rival"] or before["own"], after["own"]
        shift = None
        if better["ownership"] and played["ownership"]:
            board = self.course.spots[step.before].position.board
            shift = ownership_shift(board, step.color, better["ownership"], played["ownership"])
        return Mistake(
            number=index + 1,
            color=step.color.value,
            move=step.move,
            phase=step.phase,
            loss=loss,
            betterLine=better["moves"].split(),
            punishment=played["moves"].split(),
            theme=theme_of(grid, step.color, grid.parse(step.move), grid.parse(loss["best"]), shift),
            repeats=sorted(other + 1 for other in repeats),
            ownership=shift,
            human=odds,
        )

    def _state(self) -> dict[str, Any]:
        """Maps of ownership are large, so only those of likely key mistakes go in."""
        steps = [self.course.steps[index] for index in self.key_moves(2 * _KEY_MISTAKES)]
        mapped = {spot for step in steps for spot in (step.before, step.after)}
        estimates = [
            without_ownership(estimate) if estimate and spot not in mapped else estimate
            for spot, estimate in enumerate(self.estimates)
        ]
        keys = [spot.key for spot in self.course.spots]
        return dict(_State(settings=self._settings, keys=keys, spent=list(self.spent), estimates=estimates))


def _turn(estimate: Estimate | None) -> Turn | None:
    if estimate is None:
        return None
    own = estimate["own"]
    return Turn(blackLead=round(own["lead"], 1), blackWinrate=round(own["winrate"], 3), visits=own["visits"])


def _summary(moves: list[Move], player: Player) -> Summary:
    def tally(*phases: str) -> Tally:
        own = (move["loss"] for move in moves if move["color"] == player and move["phase"] in phases)
        points = [loss["points"] for loss in own if loss]
        mistakes = sum(each >= MISTAKE for each in points)
        return Tally(moves=len(points), pointsLost=round(sum(points), 1), mistakes=mistakes)

    return Summary(total=tally(*PHASES), opening=tally("opening"), middle=tally("middle"), endgame=tally("endgame"))
