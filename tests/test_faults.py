"""Real processes that are killed, interrupted or starved."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import psutil
import pytest
from conftest import SAMPLE, run, run_json, write_jsonl

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")

ROOT = Path(__file__).parents[1]
TEXT = json.loads((SAMPLE / "food.jsonl").read_text(encoding="utf-8").splitlines()[0])["text"]


def contents(path):
    return run_json("sql", path, "from tokens order by all"), run_json("words", path), run_json("info", path)


def start(*arguments, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "kotodb", *map(str, arguments)],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **options,
    )


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def path(tmp_path):
    run("load", tmp_path / "k.duckdb", write_jsonl(tmp_path / "first.jsonl", ["猫と猫。犬。", "鳥。"]))
    return tmp_path / "k.duckdb"


@pytest.mark.parametrize("fault", ["kill", "interrupt", "worker"])
def test_a_load_cut_short_leaves_the_corpus_and_nothing_else(path, tmp_path, fault):
    before, scratch = contents(path), tmp_path / "scratch"
    scratch.mkdir()
    source = write_jsonl(tmp_path / "more.jsonl", [TEXT * 10] * 4_000)
    load = start("load", path, source, "--jobs", 2, env=os.environ | {"TMPDIR": str(scratch)})
    # Once the file grows, tokens have been written but not committed.
    size = path.stat().st_size
    wait_for(lambda: path.stat().st_size > size)
    workers = psutil.Process(load.pid).children()
    assert len(workers) == 2
    if fault == "kill":
        assert f"(PID {load.pid})" in run("info", path).stderr
        load.kill()
    elif fault == "interrupt":
        os.killpg(load.pid, signal.SIGINT)
    else:
        workers[0].kill()
    _, errors = load.communicate(timeout=60)
    assert load.returncode == {"kill": -signal.SIGKILL, "interrupt": 130, "worker": 1}[fault]
    assert "Traceback" not in errors
    assert ("process died" in errors) == (fault == "worker")
    wait_for(lambda: all(map(has_ended, workers)))
    assert contents(path) == before
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_query_removes_what_it_spilled(path, stop):
    sort = "select md5(i::varchar) as hash from range(1000000000) as numbers (i) order by hash"
    query = start("sql", path, sort, "--memory", "100MB", "--format", "csv")
    try:
        wait_for(lambda: list(path.parent.glob("*.tmp/*")))
        query.send_signal(stop)
        _, errors = query.communicate(timeout=60)
    finally:
        query.kill()
    assert (query.returncode, errors.strip()) == (130, "")
    assert not list(path.parent.glob("*.tmp"))


@pytest.mark.parametrize("documents", [20, 600])
def test_a_full_disk_leaves_the_corpus(path, tmp_path, documents):
    import resource

    before, source = contents(path), write_jsonl(tmp_path / "more.jsonl", [TEXT] * documents)

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    load = start("load", path, source, preexec_fn=fill_disk)
    _, errors = load.communicate(timeout=60)
    assert (load.returncode, errors.count("\n")) == (1, 1), errors
    assert contents(path) == before


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ("update _settings set value = '99' where name = 'format_version'", "format version 99"),
        ("drop table _settings", "not a kotodb corpus"),
    ],
)
def test_a_newer_or_foreign_database_is_refused_untouched(path, tmp_path, setup, message):
    with duckdb.connect(path) as connection:
        connection.execute(setup)
    before = path.read_bytes()
    for arguments in (
        ["load", path, tmp_path / "first.jsonl"],
        ["sql", path, "create table t (a int)", "--write"],
    ):
        outcome = run(*arguments)
        assert (outcome.exit_code, message in outcome.stderr) == (1, True)
    assert path.read_bytes() == before


def test_swapped_arguments_leave_the_text_file_alone(path, tmp_path):
    source = tmp_path / "first.jsonl"
    before = source.read_bytes()
    assert "first argument is the database" in run("load", source, path).stderr
    assert source.read_bytes() == before


def test_only_a_successful_write_creates_a_database(tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"text": "猫"}\n{"text": \n')
    write_jsonl(tmp_path / "blank.jsonl", [" "])
    path = tmp_path / "k.duckdb"
    for command, *rest in (
        *(["info"], ["words"], ["sql", "select 1"], ["remove", "a"], ["vocabulary"]),
        *(["load", tmp_path / name] for name in ("bad.jsonl", "blank.jsonl", "missing.jsonl")),
    ):
        outcome = run(command, path, *rest)
        assert (outcome.exit_code, outcome.stderr.count("\n")) == (1, 1)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bad.jsonl", "blank.jsonl"]
