"""BI drivers bundle DuckDB 1.x. `make test` installs it beside the project's own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import SAMPLE

OLDER = Path(sys.prefix, "duckdb-1.4")
pytestmark = pytest.mark.skipif(not OLDER.is_dir(), reason="needs DuckDB 1.4, which `make test` installs")

READ_EVERY_VIEW = """
import json, sys
import duckdb, sqlalchemy

assert duckdb.__version__.startswith("1.4")
path, views = sys.argv[1], sys.argv[2:]
with duckdb.connect() as connection:
    connection.execute(f"attach '{path}' as other (read_only)")
    sizes = {view: len(connection.execute(f"from other.{view}").fetchall()) for view in views}
    comments = connection.execute(
        "select comment from duckdb_columns() where database_name = 'other' and list_contains(?, table_name)",
        [views],
    ).fetchall()
assert comments and all(comment for (comment,) in comments)
with sqlalchemy.create_engine(f"duckdb:///{path}", connect_args={"read_only": True}).connect() as connection:
    for view in views:
        assert connection.exec_driver_sql(f"select count(*) from {view}").scalar() == sizes[view], view
print(json.dumps(sizes))
"""


def test_every_public_view_reads_after_attach_and_through_sqlalchemy(make_corpus, tmp_path):
    lines = (SAMPLE / "food.jsonl").read_text(encoding="utf-8").splitlines()
    corpus = make_corpus([json.loads(line) | {"day": "令和6年1月5日", "score": "1,234"} for line in lines])
    corpus.substrings()
    sizes = corpus.export(tmp_path / "served.duckdb").rows
    assert sizes["pair_pmi"] > 1000 and sizes["model_fit"] > 1000
    for path in (corpus.store.path, tmp_path / "served.duckdb"):
        reading = subprocess.run(
            [sys.executable, "-c", READ_EVERY_VIEW, path, *sizes],
            env=os.environ | {"PYTHONPATH": str(OLDER)},
            capture_output=True,
            text=True,
            check=False,
        )
        assert reading.returncode == 0, reading.stderr
        assert json.loads(reading.stdout) == sizes
