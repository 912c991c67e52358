"""Works an SDK from Python, through its language's driver.

A driver reads a command from each line of JSON: an `id`, an `app`, a method to `do`, and its
arguments. It starts each at once, without waiting for the one before. For each, it prints any
number of `item`, `status` and `warning` lines, and then a `value` or an `error`.
"""

import itertools
import json
import subprocess
import threading
from collections import defaultdict

from tests.sdk.faults import until


class Driver:
    """A context manager."""

    def __init__(self, build):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(build.driver, cwd=build.folder, **pipes)
        self.ids, self.said, self.tasks = itertools.count(), defaultdict(list), []
        self.reader, self.started = threading.Thread(target=self._read), threading.Event()

    def __enter__(self):
        self.reader.start()
        assert self.started.wait(120), "The driver did not start."
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.reader.join()
        self.process.__exit__(*error)

    def _read(self):
        for line in self.process.stdout:
            self.started.set()
            message = json.loads(line)
            self.said[message.pop("id")].append(message)

    def send(self, **command):
        assert self.process.poll() is None, "The driver has died."
        task = Task(self, next(self.ids))
        print(json.dumps(command | {"id": task.id}), file=self.process.stdin, flush=True)
        self.tasks.append(task)
        return task

    def cancel_all(self):
        for task in list(self.tasks):
            if not task.end:
                task.cancel()
        self.tasks.clear()


class Task:
    def __init__(self, driver, id):
        self.driver, self.id = driver, id

    def all(self, kind):
        return [message[kind] for message in self.driver.said[self.id] if kind in message]

    @property
    def end(self):
        return next(
            (it for it in self.driver.said[self.id] if it.keys() & {"value", "error"}), None
        )

    def value(self):
        assert "value" in until(lambda: self.end), self.end
        return self.end["value"]

    def error(self):
        assert "error" in until(lambda: self.end), self.end
        return self.end["error"]

    def wait(self, kind, count=1):
        """Gives all lines of a kind, once there are that many."""
        until(lambda: self.end or len(self.all(kind)) >= count)
        assert len(self.all(kind)) >= count, self.end
        return self.all(kind)

    def wait_for_status(self, status):
        until(lambda: self.all("status")[-1:] == [status])

    def cancel(self):
        self.driver.send(do="cancel", task=self.id).value()


class App:
    """A `Turnpost` and its `MoveQueue`. Apps can share a `store`, as after a restart."""

    def __init__(self, driver, **options):
        self.driver, self.launch = driver, driver.send(do="launch", **options)
        self.launch.value()

    def start(self, method, **arguments):
        return self.driver.send(app=self.launch.id, do=method, **arguments)

    def __call__(self, method, **arguments):
        return self.start(method, **arguments).value()

    def fails(self, method, **arguments):
        return self.start(method, **arguments).error()

    @property
    def endings(self):
        """What `onSessionEnded` was called with."""
        return self.launch.all("item")
