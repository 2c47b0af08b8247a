"""The settings of play. The config key is the field in camelCase; ranges are KataGo's."""

from dataclasses import dataclass, replace

from pyengine.config import Config, ConfigError, setting
from pyengine.search.params import UNLIMITED_TIME, UNLIMITED_VISITS, Limits, SearchParams


@dataclass(frozen=True, slots=True)
class PlayParams:
    """The settings of an opponent's pace, passing, resigning and pondering."""

    lag_buffer: float = setting(0.5, 0, 3600)
    delay_move_scale: float = setting(0.0, 0, 10_000)
    delay_move_max: float = setting(1e6, 0, 1e6)

    # The share of the usual search to make when the game is as good as over
    search_factor_after_one_pass: float = setting(1.0, 0, 1)
    search_factor_after_two_pass: float = setting(1.0, 0, 1)
    search_factor_when_winning: float = setting(1.0, 0.01, 1)
    search_factor_when_winning_threshold: float = setting(1.0, 0, 1)

    pondering_enabled: bool = False
    max_visits_pondering: int = setting(UNLIMITED_VISITS, 1, UNLIMITED_VISITS)
    max_playouts_pondering: int = setting(UNLIMITED_VISITS, 1, UNLIMITED_VISITS)
    max_time_pondering: float = setting(UNLIMITED_TIME, 0, UNLIMITED_TIME)

    allow_resignation: bool = False
    resign_threshold: float = setting(-0.9, -1, 0)  # from -1, a sure loss, to 1
    resign_consec_turns: int = setting(3, 1, 100)
    resign_min_score_difference: float | None = setting(None, 0, 1000)
    resign_min_moves_per_board_area: float = setting(0.0, 0, 1)

    # Unset: as the rules call for
    friendly_pass: bool | None = None
    cleanup_before_pass: bool | None = None

    dynamic_playout_doubling_advantage_cap_per_opp_lead: float = setting(0.045, 0, 0.5)

    def __post_init__(self) -> None:
        if self.friendly_pass and self.cleanup_before_pass:
            raise ConfigError("friendlyPass and cleanupBeforePass cannot both be true")

    @property
    def pondering_limits(self) -> Limits:
        return Limits(self.max_visits_pondering, self.max_playouts_pondering, self.max_time_pondering)


@dataclass(frozen=True, slots=True)
class PlaySettings:
    """All the settings that a player needs for a move."""

    params: PlayParams
    search: SearchParams
    limits: Limits
    doubling_is_fixed: bool  # by playoutDoublingAdvantage, rather than following the handicap

    @classmethod
    def read(cls, config: Config) -> "PlaySettings":
        anti_mirror = config.get("genmoveAntiMirror", bool, config.get("antiMirror", bool, True))
        search = replace(config.apply(SearchParams(fill_dame_before_pass=True)), anti_mirror=anti_mirror)
        is_fixed = "playoutDoublingAdvantage" in config and "dynamicPlayoutDoublingAdvantageCapPerOppLead" not in config
        return cls(config.apply(PlayParams()), search, config.apply(Limits()), is_fixed)
