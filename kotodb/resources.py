"""How much of the machine to use."""

import os
from dataclasses import dataclass

import duckdb

from kotodb.checks import require_positive
from kotodb.errors import KotodbError

_MEMORY_FOR_A_JOB = 1_000_000_000
_LEAST_MEMORY_FOR_A_JOB = 500_000_000


@dataclass(frozen=True)
class Resources:
    jobs: int
    memory: int
    """Bytes for DuckDB, which spills to disk beyond them."""
    most_memory: int
    """The same for the user's own SQL, which kotodb cannot cut into slices."""

    @classmethod
    def choose(
        cls, connection: duckdb.DuckDBPyConnection, jobs: int | None, memory: str | None
    ) -> "Resources":
        # DuckDB's own defaults follow a container's CPU quota and memory limit.
        [(cores, available)] = connection.execute(
            "select current_setting('threads'), parse_formatted_bytes(current_setting('memory_limit'))"
        ).fetchall()
        if hasattr(os, "sched_getaffinity"):
            cores = min(cores, len(os.sched_getaffinity(0)))
        # A container may allow many cores but little memory.
        cores = min(cores, max(1, available // _LEAST_MEMORY_FOR_A_JOB))
        require_positive(jobs=jobs)
        if memory is None:
            # The rest is for the tokenizing processes and for arrays outside DuckDB.
            most = available * 2 // 3
            return cls(jobs or cores, min(max(cores, 2) * _MEMORY_FOR_A_JOB, most), most)
        try:
            [(limit,)] = connection.execute("select parse_formatted_bytes(?)", [memory]).fetchall()
        except duckdb.Error:
            raise KotodbError(f"--memory takes a size such as 2GB, not {memory}") from None
        return cls(jobs or cores, limit, limit)
