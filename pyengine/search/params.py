"""The search's settings. The config key is the field in camelCase; defaults and ranges are KataGo's."""

from dataclasses import dataclass

from pyengine.config import ConfigError, setting
from pyengine.go import Color
from pyengine.model.profiles import Profile

UNLIMITED_VISITS = 1 << 50
UNLIMITED_TIME = 1e20


@dataclass(frozen=True, slots=True)
class Limits:
    """A search ends at the first of these that it reaches."""

    max_visits: int = setting(UNLIMITED_VISITS, 1, UNLIMITED_VISITS)  # those of a reused tree included
    max_playouts: int = setting(UNLIMITED_VISITS, 1, UNLIMITED_VISITS)  # new visits only
    max_time: float = setting(UNLIMITED_TIME, 0, UNLIMITED_TIME)


@dataclass(frozen=True, slots=True)
class SearchParams:
    """The settings of a search. Each is KataGo's parameter of the same name."""

    # Leaves in flight. Unset: as many as keep the device busy. Short searches use fewer.
    num_search_threads: int | None = setting(None, 1, 4096)
    min_playouts_per_thread: float = setting(8.0, 0, 1e20)
    num_virtual_losses_per_thread: float = setting(1.0, 0.01, 1000)

    # What a result is worth
    win_loss_utility_factor: float = setting(1.0, 0, 1)
    static_score_utility_factor: float = setting(0.1, 0, 1)
    dynamic_score_utility_factor: float = setting(0.3, 0, 1)
    dynamic_score_center_zero_weight: float = setting(0.2, 0, 1)
    dynamic_score_center_scale: float = setting(0.75, 0.2, 5)
    no_result_utility_for_white: float = setting(0.0, -1, 1)
    draw_equivalent_wins_for_white: float = setting(0.5, 0, 1)

    # Exploration
    cpuct_exploration: float = setting(1.0, 0, 10)
    cpuct_exploration_log: float = setting(0.45, 0, 10)
    cpuct_exploration_base: float = setting(500.0, 10, 100_000)
    cpuct_utility_stdev_prior: float = setting(0.4, 1e-8, 10)
    cpuct_utility_stdev_prior_weight: float = setting(2.0, 0, 100)
    cpuct_utility_stdev_scale: float = setting(0.85, 0, 1)

    # First-play urgency: the utility assumed for a move not yet tried
    fpu_reduction_max: float = setting(0.2, 0, 2)
    fpu_loss_prop: float = setting(0.0, 0, 1)
    fpu_parent_weight_by_visited_policy: bool = True
    fpu_parent_weight_by_visited_policy_pow: float = setting(2.0, 0, 5)
    fpu_parent_weight: float = setting(0.0, 0, 1)

    # How children add up to their parent
    value_weight_exponent: float = setting(0.25, 0, 1)
    use_noise_pruning: bool = True
    noise_prune_utility_scale: float = setting(0.15, 0.001, 10)
    noise_pruning_cap: float = setting(1e50, 0, 1e50)
    use_uncertainty: bool = True
    uncertainty_coeff: float = setting(0.25, 0.0001, 1)
    uncertainty_exponent: float = setting(1.0, 0, 2)
    uncertainty_max_weight: float = setting(8.0, 1, 100)
    subtree_value_bias_factor: float = setting(0.45, 0, 1)
    subtree_value_bias_free_prop: float = setting(0.8, 0, 1)
    subtree_value_bias_weight_exponent: float = setting(0.85, 0, 1)
    use_graph_search: bool = True
    graph_search_rep_bound: int = setting(11, 3, 50)

    # What the network is told
    policy_optimism: float = setting(1.0, 0, 1)
    nn_policy_temperature: float = setting(1.0, 0.01, 5)
    playout_doubling_advantage: float = setting(0.0, -3, 3)
    playout_doubling_advantage_pla: Color | None = None  # unset: the player that the search is for
    ignore_pre_root_history: bool = False
    ignore_all_history: bool = False
    always_compute_pass_alive_under_suicide_rules: bool | None = None  # unset: as the network prefers
    exclude_territory_adjacent_to_atari: bool | None = None  # likewise

    # The root. Those unset follow their counterparts above.
    root_policy_optimism: float | None = setting(None, 0, 1)
    root_fpu_reduction_max: float | None = setting(None, 0, 2)
    root_fpu_loss_prop: float | None = setting(None, 0, 1)
    root_policy_temperature: float = setting(1.0, 0.01, 100)
    root_policy_temperature_early: float | None = setting(None, 0.01, 100)
    root_num_symmetries_to_sample: int = setting(1, 1, 8)
    root_symmetry_pruning: bool = True
    root_noise_enabled: bool = False
    root_dirichlet_noise_total_concentration: float = setting(10.83, 0.001, 10_000)
    root_dirichlet_noise_weight: float = setting(0.25, 0, 1)
    root_desired_per_child_visits_coeff: float = setting(0.0, 0, 100)
    wide_root_noise: float = setting(0.0, 0, 5)

    # Passes and the end of the game
    conservative_pass: bool = True
    enable_passing_hacks: bool = True
    enable_more_passing_hacks: bool = True
    fill_dame_before_pass: bool = False
    root_ending_bonus_points: float = setting(0.5, -1, 1)
    root_prune_useless_moves: bool = True

    # Choosing the move
    use_lcb_for_selection: bool = True
    lcb_stdevs: float = setting(5.0, 1, 12)
    min_visit_prop_for_lcb: float = setting(0.15, 0, 1)
    chosen_move_temperature: float = setting(0.1, 0, 5)
    chosen_move_temperature_early: float = setting(0.5, 0, 5)
    chosen_move_temperature_halflife: float = setting(19.0, 0.1, 100_000)
    chosen_move_temperature_only_below_prob: float = setting(1.0, 0, 1)
    chosen_move_subtract: float = setting(0.0, 0, 1e10)
    chosen_move_prune: float = setting(1.0, 0, 1e10)

    # With a human-style network. A weightless visit explores a move without counting for the node that it leaves.
    human_sl_profile: str | None = None
    human_sl_chosen_move_prop: float = setting(0.0, 0, 1)
    human_sl_chosen_move_ignore_pass: bool = False
    human_sl_chosen_move_pikl_lambda: float = setting(1e9, 0, 1e9)
    human_sl_cpuct_exploration: float = setting(1.0, 0, 1000)
    human_sl_cpuct_permanent: float = setting(0.0, 0, 1000)
    human_sl_root_explore_prob_weightless: float = setting(0.0, 0, 1)
    human_sl_root_explore_prob_weightful: float = setting(0.0, 0, 1)
    human_sl_pla_explore_prob_weightless: float = setting(0.0, 0, 1)
    human_sl_pla_explore_prob_weightful: float = setting(0.0, 0, 1)
    human_sl_opp_explore_prob_weightless: float = setting(0.0, 0, 1)
    human_sl_opp_explore_prob_weightful: float = setting(0.0, 0, 1)

    anti_mirror: bool = False
    search_rand_seed: str | None = None

    def __post_init__(self) -> None:
        try:
            _ = self.profile
        except ValueError as error:
            raise ConfigError(str(error)) from None

    @property
    def profile(self) -> Profile | None:
        name = self.human_sl_profile
        return None if name in (None, "_", '""') else Profile.parse(str(name))  # those two are how GTP unsets it

    @property
    def root_optimism(self) -> float:
        return min(self.policy_optimism, 0.2) if self.root_policy_optimism is None else self.root_policy_optimism

    @property
    def root_urgency(self) -> tuple[float, float]:
        """The root's first-play urgency: its reduction and its loss proportion."""
        reduction, loss = self.root_fpu_reduction_max, self.root_fpu_loss_prop
        usual_reduction = 0.0 if self.root_noise_enabled else 0.1
        return usual_reduction if reduction is None else reduction, self.fpu_loss_prop if loss is None else loss

    @property
    def utility_radius(self) -> float:
        """The bound on a utility, to either side of zero."""
        return self.win_loss_utility_factor + self.static_score_utility_factor + self.dynamic_score_utility_factor


ANALYSIS_PARAMS = SearchParams(wide_root_noise=0.04, ignore_pre_root_history=True)
"""Analysis looks wider than play, and is not swayed by the moves that led to the position."""
