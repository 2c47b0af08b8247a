"""How a search asks the network about its root and its leaves."""

from dataclasses import replace

from pyengine.go import WHITE, Color
from pyengine.inference.evaluator import Question
from pyengine.model.decoding import OutputOptions
from pyengine.model.features import HISTORY_LENGTH, InputOptions
from pyengine.search.params import SearchParams


class Questions:
    """The options with which a search evaluates its root, and its leaves at each depth."""

    def __init__(self, params: SearchParams, player: Color, keeps_ownership: bool) -> None:
        favoured = params.playout_doubling_advantage_pla or player
        doubling = params.playout_doubling_advantage
        inputs = InputOptions(
            white_playout_doubling=doubling if favoured is WHITE or not doubling else -doubling,
            draw_wins_for_white=params.draw_equivalent_wins_for_white,
            hide_losing_pass=params.enable_passing_hacks,
        )
        temperature, caps_pass = params.nn_policy_temperature, params.enable_passing_hacks
        outputs = OutputOptions(params.policy_optimism, temperature, caps_pass, is_compact=True)

        def visible_at(depth: int) -> int:
            return 0 if params.ignore_all_history else depth if params.ignore_pre_root_history else HISTORY_LENGTH

        self._by_depth = [
            Question(replace(inputs, max_history=visible_at(depth)), outputs, keeps_ownership, profile=params.profile)
            for depth in range(HISTORY_LENGTH + 1)
        ]
        self.root = Question(
            replace(inputs, max_history=visible_at(0), hide_ending_pass=params.conservative_pass),
            replace(outputs, policy_optimism=params.root_optimism, is_compact=False),
            profile=params.profile,
        )

    def at_depth(self, depth: int) -> Question:
        return self._by_depth[min(depth, HISTORY_LENGTH)]
