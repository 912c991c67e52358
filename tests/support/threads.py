import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connections


def together(*calls):
    """Run the calls at one moment, each on its own thread and connection. Gives their results."""
    barrier = threading.Barrier(len(calls))

    def run(call):
        try:
            barrier.wait(30)
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
