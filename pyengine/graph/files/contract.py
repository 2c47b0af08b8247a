"""What a file states about its graph, as `katago.*` metadata, and the inputs and outputs that follow from that."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pyengine.go import MAX_SIZE, MIN_SIZE
from pyengine.graph.assembly import input_shapes
from pyengine.graph.options import GraphOptions
from pyengine.graph.runnable import VALUES
from pyengine.model.header import GLOBAL_INPUTS, METADATA_INPUTS, SPATIAL_INPUTS, NetHeader, OutputScales
from pyengine.model.reader import NEWEST, OLDEST, NetError, version_error

PREFIX = "katago."
INFO = "katago.info."  # keys that a reader need not know
NAME_CHARACTERS, LONGEST_NAME = "A-Za-z0-9_-", 96
_VERSION = 1
_TENSORRT_KEYS = ("fp32Nodes.trunkTipAndHead", "fp32Nodes.rmsNorm")  # onnxruntime cannot pin a node's precision
_SCALE_KEYS = {
    "td_score": "postProcess.tdScoreMultiplier",
    "score_mean": "postProcess.scoreMeanMultiplier",
    "score_stdev": "postProcess.scoreStdevMultiplier",
    "lead": "postProcess.leadMultiplier",
    "variance_time": "postProcess.varianceTimeMultiplier",
    "shortterm_value_error": "postProcess.shorttermValueErrorMultiplier",
    "shortterm_score_error": "postProcess.shorttermScoreErrorMultiplier",
}

Shapes = dict[str, tuple[int, ...]]  # by name, without the batch


@dataclass(frozen=True, slots=True)
class Contract:
    """What an .onnx file promises: its network's header, its board and its outputs."""

    header: NetHeader
    width: int
    height: int
    options: GraphOptions
    policies: int
    output_scale: float  # the graph's outputs are to be multiplied by this

    @property
    def scores(self) -> int:
        return 6 if self.header.version >= 9 else 4

    @property
    def inputs(self) -> Shapes:
        shapes = input_shapes(self.header, self.width, self.height, with_mask=True)
        return {name: (*shape, 1, 1)[:3] for name, shape in shapes.items()}

    @property
    def outputs(self) -> Shapes:
        """The outputs, in the order of `Heads`."""
        return {
            "OutputPolicy": (self.policies, self.height, self.width),
            "OutputPolicyPass": (self.policies, 1, 1),
            "OutputValue": (VALUES, 1, 1),
            "OutputScoreValue": (self.scores, 1, 1),
            "OutputOwnership": (1, self.height, self.width),
        }

    def channels(self) -> dict[str, int]:
        return {
            "numInputChannels": SPATIAL_INPUTS,
            "numInputGlobalChannels": GLOBAL_INPUTS,
            "numInputMetaChannels": METADATA_INPUTS if self.header.takes_metadata else 0,
            "numPolicyChannels": self.policies,
            "numValueChannels": VALUES,
            "numScoreValueChannels": self.scores,
            "numOwnershipChannels": 1,
        }

    def metadata(self) -> dict[str, object]:
        """The contract as `katago.*` keys and values."""
        header = self.header
        entries = {
            "metadataVersion": _VERSION,
            "name": header.name,
            "modelVersion": header.version,
            **self.channels(),
            "metaEncoderVersion": int(header.takes_metadata),
            "preferPassAliveUnderSuicideRules": header.prefers_pass_alive_under_suicide_rules,
            "preferExcludeTerritoryAdjacentToAtari": header.prefers_no_territory_beside_atari,
            **{key: getattr(header.scales, name) for name, key in _SCALE_KEYS.items()},
            "postProcess.outputScaleMultiplier": self.output_scale,
            "build.nnXLen": self.width,
            "build.nnYLen": self.height,
            "build.requireExactNNLen": not self.options.masked,
            "build.scale8Applied": self.options.scale8,
            "build.transformerNHWC": self.options.transformer_nhwc,
        }
        return {PREFIX + key: value for key, value in entries.items()}


def read_contract(metadata: Iterable[tuple[str, str]], file_name: str) -> Contract:
    """Read a contract from a file's metadata. Raises `NetError` for a key that is missing, wrong or unknown."""
    keys = _MetadataKeys(metadata, file_name)
    if (stated := keys.integer("metadataVersion", 0, 10**9)) != _VERSION:
        remedy = "Upgrade to load it" if stated > _VERSION else "Make it again with dumponnx"
        raise NetError(f"{file_name} has metadata version {stated}; this release reads {_VERSION}. {remedy}.")
    header = _read_header(keys)
    policies = keys.one_of("numPolicyChannels", (2, 4) if header.version >= 16 else (1 + (header.version >= 12),))
    width, height = (keys.integer(f"build.nn{axis}Len", MIN_SIZE, MAX_SIZE) for axis in "XY")
    options = GraphOptions(
        "plain",
        scale8=keys.flag("build.scale8Applied", optional=True),
        transformer_nhwc=keys.flag("build.transformerNHWC", optional=True),
        masked=not keys.flag("build.requireExactNNLen"),
    )
    contract = Contract(header, width, height, options, policies, keys.positive("postProcess.outputScaleMultiplier", 1))
    for key, count in contract.channels().items():
        keys.one_of(key, (count,))
    if unknown := keys.unread - set(_TENSORRT_KEYS):
        raise NetError(
            f"{file_name} has the metadata key {PREFIX + min(unknown)[:80]!r}, which this release does not know and "
            f"may not ignore. Upgrade, or move the key under {INFO!r} if it changes no result."
        )
    return contract


def _read_header(keys: "_MetadataKeys") -> NetHeader:
    name = keys.matching(
        "name", f"[{NAME_CHARACTERS}]{{1,{LONGEST_NAME}}}", f"1 to {LONGEST_NAME} of {NAME_CHARACTERS}"
    )
    version = keys.integer("modelVersion", 0, 10**9)
    if not OLDEST <= version <= NEWEST:
        raise version_error(keys.file_name, version)
    usual = OutputScales()
    scales = (keys.positive(key, getattr(usual, field) if version < 13 else None) for field, key in _SCALE_KEYS.items())
    optional = version < 15
    return NetHeader(
        name,
        version,
        OutputScales(*scales),
        keys.matching("metaEncoderVersion", "[01]", "0 or 1", "0" if optional else None) == "1",
        keys.flag("preferPassAliveUnderSuicideRules", optional),
        keys.flag("preferExcludeTerritoryAdjacentToAtari", optional),
    )


class _MetadataKeys:
    def __init__(self, metadata: Iterable[tuple[str, str]], file_name: str) -> None:
        self.file_name = file_name
        self._values: dict[str, str] = {}
        for key, value in metadata:
            is_ours = key.startswith(PREFIX) and not key.startswith(INFO)
            if is_ours and self._values.setdefault(key.removeprefix(PREFIX), value) != value:
                raise NetError(f"{file_name} has two values for the metadata key {key[:80]!r}.")
        if not self._values:
            raise NetError(
                f"{file_name} is an ONNX model without KataGo's metadata ({PREFIX}*), so nothing says what its inputs "
                "and outputs mean. Use the network's .bin.gz, or a file from dumponnx."
            )
        self.unread = set(self._values)

    def matching(self, key: str, pattern: str, expected: str, default: str | None = None) -> str:
        self.unread.discard(key)
        value = self._values.get(key, default)
        if value is None:
            raise NetError(f"{self.file_name} lacks the metadata key {PREFIX}{key}, which must be {expected}.")
        if not re.fullmatch(pattern, value):
            raise self._wrong(key, expected)
        return value

    def flag(self, key: str, optional: bool = False) -> bool:
        return self.matching(key, "true|false", "true or false", "false" if optional else None) == "true"

    def one_of(self, key: str, choices: tuple[int, ...]) -> int:
        words = [str(choice) for choice in choices]
        return int(self.matching(key, "|".join(words), " or ".join(words) + " for this kind of network"))

    def integer(self, key: str, low: int, high: int) -> int:
        expected = f"a whole number from {low} to {high}"
        if not low <= (value := int(self.matching(key, "[0-9]{1,10}", expected))) <= high:
            raise self._wrong(key, expected)
        return value

    def positive(self, key: str, default: float | None) -> float:
        expected, number = "a positive number", r"\+?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?"
        value = float(self.matching(key, number, expected, None if default is None else str(default)))
        if not 1e-37 < value < 1e38:  # what float32 holds
            raise self._wrong(key, expected)
        return value

    def _wrong(self, key: str, expected: str) -> NetError:
        return NetError(f"{self.file_name} has {PREFIX}{key} = {self._values[key][:100]!r}; it must be {expected}.")
