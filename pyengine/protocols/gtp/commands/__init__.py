"""Every command by name, and those about the engine itself."""

from pyengine.protocols.gtp.call import Call
from pyengine.protocols.gtp.commands import board, clocks, network, params, records, rules, scoring, searches
from pyengine.protocols.gtp.framing import GtpError
from pyengine.protocols.gtp.session import Command, GtpSession

_UNLISTED = ("analyze", "genmove_analyze")  # Sabaki would prefer these to kata-analyze, which gives it more


def find_command(name: str) -> Command:
    """The function that carries a command out. Raises `GtpError` for an unknown one."""
    if name not in _COMMANDS:
        raise GtpError("unknown command")
    return _COMMANDS[name]


async def _protocol_version(session: GtpSession, call: Call) -> str:
    return "2"


async def _name(session: GtpSession, call: Call) -> str:
    return "KataGo"  # clients choose their dialect by it


async def _version(session: GtpSession, call: Call) -> str:
    return session.start.override_version


async def _known_command(session: GtpSession, call: Call) -> str:
    (name,) = call.expect("COMMAND")
    return "true" if name in _COMMANDS and name not in _UNLISTED else "false"


async def _list_commands(session: GtpSession, call: Call) -> str:
    return "\n".join(name for name in _COMMANDS if name not in _UNLISTED)


async def _quit(session: GtpSession, call: Call) -> None:
    session.has_quit = True


_COMMANDS: dict[str, Command] = {
    "protocol_version": _protocol_version,
    "name": _name,
    "version": _version,
    "known_command": _known_command,
    "list_commands": _list_commands,
    "quit": _quit,
    **board.COMMANDS,
    **rules.COMMANDS,
    **params.COMMANDS,
    **clocks.COMMANDS,
    **searches.COMMANDS,
    **scoring.COMMANDS,
    **records.COMMANDS,
    **network.COMMANDS,
}
