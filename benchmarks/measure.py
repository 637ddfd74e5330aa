"""Wall time, and the peak memory of a process together with its children."""

import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_bytes: int = 0
    """Resident, summed over the processes, so pages that they share count once for each."""
    error: str | None = None

    def __str__(self) -> str:
        if self.error:
            return "refused"
        seconds = f"{self.seconds:.{3 if self.seconds < 0.1 else 2 if self.seconds < 10 else 0}f}"
        return f"{seconds} ({self.peak_bytes / 1e9:.1f})" if self.peak_bytes else seconds


def run_process(arguments: Sequence[object]) -> Measurement:
    peak, ended = 0, threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        while not ended.wait(0.1):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))

    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, arguments)), stdout=subprocess.DEVNULL, stderr=errors)
        threading.Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
        failed = process.wait()
        seconds = time.perf_counter() - start
        ended.set()
        errors.seek(0)
        return Measurement(seconds, peak, errors.read().decode().strip()[-300:] if failed else None)


def run_here(work: Callable[[], object]) -> Measurement:
    start = time.perf_counter()
    work()
    return Measurement(time.perf_counter() - start)


def best(run: Callable[[], Measurement]) -> Measurement:
    """The quickest of three runs, where they are short enough for noise to matter."""
    first = run()
    if first.seconds > 1.5 or first.error:
        return first
    return min(first, run(), run(), key=lambda measurement: measurement.seconds)
