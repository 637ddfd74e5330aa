"""Runs a function of the tokenizer on every core, with results in order.

Workers are fresh interpreters on pipes, the same on every system. Unlike multiprocessing's, they never
import the caller's script, and they end as soon as their pipe closes, however the parent died.
"""

import gc
import os
import pickle
import shutil
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import chain, islice
from queue import SimpleQueue
from typing import Any, TypeVar

from kotodb.errors import KotodbError
from kotodb.text.numbered_dictionary import numbered
from kotodb.text.tokenizer import Tokenizer
from kotodb.without_pandas import hide_pandas

Task = TypeVar("Task")
Output = TypeVar("Output")

# Starting workers takes about as long as tokenizing this many batches here.
_BATCHES_DONE_HERE = 2
_BATCHES_AHEAD = 7


def map_with_tokenizer(
    function: Callable[[Tokenizer, Task], Output], tasks: Iterable[Task], tokenizer: Tokenizer, jobs: int
) -> Generator[Output]:
    """Close the iterator to stop the workers early."""
    tasks = iter(tasks)
    first = list(islice(tasks, _BATCHES_DONE_HERE + 1))
    if len(first) <= _BATCHES_DONE_HERE:
        yield from (function(tokenizer, task) for task in first)
        return
    # The workers start first, to do their imports while the dictionary is copied, and end first.
    with ExitStack() as last, closing(_Pool(jobs)) as pool:
        dictionary = last.enter_context(numbered(tokenizer.vocabulary.dictionary))
        vocabulary = replace(tokenizer.vocabulary, dictionary=dictionary)
        if jobs == 1:
            yield from map(partial(function, Tokenizer(vocabulary)), chain(first, tasks))
            return
        pool.greeting = pickle.dumps((function, vocabulary))
        pending: deque[Future[Output]] = deque()
        for task in chain(first, tasks):
            pending.append(pool.submit(task))
            if len(pending) >= jobs * _BATCHES_AHEAD:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class _Pool:
    """Each thread takes or starts one process, and waits on its pipes."""

    def __init__(self, jobs: int) -> None:
        self.greeting = b""
        self._threads = ThreadPoolExecutor(jobs)
        self._own = threading.local()
        self._processes = [_start_worker() for _ in range(2 if jobs > 1 else 0)]
        self._untaken = iter(list(self._processes))

    def submit(self, task: object) -> Future[Any]:
        return self._threads.submit(self._run, pickle.dumps(task, pickle.HIGHEST_PROTOCOL))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()
        self._threads.shutdown()
        for process in self._processes:
            with suppress(OSError), process:  # closes its pipes and reaps it
                process.kill()

    def _run(self, request: bytes) -> Any:
        if not hasattr(self._own, "process"):
            self._own.process = next(self._untaken, None)
            if self._own.process is None:
                self._own.process = _start_worker()
                self._processes.append(self._own.process)
            request = self.greeting + request
        try:
            self._own.process.stdin.write(request)
            self._own.process.stdin.flush()
            answer = pickle.load(self._own.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise KotodbError(
                "a tokenizing process died, perhaps for lack of memory; nothing was changed. Try fewer --jobs"
            ) from None
        if isinstance(answer, Exception):
            raise answer
        return answer


def _start_worker() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # errors come back through the pipe
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
    )


def _serve() -> None:
    hide_pandas()
    gc.set_threshold(50_000)
    if hasattr(os, "nice"):
        os.nice(3)  # the parent's writing cannot be shared out, so it goes first
    import_module("kotodb.loader.batches")
    function, vocabulary = pickle.load(sys.stdin.buffer)
    tasks: SimpleQueue[object] = SimpleQueue()

    def receive() -> None:
        try:
            while True:
                tasks.put(pickle.load(sys.stdin.buffer))
        except (EOFError, pickle.UnpicklingError):
            # The parent was killed, and could not remove its copy of the dictionary.
            shutil.rmtree(vocabulary.dictionary.numbered_copy, ignore_errors=True)
        finally:
            os._exit(0)  # even in the middle of a long document

    receiver = threading.Thread(target=receive, daemon=True)
    receiver.start()
    tokenizer = Tokenizer(vocabulary)
    while True:
        try:
            answer = function(tokenizer, tasks.get())
        except Exception as error:
            answer = error
        try:
            pickle.dump(answer, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            receiver.join()  # ending now would cut its clearing short


if __name__ == "__main__":
    _serve()
