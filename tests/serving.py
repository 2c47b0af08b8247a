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
