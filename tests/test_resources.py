import os

import duckdb
import pytest

from kotodb import KotodbError
from kotodb.resources import Resources


def chosen(cores, limit, jobs=None, memory=None):
    """DuckDB's defaults are how a container's limits reach kotodb."""
    with duckdb.connect(config={"threads": cores, "memory_limit": limit}) as connection:
        return Resources.choose(connection, jobs, memory)


@pytest.fixture(autouse=True)
def eight_cores_allowed(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)


@pytest.mark.parametrize(
    ("cores", "limit", "expected"),
    [
        (1, "30GB", Resources(1, 2_000_000_000)),
        (4, "30GB", Resources(4, 4_000_000_000)),
        (16, "30GB", Resources(8, 8_000_000_000)),
        (8, "1.5GiB", Resources(3, 2**30)),
        (8, "300MB", Resources(1, 200_000_000)),
    ],
)
def test_defaults_stay_within_the_limits(cores, limit, expected):
    found = chosen(cores, limit)
    assert (found.jobs, found.memory) == (expected.jobs, pytest.approx(expected.memory, rel=0.05))


def test_options_override_the_limits():
    assert chosen(1, "1GB", jobs=6, memory="3GB") == Resources(6, 3_000_000_000)
    with pytest.raises(KotodbError, match="such as 2GB"):
        chosen(1, "1GB", memory="lots")
