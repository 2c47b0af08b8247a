"""Getting a new node its evaluation and its own values."""

from collections.abc import Callable, Sequence

from pyengine.inference.evaluator import Evaluator, Request
from pyengine.search.mirror import Mirror
from pyengine.search.node import Node
from pyengine.search.questions import Questions
from pyengine.search.utility import Utility


class Leaves:
    """Asks the network about new nodes, and gives them their values."""

    def __init__(
        self,
        evaluators: Sequence[Evaluator],
        questions: Questions,
        utility: Utility,
        mirror: Mirror | None,
        notify: Callable[[], None],
    ) -> None:
        """`evaluators` are the main network's, then the human-style one's if leaves need its policy."""
        self._evaluators = evaluators
        self._questions = questions
        self._utility = utility
        self._mirror = mirror
        self._notify = notify

    def request(self, leaf: Node, depth: int) -> list[Request]:
        """Start evaluating a leaf, with each network."""
        question = self._questions.at_depth(depth)
        return [evaluator.request(leaf.position, question, self._notify) for evaluator in self._evaluators]

    def fill_in(self, leaf: Node, requests: Sequence[Request]) -> None:
        """Give a leaf its own values: the network's answer, or the result of a finished game."""
        if leaf.is_terminal:
            leaf.own = self._utility.values_of_finished(leaf.position)
            return
        evaluation = requests[0].answer()
        if len(requests) > 1:
            leaf.human_policy = requests[1].answer().policy
        if self._mirror:
            evaluation = self._mirror.reappraised(leaf.position, evaluation)
        leaf.evaluation, leaf.own = evaluation, self._utility.values_of(evaluation)
