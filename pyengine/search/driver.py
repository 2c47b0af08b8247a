"""One search from start to finish: its root, its loop and its limits."""

import asyncio
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from math import inf
from time import monotonic

from pyengine.go import Color, Point, Position
from pyengine.inference.cache import bytes_held_by
from pyengine.inference.evaluator import Evaluator
from pyengine.model.decoding import UNKNOWN, Evaluation, Policy, average
from pyengine.model.symmetry import SYMMETRIES
from pyengine.search import backup, human
from pyengine.search.analysis import Analysis, Outlook
from pyengine.search.choice import MoveChooser
from pyengine.search.leaves import Leaves
from pyengine.search.mirror import Mirror
from pyengine.search.node import Node
from pyengine.search.params import Limits, SearchParams
from pyengine.search.playouts import Playouts
from pyengine.search.questions import Questions
from pyengine.search.report import Detail, Reporter
from pyengine.search.restrictions import Restrictions
from pyengine.search.root import Root
from pyengine.search.selection import Selector
from pyengine.search.tree import Steps, Tree
from pyengine.search.utility import Utility

_TIME_SLICE = 0.01
_STEPS_PER_CLOCK_READING = 64  # under Pyodide a reading costs more than a step
_LEAST_VISITS_IN_TIME = 2  # the root and one move, however little time there is
_NODE_BYTES = 1800  # a node with its edge, position, board and table entries, without its evaluation
_BYTES_PER_POINT = 2  # for the sets of points in those
_KEPT_WHEN_FOLDING = 0.6


@dataclass(frozen=True, slots=True)
class Plan:
    """Everything but the position that shapes a tree. A tree is reused only under an equal plan."""

    params: SearchParams
    player: Color  # whom the search is for: the opponent of the player to move, when pondering
    keeps_ownership: bool = False
    restrictions: Restrictions = field(default_factory=Restrictions)


@dataclass(frozen=True, slots=True)
class _Underway:
    """The parts that exist once the root has been evaluated."""

    playouts: Playouts
    chooser: MoveChooser
    reporter: Reporter
    bytes_per_node: int


class Search:
    """A Monte Carlo graph search of one position.

    Call `run` once. All else may be called at any time, also while it runs.
    """

    def __init__(
        self, position: Position, plan: Plan, evaluators: Sequence[Evaluator], earlier: "Search | None" = None
    ) -> None:
        """`evaluators` are the main network's, then a human-style one's if that is to be heard.

        The search takes over what `earlier`, a finished one, knows of this position. That one is of no use afterwards.
        """
        self._mirror = Mirror.detect(position) if plan.params.anti_mirror else None
        if self._mirror:
            keeps_ownership = plan.keeps_ownership or self._mirror.holds_centre
            plan = replace(plan, params=Mirror.params(plan.params), keeps_ownership=keeps_ownership)
        self.position = position
        self.plan = plan
        self.max_bytes = 1 << 62
        self._evaluators = evaluators
        self._random = random.Random(plan.params.search_rand_seed)
        self.tree: Tree
        if (
            earlier
            and _same_tree(earlier.plan, plan, earlier.position is position)
            and earlier.tree.move_root(position)
        ):
            self.tree = earlier.tree
        else:
            self.tree = Tree(position, plan.params)
        self._reused_visits = self.tree.root.visits
        self._underway: _Underway | None = None
        self._wake = asyncio.Event()
        self._is_stopped = False
        self._hurry_at = self._time_up_at = inf

    @property
    def visits(self) -> int:
        """The root's visits, with those of a reused tree."""
        return self.tree.root.visits

    @property
    def new_visits(self) -> int:
        """The playouts of this search alone."""
        return self._underway.playouts.finished + (not self._reused_visits) if self._underway else 0

    @property
    def has_result(self) -> bool:
        """Whether the root has been evaluated, so that there is something to report."""
        return self._underway is not None

    @property
    def bytes_used(self) -> int:
        return self.tree.size * self._underway.bytes_per_node if self._underway else 0

    @property
    def policy(self) -> Policy:
        """The network's policy at the root."""
        evaluation = self.tree.root.evaluation
        assert evaluation is not None
        return evaluation.policy

    def hurry_at(self, moment: float) -> None:
        """Make `run` return at this `monotonic` time. Unlike a limit, it waits for no more than the root's policy."""
        self._hurry_at = moment

    def stop(self) -> None:
        """Make `run` return without waiting for the batches in flight."""
        self._is_stopped = True
        self._wake.set()

    def report(self, detail: Detail) -> Analysis:
        """The analysis so far."""
        return self._result().reporter.report(detail)

    def outlook(self) -> Outlook:
        """The root's values so far."""
        return self._result().reporter.outlook()

    def choose_move(self) -> Point:
        """The move to play, drawn with the temperature."""
        return self._result().chooser.choose(self._random)

    async def run(self, limits: Limits) -> None:
        """Search until a limit, `stop` or `hurry_at`. Raises `InferenceError` if the device fails."""
        self._time_up_at = monotonic() + limits.max_time
        if not await self._begin():
            return
        underway = self._result()
        playouts = underway.playouts
        wanted = min(limits.max_visits - self._reused_visits, limits.max_playouts)
        most_finished = wanted - (not self._reused_visits)  # the root's evaluation was the first visit
        most_in_flight = self._most_in_flight(wanted)
        least_nodes = 2 * (self.position.board.grid.area + most_in_flight)  # or folding could never get below it
        loop = asyncio.get_running_loop()
        moments = (self._time_up_at, self._hurry_at)
        alarms = [loop.call_later(min(moment - monotonic() + 0.001, 86_400), self._wake.set) for moment in moments]
        try:
            while True:
                self._wake.clear()
                playouts.collect()
                if playouts.finished >= most_finished or self._must_end:
                    return
                most_nodes = max(self.max_bytes // underway.bytes_per_node, least_nodes)
                if self.tree.size > most_nodes:
                    playouts.abandon()
                    await self._work_through(self.tree.fold(int(most_nodes * _KEPT_WHEN_FOLDING)))
                elif playouts.start(most_in_flight, most_finished, monotonic() + _TIME_SLICE) or not playouts.in_flight:
                    # A run of cached results never waits for the network, and would never let "terminate" in.
                    await asyncio.sleep(0)
                else:
                    await self._wake.wait()
        finally:
            for alarm in alarms:
                alarm.cancel()
            playouts.abandon()

    @property
    def _must_end(self) -> bool:
        now = monotonic()
        if self._is_stopped or now >= self._hurry_at:
            return True
        # Weightless visits do not count for the root.
        return now >= self._time_up_at and max(self.visits, self.new_visits) >= _LEAST_VISITS_IN_TIME

    async def _work_through(self, steps: Steps) -> None:
        """Work on the whole tree in time slices, between which other tasks run. Give up if the search must end."""
        pause_at = monotonic() + _TIME_SLICE
        for _ in islice(steps, 0, None, _STEPS_PER_CLOCK_READING):
            if monotonic() >= pause_at:
                await asyncio.sleep(0)
                if self._must_end:
                    self.stop()  # the tree is fit to report on and to hand on, but not to grow
                    return
                pause_at = monotonic() + _TIME_SLICE

    def _result(self) -> _Underway:
        if self._underway is None:
            raise RuntimeError("The search has not evaluated its position yet")
        return self._underway

    def _most_in_flight(self, visits: int) -> int:
        """Leaves in flight are chosen blind to each other's results, which a short search can least afford."""
        params = self.plan.params
        affordable = int(visits / max(params.min_playouts_per_thread, 1))
        return max(min(params.num_search_threads or self._evaluators[0].capacity, affordable), 1)

    async def _begin(self) -> bool:
        """Evaluate the root and set up all that depends on it. Returns false if stopped first."""
        plan, params, position, top = self.plan, self.plan.params, self.position, self.tree.root
        questions = Questions(params, plan.player, plan.keeps_ownership)
        if (answers := await self._evaluate_root(questions)) is None:
            return False
        evaluation, as_human = answers[0], answers[1] if answers[1:] else None
        expected_score = top.score if top.visits else evaluation.white_score
        utility = Utility(params, position.board.grid.area, expected_score, evaluation.score_error != UNKNOWN)
        avoided = plan.restrictions.avoided(position.to_play, 0)
        root = Root(position, evaluation, as_human, params, avoided, self._random)
        top.evaluation, top.own = evaluation, utility.values_of(evaluation)
        top.human_policy = as_human.policy if as_human else None
        if top.visits:
            await self._refit(root, utility)
        else:
            backup.visit_leaf(top, params)

        selector = Selector(self.tree, root, utility, params, plan.restrictions, self._mirror, self._random)
        chooser = MoveChooser(top, root, params, selector.ending_utility)
        for_leaves = self._evaluators if human.wanted_below_root(params) else self._evaluators[:1]
        self._underway = _Underway(
            Playouts(top, selector, Leaves(for_leaves, questions, utility, self._mirror, self._wake.set), params),
            chooser,
            Reporter(top, root, chooser, params),
            len(for_leaves) * bytes_held_by(evaluation) + _NODE_BYTES + _BYTES_PER_POINT * position.board.grid.area,
        )
        return True

    async def _evaluate_root(self, questions: Questions) -> list[Evaluation] | None:
        """One evaluation from each network."""
        count = self.plan.params.root_num_symmetries_to_sample
        symmetries = self._random.sample(range(SYMMETRIES), count) if count > 1 else [None]
        asked = [replace(questions.root, symmetry=symmetry) for symmetry in symmetries]
        requests = [net.request(self.position, each, self._wake.set) for net in self._evaluators for each in asked]
        try:
            while any(request.is_pending for request in requests):
                if self._is_stopped:
                    return None
                await self._wake.wait()
                self._wake.clear()
        finally:
            for request in requests:
                request.withdraw()
        answers = [request.answer() for request in requests]
        return answers if count == 1 else [average(answers[i : i + count]) for i in range(0, len(answers), count)]

    async def _refit(self, root: Root, utility: Utility) -> None:
        """Bring a reused tree in line with the new root's priors and with the score that it expects."""
        top = self.tree.root
        edges = [edge for edge in top.edges if edge.move not in root.excluded and root.priors[edge.move] >= 0]
        for edge in edges:
            edge.prior = root.priors.item(edge.move)
        top.set_edges(edges)
        top.visits = self._reused_visits = 1 + sum(edge.visits for edge in edges)
        await self._work_through(chain(self.tree.forget_unreachable(), self._revalue_below_root(utility)))
        self._revalue(top, utility)

    def _revalue_below_root(self, utility: Utility) -> Steps:
        for node in self.tree.nodes():
            if node.visits and node is not self.tree.root:
                self._revalue(node, utility)
            yield

    def _revalue(self, node: Node, utility: Utility) -> None:
        own = node.own
        backup.revalue(node, utility.of_outcome(own.win_loss, own.no_result, own.score, own.score_sq), self.plan.params)


def _same_tree(earlier: Plan, plan: Plan, is_same_root: bool) -> bool:
    """Whether a tree that was grown under the earlier plan serves this one.

    Restrictions count their depth from the root. Whom the search is for matters only where one side is
    taken to be stronger.
    """
    if earlier.restrictions.until_depth and not is_same_root:
        return False
    params = plan.params
    takes_sides = params.playout_doubling_advantage and params.playout_doubling_advantage_pla is None
    if takes_sides and earlier.player is not plan.player:
        return False
    return (
        replace(earlier, player=plan.player, keeps_ownership=earlier.keeps_ownership and plan.keeps_ownership) == plan
    )
