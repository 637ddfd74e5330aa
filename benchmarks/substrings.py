"""Time and peak memory of `kotodb substrings`, beside `kotodb load` of the same files in the same run.

python benchmarks/substrings.py CORPUS...
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time


def measure(*arguments: str) -> tuple[float, float]:
    """Seconds and peak gigabytes of one command."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "kotodb", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"kotodb {arguments[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="+")
    paths = parser.parse_args().corpus
    with tempfile.TemporaryDirectory() as folder:
        database = f"{folder}/corpus.duckdb"
        load, _ = measure("load", database, *paths)
        seconds, memory = measure("substrings", database, "--top", "1")
    print(f"load {load:.1f} s; substrings {seconds:.1f} s, {seconds / load:.1f} times load, {memory:.2f} GB")


if __name__ == "__main__":
    main()
