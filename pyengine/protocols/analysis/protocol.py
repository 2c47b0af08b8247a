"""Lines in, replies out: queries become jobs, and actions are answered at once."""

import asyncio
from collections.abc import Callable

from pyengine.config import Config
from pyengine.engine import AsyncEngine
from pyengine.protocols import KATAGO_VERSION
from pyengine.protocols.analysis.fields import Fields, Message, QueryError, array, integer, parse_line, text
from pyengine.protocols.analysis.jobs import Job, JobQueue, Send
from pyengine.protocols.analysis.query import Settings, read_query

_LEAST_AT_ONCE = 2  # so that one endless query does not shut out the rest
_MOST_AT_ONCE = 16


class AnalysisProtocol:
    def __init__(self, engine: AsyncEngine, config: Config) -> None:
        self._engine = engine
        self._config = config
        self._settings = Settings.read(config)
        usual = min(max(engine.evaluator.capacity, _LEAST_AT_ONCE), _MOST_AT_ONCE)
        self._jobs = JobQueue(engine, config.get("numAnalysisThreads", int, usual, 1, 16384))
        self._actions: dict[str, Callable[[Fields], Message]] = {
            "query_version": self._query_version,
            "query_models": self._query_models,
            "clear_cache": self._clear_cache,
            "terminate": self._terminate,
            "terminate_all": self._terminate_all,
        }

    async def handle(self, line: str, send: Send) -> None:
        """Send every reply to one line, and return after the last. Run each line as a task; cancel it to stop it."""
        if not line.strip():
            return
        message: Message = {}
        try:
            message = parse_line(line)
            if isinstance(message.get("action"), str):
                send(message | self._act(message))
                return
            query = read_query(message, self._config, self._settings)
        except QueryError as error:
            about = {"id": message["id"], "field": error.field} if error.field else {}
            send(about | {"error": str(error)})
            return
        idle = self._engine.idle_human_settings(query.settings.search) if "overrideSettings" in message else []
        for field, warning in [*query.warnings, *(("overrideSettings", each) for each in idle)]:
            send({"id": query.id, "field": field, "warning": warning})

        positions = self._engine.as_network_sees(query.game, query.settings.search).positions
        jobs = [Job(query, turn, positions[turn], send) for turn in query.priority_by_turn]
        self._jobs.add(jobs)
        try:
            if jobs:
                await asyncio.wait([job.done for job in jobs])
        finally:
            for job in jobs:
                job.silence()

    def _act(self, message: Message) -> Message:
        """Carry out an action, and give what its echo adds."""
        if message["action"] not in self._actions:
            raise QueryError("action", f"Must be one of {', '.join(self._actions)}")
        return self._actions[message["action"]](Fields(message))

    def _query_version(self, _: Fields) -> Message:
        return {"version": KATAGO_VERSION, "git_hash": "<omitted>"}

    def _query_models(self, _: Fields) -> Message:
        models = [
            {
                "name": evaluator.header.name,
                "internalName": evaluator.header.name,
                "maxBatchSize": evaluator.max_batch_size,
                "usesHumanSLProfile": evaluator.header.takes_metadata,
                "version": evaluator.header.version,
                "usingFP16": str(evaluator.backend.info.precision == "fp16").lower(),
            }
            for evaluator in self._engine.evaluators
        ]
        return {"models": models}

    def _clear_cache(self, _: Fields) -> Message:
        self._engine.forget()
        return {}

    def _terminate(self, fields: Fields) -> Message:
        return self._terminate_all(fields, fields.require("terminateId", text))

    def _terminate_all(self, fields: Fields, only_id: str | None = None) -> Message:
        turns = fields.get("turnNumbers", array(integer(-(1 << 31), 1 << 31), "turn numbers"), None)
        for job in self._jobs:
            if only_id in (None, job.query.id) and (turns is None or job.turn in turns):
                job.terminate()
        return {}
