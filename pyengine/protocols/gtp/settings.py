"""What a config says of a GTP session."""

from dataclasses import dataclass, replace

from pyengine.config import Config, ConfigError, setting
from pyengine.engine import largest_board
from pyengine.go import MIN_SIZE, Grid, Rules, grid_of
from pyengine.go.rules import MAX_KOMI
from pyengine.play.params import PlaySettings
from pyengine.protocols import KATAGO_VERSION
from pyengine.protocols.perspective import Perspective
from pyengine.search.params import ANALYSIS_PARAMS, SearchParams

_RULE_KEYS = {
    "koRule": "ko",
    "scoringRule": "scoring",
    "taxRule": "tax",
    "multiStoneSuicideLegal": "suicide",
    "hasButton": "hasButton",
    "whiteHandicapBonus": "whiteHandicapBonus",
    "friendlyPassOk": "friendlyPassOk",
}
_OLD_BONUS_KEY = "whiteBonusPerHandicapStone"


@dataclass(frozen=True, slots=True)
class ReportParams:
    """The settings of the analysis commands."""

    report_analysis_winrates_as: Perspective = Perspective.SIDETOMOVE
    analysis_pv_len: int = setting(13, 1, 1000)
    analysis_wide_root_noise: float = setting(ANALYSIS_PARAMS.wide_root_noise, 0, 5)
    analysis_ignore_pre_root_history: bool = ANALYSIS_PARAMS.ignore_pre_root_history
    ogs_chat_to_stderr: bool = False


@dataclass(frozen=True, slots=True)
class GtpSettings:
    """The settings that kata-set-param can change."""

    play: PlaySettings
    report: ReportParams
    analysis: SearchParams

    @classmethod
    def read(cls, config: Config) -> "GtpSettings":
        play, report = PlaySettings.read(config), config.apply(ReportParams())
        analysis = replace(
            play.search,
            wide_root_noise=report.analysis_wide_root_noise,
            ignore_pre_root_history=report.analysis_ignore_pre_root_history,
            anti_mirror=config.get("antiMirror", bool, False),
        )
        return cls(play, report, analysis)


@dataclass(frozen=True, slots=True)
class StartParams:
    """The settings that are read once, at start-up."""

    assume_multiple_starting_black_moves_are_handicap: bool = True
    prevent_cleanup_phase: bool = True
    ignore_gtp_and_force_komi: float | None = setting(None, -MAX_KOMI, MAX_KOMI)
    override_version: str = f"{KATAGO_VERSION}+pyengine"


def first_grid(config: Config) -> Grid:
    """The board that a session starts with."""
    largest = largest_board(config)
    side = config.get("defaultBoardSize", int, None, MIN_SIZE, min(largest))
    width, height = (
        config.get(f"defaultBoard{axis}Size", int, side or min(most, 19), MIN_SIZE, most)
        for axis, most in zip("XY", largest, strict=True)
    )
    return grid_of(width, height)


def single_rules_in(config: Config) -> list[str]:
    """The config's keys that each set one option of the rules."""
    return [key for key in (*_RULE_KEYS, _OLD_BONUS_KEY) if key in config]


def first_rules(config: Config) -> Rules:
    """The rules that a session starts with.

    They come from `rules`, or from a key for each option. With neither they are Tromp-Taylor's, as in KataGo's example
    config.
    """
    if "rules" in config:
        if given := single_rules_in(config):
            raise ConfigError(f"Give either rules or single rules such as {given[0]}, not both")
        return Rules.parse(config.get("rules", str))
    options = {option: config.get(key, str) for key, option in _RULE_KEYS.items() if key in config}
    if _OLD_BONUS_KEY in config:
        if "whiteHandicapBonus" in config:
            raise ConfigError(f"Give either whiteHandicapBonus or {_OLD_BONUS_KEY}, not both")
        options["whiteHandicapBonus"] = "N" if config.get(_OLD_BONUS_KEY, int, low=0, high=1) else "0"
    return Rules.parse(options)
