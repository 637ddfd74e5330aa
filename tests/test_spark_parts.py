"""What `kotodb spark` does before it needs Spark: cutting up the input, translating, and refusing."""

import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sqlglot
from conftest import SAMPLE, run

from kotodb import models, spark
from kotodb.errors import KotodbError
from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import read_documents
from kotodb.spark import parts
from kotodb.spark.layout import drafting
from kotodb.spark.translate import to_spark

# Later rows have a second column of prose: a slice that chose the text by itself would be in doubt.
ROWS = [
    {"答え": f"{number}番目の答えは、とても長い文章になりました。"}
    | ({"補足": "こちらも同じくらい長い文章が書いてあります。"} if number > 1100 else {})
    for number in range(1500)
]


def read_in_parts(path, size):
    cut = parts.cut(parts.input_files([path]), ReadOptions(), size)
    found, rows, lines = [], 0, 0
    for part in cut:
        documents = list(part.documents(ReadOptions(), lines))
        found += [(each.source, each.text, each.metadata, each.row + rows, each.line) for each in documents]
        rows, lines = rows + len(documents), lines + part.lines
    return len(cut), found


def read_whole(path):
    documents = read_documents([path], ReadOptions())
    return [(each.source, each.text, each.metadata, each.row, each.line) for each in documents]


@pytest.mark.parametrize(
    ("encoding", "ending", "is_split"),
    [
        ("utf-8", "\n", True),
        ("utf-8-sig", "\r\n\r\n", True),
        ("cp932", "\r\n", True),
        ("euc-jp", "\n", True),
        ("utf-16", "\n", False),
        ("utf-8", "\r", False),
    ],
)
def test_slices_of_json_lines_are_the_file(tmp_path, encoding, ending, is_split):
    path = tmp_path / "answers.jsonl"
    path.write_bytes(ending.join(json.dumps(row, ensure_ascii=False) for row in ROWS).encode(encoding))
    count, found = read_in_parts(path, 20_000)
    assert (count > 3) == is_split
    assert found == read_whole(path)


def test_slices_of_parquet_are_the_file(tmp_path):
    path = tmp_path / "answers.parquet"
    pq.write_table(pa.Table.from_pylist(ROWS), path, row_group_size=100)
    count, found = read_in_parts(path, 10_000)
    assert count > 3
    assert found == read_whole(path)


def test_small_files_share_a_part_and_keep_their_names(tmp_path):
    for number in range(10):
        (tmp_path / f"{number % 2}").mkdir(exist_ok=True)
        (tmp_path / f"{number % 2}/{number}.txt").write_text("猫が鳴く。", encoding="utf-8")
    (tmp_path / "photo.jpg").write_bytes(bytes(10))
    cut = parts.cut(parts.input_files([tmp_path]), ReadOptions(), 45)
    assert len(cut) == 4
    found = [document for part in cut for document in part.documents(ReadOptions())]
    assert found == list(read_documents([tmp_path], ReadOptions()))


@pytest.mark.parametrize("name", [name for name in models.in_order(spark.VIEWS) if name in models.models()])
def test_model_translates(name):
    """A function that sqlglot does not know reaches Spark under its DuckDB name, without a warning."""
    tree = sqlglot.parse_one(to_spark(models.models()[name].sql), dialect="spark")
    unknown = {call.name.lower() for call in tree.find_all(sqlglot.exp.Anonymous)}
    assert unknown <= {"raise_error", "reflect", "arrays_zip", "inline"}
    assert not [unnest for unnest in tree.find_all(sqlglot.exp.Explode) if unnest.expressions]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["out"], "name the files"),
        (["out", "missing.jsonl"], "cannot read missing.jsonl"),
        (["out", "-"], "executors cannot read standard input"),
        (["out", "hdfs:///corpus"], "is a URL"),
        (["out[1]", SAMPLE], "for a pattern"),
        (["no/out", SAMPLE], "no such folder"),
        (["mine", SAMPLE], "already exists"),
        (["mine/notes.txt", SAMPLE], "already exists"),
        (["out", SAMPLE, "--views", "katz,keywords"], "cannot write 'keywords'"),
        (["out", SAMPLE, "--like", "missing.duckdb"], "there is no corpus"),
        (["out", SAMPLE, "--conf", "spark.master"], "KEY=VALUE"),
        (["mine", "--relink"], "not a folder that `kotodb spark` wrote"),
        (["out", SAMPLE], "its spark extra"),
    ],
)
def test_refusals_leave_nothing_behind(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "pyspark.sql", None)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/notes.txt").write_text("mine")
    outcome = run("spark", *arguments)
    assert outcome.exit_code == 1
    assert message in outcome.stderr
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["mine", "notes.txt"]


def test_a_folder_filled_during_the_run_is_not_replaced(tmp_path):
    with pytest.raises((OSError, KotodbError)), drafting(tmp_path / "out"):
        (tmp_path / "out").mkdir()
        (tmp_path / "out/notes.txt").write_text("mine")
    assert (tmp_path / "out/notes.txt").read_text() == "mine"
