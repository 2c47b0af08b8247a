"""A client of the analysis protocol for tests, over any host.

A host needs one method, `post(query)`, which sends a query without waiting. What it returns has `replies()`, those so
far, `is_done()` and `cancel()`.
"""

import asyncio
import json
import threading

from pyengine.protocols.analysis import AnalysisProtocol
from tests.waiting import wait_until

USUAL = {"id": "q", "boardXSize": 7, "boardYSize": 7, "rules": "chinese", "moves": [["B", "D4"], ["W", "C3"]]}
ENDLESS = {"maxVisits": 10**9, "reportDuringSearchEvery": 0.02}


class Client:
    def __init__(self, host):
        self.host = host

    def post(self, **fields):
        return self.host.post(({"id": "a"} if "action" in fields else USUAL) | fields)

    def replies(self, **fields):
        return self.finish(self.post(**fields))

    def ask(self, **fields):
        (reply,) = self.replies(**fields)
        return reply

    def start(self, **fields):
        """Start an endless search, and return once it has reported."""
        pending = self.post(**ENDLESS | fields)
        wait_until(pending.replies)
        return pending

    def finish(self, pending):
        wait_until(pending.is_done)
        return pending.replies()


class NativeHost:
    def __init__(self, engine):
        self._loop = asyncio.new_event_loop()
        self._protocol = AnalysisProtocol(engine, engine.config)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def post(self, query):
        return _Pending(self._protocol, json.dumps(query), self._loop)

    def close(self):
        async def drain():
            await self._protocol.handle('{"id": "", "action": "terminate_all"}', lambda reply: None)
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(drain(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class _Pending:
    def __init__(self, protocol, line, loop):
        self._lines = []
        future = asyncio.run_coroutine_threadsafe(protocol.handle(line, self._receive), loop)
        self.is_done, self.cancel = future.done, future.cancel

    def _receive(self, reply):
        self._lines.append(json.dumps(reply, allow_nan=False))

    def replies(self):
        return [json.loads(line) for line in self._lines]
