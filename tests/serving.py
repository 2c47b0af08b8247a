import subprocess
import threading
from contextlib import contextmanager


@contextmanager
def running(server):
    """Runs a server of the standard library's kind in a thread."""
    with server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def serving_command(*command, **options):
    """Runs a command such as `pyengine serve`, and gives the address that it announces."""
    with subprocess.Popen([*command, "--no-open"], stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            announcement = next(line for line in process.stdout if line.startswith("Serving on"))
            yield announcement.split()[2]
        finally:
            process.terminate()
