"""Engines in processes of their own, spoken to as a client would."""

import json
import queue
import subprocess
import threading

_PATIENCE = 120  # seconds; only a hang takes this long


class Process:
    def __init__(self, *command, merge_stderr=False, cwd=None):
        stderr = subprocess.STDOUT if merge_stderr else subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr, cwd=cwd)
        self._output = _lines_of(self.process.stdout)
        self._log = _lines_of(self.process.stderr or ())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def send(self, line):
        self.process.stdin.write((line if isinstance(line, bytes) else line.encode()) + b"\n")
        self.process.stdin.flush()

    def line(self):
        line = self._output.get(timeout=_PATIENCE)
        assert line is not None, f"The engine has exited: {self.log()[-5:]}"
        return line

    def log(self, until=None):
        """The lines on stderr up to the one that holds this text, or else to the end."""
        lines = []
        while (line := self._log.get(timeout=_PATIENCE)) is not None:
            lines.append(line)
            if until and until in line:
                return lines
        assert until is None, lines
        return lines

    def finish(self):
        """Close the input, and give the rest of the output."""
        self.process.stdin.close()
        rest = list(iter(lambda: self._output.get(timeout=_PATIENCE), None))
        assert self.process.wait(_PATIENCE) == 0, self.log()[-5:]
        return rest


class Gtp(Process):
    def reply(self):
        """With its "=" or "?", and without the empty line that ends it."""
        return "\n".join(iter(self.line, ""))

    def exchange(self, command):
        self.send(command)
        return self.reply()

    def ask(self, command):
        reply = self.exchange(command)
        assert reply.startswith("="), f"{command}: {reply}"
        return reply[1:].strip()


class Analysis(Process):
    def query(self, **fields):
        self.send(json.dumps(fields))

    def reply(self):
        return json.loads(self.line())

    def ask(self, **fields):
        self.query(**fields)
        return self.reply()


def _lines_of(stream):
    lines = queue.Queue()

    def read():
        for line in stream:
            lines.put(line.decode().rstrip("\r\n"))
        lines.put(None)
        if stream:
            stream.close()

    threading.Thread(target=read, daemon=True).start()
    return lines
