"""KataGo's settings: its .cfg text, overrides, and which keys nothing has asked for."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

_Settings = TypeVar("_Settings")
_Default = TypeVar("_Default")

_MAX_FILE_BYTES = 1 << 20
_ASSIGNMENT = re.compile(r'([\w-]+)\s*=\s*(?:"((?:[^"\\]|\\.)+)"|([^"#\s][^#]*?))\s*(?:#.*)?')
_INCLUDE = re.compile(r"""@include[\s=]+(["']?)([^#\0]+?)\1\s*(?:#.*)?""")
_TRUTH = {"true": True, "false": False}
_ALIASES = {"numsearchthreadsperanalysisthread": "numsearchthreads"}
_SINGLE_RULES = {
    *("korule", "scoringrule", "taxrule", "multistonesuicidelegal", "hasbutton", "friendlypassok"),
    *("whitehandicapbonus", "whitebonusperhandicapstone"),
}


class ConfigError(ValueError):
    """A setting that cannot be read or obeyed."""


def setting(default: _Default, low: float, high: float) -> _Default:
    """A field of a settings dataclass, with the range that a config may give it."""
    field: Any = dataclasses.field(default=default, metadata={"low": low, "high": high})
    return field  # type: ignore[no-any-return]


class Config:
    """A set of KataGo's settings, as text. Keys match whatever their case and underscores: maxVisits is max_visits."""

    def __init__(self, values: Mapping[str, object] | None = None) -> None:
        self._entries: dict[str, tuple[str, str]] = {}
        self._asked: set[str] = set()
        self.update(values or {})

    @classmethod
    def read(cls, paths: Iterable[str | Path] = (), overrides: Iterable[str] = ()) -> "Config":
        """Read files, then "key=value,key=value" texts. Later ones win, and an empty value takes a key out."""
        config = cls()
        for path in paths:
            config._read_file(Path(path), ())
        for text in overrides:
            values = _parse_overrides(text)
            config.update(dict.fromkeys(_displaced_by(values), ""))
            config.update(values)
        return config

    def overridden(self, values: Mapping[str, object]) -> "Config":
        """A copy with these values, in which only they can count as unused."""
        copy = Config()
        copy._entries = dict(self._entries)
        copy._asked = set(self._entries) - {_canonical(key) for key in values}
        copy.update(values)
        return copy

    def __contains__(self, key: str) -> bool:
        return _canonical(key) in self._entries

    def keys(self) -> list[str]:
        """Every key, as it was written."""
        return [key for key, _ in self._entries.values()]

    def to_text(self) -> str:
        """As a file that `read` gives back."""
        return "".join(f"{key} = {_quoted(text)}\n" for key, text in self._entries.values())

    def get(self, key: str, kind: Any, default: Any = None, low: float = -1e300, high: float = 1e300) -> Any:
        """One value as `kind`: str, bool, int, float or an enumeration. Raises `ConfigError`, with the range."""
        name = _canonical(key)
        self._asked.add(name)
        if name not in self._entries:
            return default
        written, text = self._entries[name]
        try:
            return _convert(text, kind, low, high)
        except (KeyError, ValueError):
            raise ConfigError(f'{written} must be {_describe(kind, low, high)}, not "{text}"') from None

    def apply(self, settings: _Settings) -> _Settings:
        """A copy of a frozen dataclass with each field that this config names. "auto" sets an optional one to None."""
        changes = {}
        for name, kind, is_optional, limits in _fields_of(type(settings)):  # type: ignore[arg-type]
            if name in self:
                is_auto = is_optional and self.get(name, str).lower() == "auto"
                changes[name] = None if is_auto else self.get(name, kind, **limits)
        return dataclasses.replace(settings, **changes) if changes else settings  # type: ignore[type-var]

    def unused(self) -> list[str]:
        """The keys that nothing has read."""
        return [key for name, (key, _) in self._entries.items() if name not in self._asked]

    def warnings(self) -> list[str]:
        """A message for each key that has had no effect."""
        return [f"The setting {key} is unknown or has no effect here" for key in self.unused()]

    def update(self, values: Mapping[str, object]) -> None:
        """Set these values, in place of any earlier ones."""
        for key, value in values.items():
            text = str(value).lower() if isinstance(value, bool) else str(value).strip()
            if text:
                self._entries[_canonical(key)] = (key, text)
            else:
                self._entries.pop(_canonical(key), None)

    def _read_file(self, path: Path, including: tuple[Path, ...]) -> None:
        if path.resolve() in including:
            raise ConfigError(f"{path} includes itself")
        first_lines: dict[str, int] = {}
        for number, line in enumerate(_read_lines(path), start=1):
            if not line or line.startswith("#"):
                continue
            if include := _INCLUDE.fullmatch(line):
                self._read_file(path.parent / include[2], (*including, path.resolve()))
            elif assignment := _ASSIGNMENT.fullmatch(line):
                key, quoted, bare = assignment.groups()
                if (first := first_lines.setdefault(_canonical(key), number)) != number:
                    raise ConfigError(f"{path} sets {key} on both line {first} and line {number}; delete one")
                self.update({key: bare or re.sub(r"\\(.)", r"\1", quoted)})
            else:
                raise ConfigError(f'{path}, line {number}: expected "key = value", not "{line[:80]}"')


def _read_lines(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read the config file {path}: {error.strerror}") from None
    if len(data) > _MAX_FILE_BYTES:
        raise ConfigError(f"{path} is over 1 MB, so it is not a config file")
    # Notepad's "Unicode" is UTF-16. Comments in a legacy code page do no harm.
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    return [line.strip() for line in re.split(r"\r\n|\r|\n", data.decode(encoding, "replace"))]


def _parse_overrides(text: str) -> dict[str, str]:
    values = {}
    for piece in filter(str.strip, text.split(",")):
        key, equals, value = piece.partition("=")
        if not equals:
            raise ConfigError(f'An override is "key=value", with commas between them, not "{piece.strip()}"')
        values[key.strip()] = value
    return values


def _quoted(text: str) -> str:
    if "#" not in text and not text.startswith('"'):
        return text
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def _displaced_by(overrides: Iterable[str]) -> set[str]:
    """The rules are given by name or one by one. An override in either way takes out what was said in the other."""
    names = set(map(_canonical, overrides))
    return (_SINGLE_RULES if "rules" in names else set()) | ({"rules"} if names & _SINGLE_RULES else set())


def _canonical(key: str) -> str:
    name = key.replace("_", "").lower()
    return _ALIASES.get(name, name)


@cache
def _fields_of(settings: type) -> list[tuple[str, type, bool, Mapping[str, float]]]:
    hints = get_type_hints(settings)
    kinds = {name: get_args(hint) or (hint,) for name, hint in hints.items()}
    return [(f.name, kinds[f.name][0], len(kinds[f.name]) > 1, f.metadata) for f in dataclasses.fields(settings)]


def _convert(text: str, kind: Any, low: float, high: float) -> Any:
    if kind is str:
        return text
    if kind is bool:
        return _TRUTH[text.lower()]
    if issubclass(kind, Enum):
        return {word.lower(): each for each in kind for word in (each.name, each.value)}[text.lower()]
    number = float(text)
    if not low <= number <= high or (kind is int and number % 1):
        raise ValueError(text)
    return kind(number)


def _describe(kind: Any, low: float, high: float) -> str:
    if kind is bool:
        return "true or false"
    if issubclass(kind, Enum):
        return "one of " + ", ".join(each.name if each.name.startswith(each.value) else each.value for each in kind)
    return f"{'a whole number' if kind is int else 'a number'} from {low:.16g} to {high:.16g}"
