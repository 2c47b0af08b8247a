"""What the engine knows of a network besides its weights."""

from dataclasses import dataclass

SPATIAL_INPUTS = 22
GLOBAL_INPUTS = 19
METADATA_INPUTS = 192


@dataclass(frozen=True, slots=True)
class OutputScales:
    """Multipliers from raw outputs to points and moves. Files state their own from version 13."""

    td_score: float = 20.0
    score_mean: float = 20.0
    score_stdev: float = 20.0
    lead: float = 20.0
    variance_time: float = 40.0
    shortterm_value_error: float = 0.25
    shortterm_score_error: float = 30.0


@dataclass(frozen=True, slots=True)
class NetHeader:
    """A network's name, version and output scales, and the variants of the rules that it was trained on."""

    name: str
    version: int
    scales: OutputScales = OutputScales()
    takes_metadata: bool = False
    prefers_pass_alive_under_suicide_rules: bool = False
    prefers_no_territory_beside_atari: bool = False
