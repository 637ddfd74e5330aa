import os

import duckdb
import pytest
from conftest import run_json

import kotodb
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
        (1, "30GB", (1, 2e9, 20e9)),
        (4, "30GB", (4, 4e9, 20e9)),
        (16, "30GB", (8, 8e9, 20e9)),
        (8, "1.5GiB", (3, 2**30, 2**30)),
        (8, "300MB", (1, 2e8, 2e8)),
    ],
)
def test_defaults_stay_within_the_limits(cores, limit, expected):
    found = chosen(cores, limit)
    assert (found.jobs, found.memory, found.most_memory) == pytest.approx(expected, rel=0.05)


def test_options_override_the_limits():
    assert chosen(1, "1GB", jobs=6, memory="3GB") == Resources(6, 3_000_000_000, 3_000_000_000)
    with pytest.raises(KotodbError, match="such as 2GB"):
        chosen(1, "1GB", memory="lots")


def test_only_the_users_sql_gets_the_most_memory(sample_path, monkeypatch):
    monkeypatch.setattr(Resources, "choose", lambda *_: Resources(1, 2**30, 2**31))
    query = "select current_setting('memory_limit') as memory"
    assert run_json("sql", sample_path, query) == [{"memory": "2.0 GiB"}]
    with kotodb.open(sample_path) as corpus:
        assert list(corpus.sql(query)) == [{"memory": "2.0 GiB"}]
        assert corpus.value(query) == "1.0 GiB"
