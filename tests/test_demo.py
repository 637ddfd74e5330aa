import os
import shlex
from pathlib import Path

import pytest
from conftest import run

from kotodb import demo


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def short_tour(monkeypatch):
    monkeypatch.setattr(demo, "_tour", lambda corpus, page: page.write_text(os.urandom(8).hex()))


def test_the_tour_and_the_commands_that_it_shows():
    outcome = run("demo")
    assert outcome.exit_code == 0, outcome.stderr
    page = Path("kotodb-demo/report.html").read_text(encoding="utf-8")
    assert "model-written" in outcome.stdout and "no evidence" in page and "confusion matrix" in page
    assert [" not connected" in line for line in outcome.stdout.splitlines() if "→" in line] == [False, True]
    assert demo._in_the_way(Path("kotodb-demo")) is None
    commands = [shlex.split(line)[2:] for line in outcome.stdout.splitlines() if line.startswith("$ ")]
    assert [run(*command).exit_code for command in commands] == [0] * 7


def test_a_second_run_replaces_only_what_is_unchanged(short_tour):
    assert [run("demo").exit_code for _ in range(2)] == [0, 0]
    assert [path.name for path in Path().iterdir()] == ["kotodb-demo"]
    Path("kotodb-demo/report.html").write_text("edited")
    assert run("demo").exit_code == 0
    assert Path("kotodb-demo/report.html").read_text() == "edited"
    assert Path("kotodb-demo-2/report.html").exists()


@pytest.mark.parametrize("name", ["demo.duckdb", "report.html", ".kotodb-demo"])
def test_another_file_is_never_replaced(short_tour, name):
    Path(name).write_text("mine")
    outcome = run("demo", ".")
    assert outcome.exit_code == 1 and name in outcome.stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "mine"}
