"""Runs `kotodb spark` on two local executors, times its steps, and compares every row with `load`'s.

python benchmarks/spark.py CORPUS.jsonl.gz
"""

import sys
import tempfile
import time
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import kotodb
from kotodb import spark
from kotodb.quoting import identifier, literal
from kotodb.spark.session import started

MASTER = "local-cluster[2,1,1024]"
# The engines' logarithms differ in the last bits, which near 0 is an absolute error.
RELATIVE, ABSOLUTE = 1e-9, 1e-14


def differences(folder: Path, database: Path, views: Iterable[str]) -> dict[str, tuple[int, int]]:
    """For each view, its rows in the database and how many differ in the folder's Parquet."""
    found = {}
    with kotodb.open(database) as corpus:
        scales = {identifier("expected"): corpus.value("select count(*) from documents")}
        for view in views:
            files = f"read_parquet({literal(folder / f'{view}.parquet' / '*')}, hive_partitioning = false)"
            describe = "select column_name, column_type from (describe select * from {})"
            columns = corpus.rows(describe.format(view))
            assert corpus.rows(describe.format(files)) == columns, f"{view} has other columns"
            exact = [identifier(name) for name, kind in columns if kind != "DOUBLE"]
            close = [identifier(name) for name, kind in columns if kind == "DOUBLE"]
            same = " and ".join(f"a.{name} is not distinct from b.{name}" for name in exact)
            wrong = "".join(
                f" or (a.{name} is null) <> (b.{name} is null) or abs(a.{name} - b.{name}) > "
                f"{RELATIVE} * abs(a.{name}) + {ABSOLUTE * scales.get(name, 1)}"
                for name in close
            )
            [(rows, unequal)] = corpus.rows(
                f"select count(a.here), count(*) filter (a.here is null or b.here is null{wrong}) "
                f"from (select *, 1 as here from {view}) as a "
                f"full join (select *, 1 as here from {files}) as b on {same}"
            )
            surplus = corpus.value(f"select count(*) from {files}") - corpus.value(
                f"select count(*) from {view}"
            )
            found[view] = rows, max(unequal, abs(surplus))
    return found


def timed_run(session: Any, folder: Path, corpus_path: str) -> None:
    """Task time leaves out the driver's planning, which does not grow with the corpus."""
    marks = []

    def mark(step: str) -> None:
        status = session.sparkContext._jsc.sc()
        status.listenerBus().waitUntilEmpty()
        executors = status.statusStore().executorList(True)
        each = [executors.apply(index) for index in range(executors.size())]
        busy = sum(executor.totalDuration() for executor in each if executor.id() != "driver") / 1000
        marks.append((step, time.monotonic(), busy, sum(executor.totalShuffleWrite() for executor in each)))

    print(spark.run(folder, corpus_path, session=session, announce=mark))
    mark("")
    for (step, *start), (_, *end) in pairwise(marks):
        wall, busy, shuffled = (after - before for before, after in zip(start, end, strict=True))
        print(f"{step:30} {wall:6.1f} s, {busy:6.1f} s in tasks, {shuffled:13,} bytes shuffled", flush=True)


def compare(folder: Path, database: Path, corpus_path: str) -> bool:
    with kotodb.open(database, create=True) as corpus:
        corpus.load(corpus_path)
        print(f"{corpus.value('select sum(strlen(text)) from _sentences'):,} bytes of text")
        print(f"{corpus.value('select sum(as_first) from _pair_margins'):,} pair occurrences")
    for part in sorted(filter(Path.is_dir, folder.iterdir())):
        print(f"{part.name:30} {sum(file.stat().st_size for file in part.rglob('part-*')):13,} bytes")
    compared = differences(folder, database, ["documents", *spark.DEFAULT_VIEWS])
    for view, (rows, wrong) in compared.items():
        print(f"{view:30} {rows:13,} rows, {wrong:,} differ")
    return not any(wrong for _, wrong in compared.values())


def main(corpus_path: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with started(MASTER) as session:
            spark.run(Path(scratch, "warm-up"), Path(kotodb.__file__).parent / "sample", session=session)
            timed_run(session, Path(scratch, "out"), corpus_path)
        sys.exit(not compare(Path(scratch, "out"), Path(scratch, "loaded.duckdb"), corpus_path))


if __name__ == "__main__":
    main(sys.argv[1])
