import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

import kotodb
from kotodb.cli import app

# Idle BLAS threads spin, and would slow the tests that run beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"
SAMPLE = Path(kotodb.__file__).parent / "sample"


def write_jsonl(path, documents):
    """Each document is a dict, or a text that gets the id d1, d2..."""
    rows = (
        {"id": f"d{number}", "text": document} if isinstance(document, str) else document
        for number, document in enumerate(documents, 1)
    )
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


def run(*arguments, input=None):
    """Runs the command line in this process. A traceback fails the test."""
    return CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)


def run_json(*arguments):
    outcome = run(*arguments, "--format", "json")
    assert outcome.exit_code == 0, outcome.stderr
    return json.loads(outcome.stdout)


@pytest.fixture
def make_corpus(tmp_path):
    """Loads documents into a new database and returns it open. Close it before a command that writes."""
    opened = []

    def make(documents):
        corpus = kotodb.open(tmp_path / f"corpus{len(opened)}.duckdb", create=True)
        opened.append(corpus)
        corpus.load(write_jsonl(tmp_path / f"documents{len(opened)}.jsonl", documents))
        return corpus

    yield make
    for corpus in opened:
        corpus.close()


@pytest.fixture(scope="session")
def sample_path(tmp_path_factory):
    """The bundled sample, loaded. Shared by all tests: only read it."""
    path = tmp_path_factory.mktemp("sample") / "sample.duckdb"
    with kotodb.open(path, create=True) as corpus:
        corpus.load(SAMPLE)
    return path


@pytest.fixture
def sample_copy(sample_path, tmp_path):
    return Path(shutil.copy(sample_path, tmp_path / "sample.duckdb"))


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the real corpora in ../shared")
    return SHARED
