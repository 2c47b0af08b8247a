"""`pyengine genconfig [-model NET] [-output FILE] [-override-config KEY=VALUE,...] [-non-interactive]`"""

import argparse
import asyncio
from pathlib import Path

from pyengine.cli.benchmark import measure
from pyengine.cli.engine_options import add_engine_arguments, log, log_warnings, read_config
from pyengine.config import Config, ConfigError
from pyengine.engine import EngineParams
from pyengine.go import MAX_SIZE, MIN_SIZE, Game, RulesError
from pyengine.launch import open_engine
from pyengine.measuring.benchmark import BenchmarkParams
from pyengine.play.params import PlaySettings
from pyengine.protocols.gtp import GtpProtocol
from pyengine.protocols.gtp.settings import first_rules, single_rules_in
from pyengine.system.atomic import replacing

# A key, its question, and the answer if none is given. "none" leaves the key out.
_QUESTIONS = (
    ("rules", "Rules, where the GUI names none: chinese, japanese, aga, tromp-taylor, ...", "chinese"),
    ("maxVisits", "Most visits for a move in a game, or none", "none"),
    ("maxTime", "Most seconds for a move in a game, or none", "5"),
    ("ponderingEnabled", "Think on the opponent's time: true or false", "false"),
    ("allowResignation", "Resign lost games: true or false", "true"),
    ("maxSearchMemoryMB", "Megabytes of memory for the search", f"{EngineParams().max_search_memory_mb:g}"),
)
_HEADING = "# Written by pyengine genconfig. The keys are KataGo's, and none is required.\n"
_YES_AND_NO = {"y": "true", "yes": "true", "n": "false", "no": "false"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    add_engine_arguments(parser)
    parser.add_argument("-output", type=Path, default=Path("gtp.cfg"), metavar="FILE", help="(%(default)s)")
    parser.add_argument("-non-interactive", action="store_true", help="ask nothing; take the usual answers")
    parser.add_argument("-overwrite", action="store_true", help="replace the file if it exists")
    parser.add_argument(
        "-v", "-visits", dest="visits", default="", metavar="N", help="for each search of the benchmark"
    )


def run(args: argparse.Namespace) -> int:
    """Write a config that suits this machine."""

    def ask(question: str, usual: str) -> str:
        try:
            answer = usual if args.non_interactive else input(f"{question} [{usual}]: ").strip() or usual
        except EOFError:
            answer = usual
        return _YES_AND_NO.get(answer.lower(), answer)

    if not args.output.parent.is_dir():
        raise ConfigError(f"Cannot write {args.output}: there is no folder {args.output.parent}")
    if args.output.exists() and not args.overwrite and ask(f"Replace {args.output}? y or n", "n") != "true":
        raise ConfigError(f"{args.output} exists and was left as it is; -overwrite replaces it")
    config = _check(read_config(args))
    for key, question, usual in _QUESTIONS:
        if key == "rules" and single_rules_in(config):
            continue
        while key not in config and (answer := ask(question, usual)).lower() != "none":
            try:
                _check(config.overridden({key: answer}))
            except (ConfigError, RulesError) as error:
                print(error)
            else:
                config.update({key: answer})

    params = Config({"visits": args.visits}).apply(BenchmarkParams())
    config.update(asyncio.run(_tuned(args, config, params)))
    with replacing(args.output) as file:
        file.write((_HEADING + config.to_text()).encode())
    print(f'\nWrote {args.output}. Use it with: pyengine gtp -model "{args.model}" -config "{args.output}"')
    return 0


def _check(config: Config) -> Config:
    first_rules(config)
    config.apply(EngineParams())
    PlaySettings.read(config)
    return config


async def _tuned(args: argparse.Namespace, config: Config, params: BenchmarkParams) -> dict[str, str]:
    async with open_engine(args.model, config, human_model=args.human_model) as engine:
        await GtpProtocol(engine, config, log).close()  # it knows which keys GTP acts on
        log_warnings(engine.warnings())
        if "numSearchThreads" in config:
            return {}
        benchmark = await measure(engine, Game(config.get("defaultBoardSize", int, 19, MIN_SIZE, MAX_SIZE)), params)
        return {"numSearchThreads": str(benchmark.best.threads)}
