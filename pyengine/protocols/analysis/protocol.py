"""Lines in, replies out: queries become jobs, and actions are answered at once."""

import asyncio
from collections.abc import Callable

from pyengine.config import Config
from pyengine.engine import AsyncEngine, largest_board
from pyengine.protocols import KATAGO_VERSION
from pyengine.protocols.analysis.fields import Fields, Message, QueryError, array, listed_integer, parse_line, text
from pyengine.protocols.analysis.jobs import Job, JobQueue, Send
from pyengine.protocols.analysis.query import QuerySettings, read_focus, read_query
from pyengine.protocols.models import describe_models

_LEAST_AT_ONCE = 2  # so that one endless query does not shut out the rest
_MOST_AT_ONCE = 16


class AnalysisProtocol:
    """KataGo's JSON analysis engine, without its I/O."""

    def __init__(self, engine: AsyncEngine, config: Config) -> None:
        self._engine = engine
        self._config = config
        self._settings = QuerySettings.read(config)
        largest_board(config)  # so that a bad value is refused now, and a good one does not count as unused
        usual = min(max(engine.evaluator.capacity, _LEAST_AT_ONCE), _MOST_AT_ONCE)
        self._jobs = JobQueue(engine, config.get("numAnalysisThreads", int, usual, 1, 16384))
        self._actions: dict[str, Callable[[Fields], Message]] = {
            "query_version": self._query_version,
            "query_models": self._query_models,
            "clear_cache": self._clear_cache,
            "terminate": self._terminate,
            "terminate_all": self._terminate_all,
            "set_focus": self._set_focus,
        }

    async def handle(self, line: str, send: Send) -> None:
        """Send every reply to one line, and return after the last. Run each line as a task; cancel it to stop it."""
        if not line.strip():
            return
        message: Message = {}

        def warn(field: str, warning: str) -> None:
            send({"id": message["id"], "field": field, "warning": warning})

        try:
            message = parse_line(line)
            if isinstance(message.get("action"), str):
                send(message | self._act(message))
                return
            query = read_query(message, self._config, self._settings, warn)
            if message.get("overrideSettings") and (idle := self._engine.idle_human_settings(query.settings.search)):
                if query.settings.search.profile != self._settings.search.profile:
                    raise QueryError("overrideSettings", idle[0])
                warn("overrideSettings", ". ".join(idle))
        except QueryError as error:
            about = {"id": message["id"], "field": error.field} if error.field else {}
            send(about | {"error": str(error)})
            return
        except Exception as error:  # a fault of ours on one line must not end the other queries
            send({"id": message.get("id", ""), "error": f"The query could not be read: {error!r}"})
            return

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
            raise QueryError(None, f"The action must be one of {', '.join(self._actions)}")
        return self._actions[message["action"]](Fields(message))

    def _query_version(self, _: Fields) -> Message:
        return {"version": KATAGO_VERSION, "git_hash": "<omitted>"}

    def _query_models(self, _: Fields) -> Message:
        return {"models": describe_models(self._engine)}

    def _clear_cache(self, _: Fields) -> Message:
        self._engine.forget()
        return {}

    def _terminate(self, fields: Fields) -> Message:
        return self._terminate_all(fields, fields.require("terminateId", text))

    def _terminate_all(self, fields: Fields, only_id: str | None = None) -> Message:
        for job in self._jobs_named(fields, only_id):
            job.terminate()
        return {}

    def _set_focus(self, fields: Fields) -> Message:
        jobs = self._jobs_named(fields, fields.require("targetId", text))
        # All are read first, so that a refusal changes nothing.
        for job, focus in [(job, read_focus(fields, job.query.game.grid)) for job in jobs]:
            job.restrictions.focus = focus
        return {}

    def _jobs_named(self, fields: Fields, only_id: str | None) -> list[Job]:
        turns = fields.get("turnNumbers", array(listed_integer(-(1 << 31), 1 << 31), "turn numbers"), None)
        return [job for job in self._jobs if only_id in (None, job.query.id) and (turns is None or job.turn in turns)]
