"""Reading and changing settings while the engine runs."""

import json
from dataclasses import asdict
from enum import Enum

from pyengine.protocols.gtp.call import Call
from pyengine.protocols.gtp.commands.rules import compact_json
from pyengine.protocols.gtp.framing import GtpError
from pyengine.protocols.gtp.session import Command, GtpSession
from pyengine.protocols.gtp.settings import GtpSettings

_CAPITALS = {"_sl_": "SL_", "_pv_": "PV_", "for_lcb": "forLCB"}
_GIVEN_AS_TEXT = (  # by KataGo, in kata-get-params
    "allowResignation",
    "analysisIgnorePreRootHistory",
    "analysisWideRootNoise",
    "antiMirror",
    "delayMoveMax",
    "delayMoveScale",
    "genmoveAntiMirror",
    "humanSLProfile",
    "ponderingEnabled",
)


async def _list_params(session: GtpSession, call: Call) -> str:
    return " ".join(sorted(_values(session.settings)))


async def _get_param(session: GtpSession, call: Call) -> str:
    (key,) = call.expect("PARAM")
    values = await _values_in_use(session) if key == "numSearchThreads" else _values(session.settings)
    if key not in values:
        raise GtpError(f"Invalid parameter: {key}")
    return _text(values[key])


async def _get_params(session: GtpSession, call: Call) -> str:
    return compact_json(await _values_in_use(session))


async def _set_param(session: GtpSession, call: Call) -> None:
    key, *value = call.expect("PARAM [VALUE]")
    await _change(session, {key: "".join(value)})


async def _set_params(session: GtpSession, call: Call) -> None:
    try:
        values = json.loads(" ".join(call.args))
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise call.misuse("a JSON object")
    await _change(session, {key: _text(value) for key, value in values.items()})


async def _change(session: GtpSession, values: dict[str, str]) -> None:
    """All of them or none. An empty value brings back the default."""
    known = {key.lower() for key in _values(session.settings)}
    if unknown := [key for key in values if key.lower() not in known]:
        raise GtpError(f"Could not set params: {', '.join(unknown)} is unknown, or cannot change while running")
    config = session.config.overridden(values)
    try:
        settings = GtpSettings.read(config)
    except ValueError as error:
        raise GtpError(f"Could not set params: {error}") from None
    is_for_humans = any(key.lower().startswith("humansl") for key in values)
    if is_for_humans and (idle := (await session.engine()).idle_human_settings(settings.analysis)):
        raise GtpError(f"Could not set params: {idle[0]}")
    session.config, session.settings = config, settings


async def _values_in_use(session: GtpSession) -> dict[str, object]:
    threads = session.settings.play.search.num_search_threads or (await session.engine()).evaluator.capacity
    return _values(session.settings) | {"numSearchThreads": threads}


def _values(settings: GtpSettings) -> dict[str, object]:
    play, search = settings.play, settings.play.search
    values: dict[str, object] = {}
    for group in (play.params, search, play.limits, settings.report):
        values |= {_key(name): _plain(name, value) for name, value in asdict(group).items()}
    values |= {
        "genmoveAntiMirror": search.anti_mirror,
        "antiMirror": settings.analysis.anti_mirror,
        "rootPolicyOptimism": search.root_optimism,
        "rootFpuReductionMax": search.root_urgency[0],
        "rootFpuLossProp": search.root_urgency[1],
        "rootPolicyTemperatureEarly": search.root_policy_temperature_early or search.root_policy_temperature,
    }
    return values | {key: _text(values[key]).removesuffix(".0") for key in _GIVEN_AS_TEXT}


def _key(field: str) -> str:
    for plain, capitals in _CAPITALS.items():
        field = field.replace(plain, capitals)
    first, *rest = field.split("_")
    return first + "".join(word[0].upper() + word[1:] for word in rest)


def _plain(field: str, value: object) -> object:
    if value is None:
        return "" if field.endswith(("_seed", "_profile")) else "auto"
    return value.name if isinstance(value, Enum) else value


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


COMMANDS: dict[str, Command] = {
    "kata-list-params": _list_params,
    "kata-get-param": _get_param,
    "kata-get-params": _get_params,
    "kata-set-param": _set_param,
    "kata-set-params": _set_params,
}
