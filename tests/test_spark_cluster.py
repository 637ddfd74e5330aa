"""Real PySpark, on loopback, with two executor processes. `load` on the same files is the reference."""

import gzip
import json
import shutil

import duckdb
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import SAMPLE, run, run_json, write_jsonl

import kotodb
from benchmarks.spark import MASTER, differences
from kotodb import spark
from kotodb.errors import KotodbError
from kotodb.spark.session import started
from kotodb.spark.translate import to_spark

pytest.importorskip("pyspark")
pytestmark = [
    pytest.mark.skipif(not shutil.which("java"), reason="needs Java"),
    pytest.mark.xdist_group("spark"),
]

# On so little data, compiling takes longer than it saves.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
QUICK = {
    "spark.driver.extraJavaOptions": QUICK_JVM,
    "spark.executor.extraJavaOptions": QUICK_JVM,
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.shuffle.partitions": "2",
    "spark.locality.wait": "0",
}
MISTRANSLATED = {
    "hint": "with a as materialized (select 1 as x) select x from a",
    "division": "select cast(1 as decimal(38, 0)) / 3000000.5",
    "empty series": "select unnest(generate_series(3, k)) from (values (1), (4)) as t(k)",
    "structs": "select unnest([{'a': 1, 'b': 'x'}, {'a': 2, 'b': 'y'}], max_depth := 2)",
    "lists in step": "select k, unnest(['a', 'b']) as x, unnest([k, 2]) as y from (select 1 as k)",
    "lgamma": "select lgamma(10.5), lgamma(1)",
    "list_sum": "select list_sum([1e0, null, 2]), list_sum(list_transform(range(0), lambda i: i))",
}


@pytest.fixture(scope="module")
def session():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        with started(MASTER, QUICK) as running:
            yield running


@pytest.fixture(scope="module")
def both(session, tmp_path_factory):
    """The folder that Spark wrote, the database that `load` did, and what each reported."""
    root = tmp_path_factory.mktemp("spark") / "結果 year=2024 100%"
    (root / "in/more").mkdir(parents=True)
    articles = list(map(json.loads, (SAMPLE / "history.jsonl").read_text(encoding="utf-8").splitlines()))
    answers = [{"text": article["text"][:300], "Age": str(age)} for age, article in enumerate(articles)]
    odd = [
        {"id": "blank", "text": " \n"},
        articles[0],
        {"text": "特になし", "age": "7"},
        {"text": "特になし"},
    ]
    write_jsonl(root / "in/articles.jsonl", articles + odd)
    pq.write_table(pa.Table.from_pylist(answers * 3), root / "in/answers.parquet", row_group_size=26)
    (root / "in/more/note.md").write_text("# 題\n\n厚労省の**子ども**。子供が来た。", encoding="utf-8")
    (root / "in/more/photo.jpg").write_bytes(bytes(100))
    (root / "in/more/food.jsonl.gz").write_bytes(gzip.compress((SAMPLE / "food.jsonl").read_bytes()))
    paths = root / "in", write_jsonl(root / "articles.jsonl", [{"text": "同じ名前のファイル。"}])
    with kotodb.open(root / "loaded.duckdb", create=True) as corpus:
        corpus.set_vocabulary(keep=["厚労省"], synonyms={"子ども": "子供"}, stop_words=["時代", "する"])
        loaded = corpus.load(*paths)
    like = root / "loaded.duckdb"
    written = spark.run(root / "out", *paths, like=like, views=spark.VIEWS, session=session, part_size=15_000)
    return root / "out", like, written, loaded


def test_results_equal_duckdbs_row_for_row(both):
    folder, database, written, loaded = both
    assert written == loaded
    assert written.skipped == {"no text": 1, "repeated id": 1, "unsupported file": 1}
    assert len(list((folder / "internal/sentences").iterdir())) > 6
    compared = differences(folder, database, ["documents", *spark.VIEWS])
    assert all(rows > 100 for rows, _ in compared.values())
    assert {view: wrong for view, (_, wrong) in compared.items() if wrong} == {}


def test_word_numbers_follow_spelling_and_not_the_partitions(both):
    with kotodb.open(both[0] / "corpus.duckdb") as corpus:
        numbers = [number for (number,) in corpus.rows("select word_id from _words order by word, pos")]
    assert numbers == list(range(1, len(numbers) + 1))


def test_two_executors_listen_on_loopback_only(both):
    processes = [each for each in psutil.Process().children(recursive=True) if each.name() == "java"]
    assert sum("ExecutorBackend" in " ".join(each.cmdline()) for each in processes) == 2
    sockets = [socket for each in processes for socket in each.net_connections() if socket.status == "LISTEN"]
    assert {socket.laddr.ip.removeprefix("::ffff:") for socket in sockets} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "command", [("words", "--max-paragraphs", "1"), ("words", "--where", "age > 9"), ("keywords",)]
)
def test_commands_answer_from_the_parquet(both, command):
    folder, database, *_ = both
    expected = run_json(command[0], database, *command[1:])
    assert expected
    assert run_json(command[0], folder / "corpus.duckdb", *command[1:]) == list(map(pytest.approx, expected))


def test_views_keep_their_comments(both):
    query = (
        "select table_name, column_name, comment from duckdb_columns() where comment is not null order by all"
    )
    assert run_json("sql", both[0] / "corpus.duckdb", query) == run_json("sql", both[1], query)


def test_the_results_are_not_edited(both):
    outcome = run("load", both[0] / "corpus.duckdb", SAMPLE)
    assert "only reads the Parquet" in outcome.stderr


def test_a_copy_is_relinked_and_a_missing_file_noticed(both, tmp_path):
    copy = shutil.copytree(both[0], tmp_path / "copy")
    assert run("spark", copy, "--relink").exit_code == 0
    query = "select count(*) as n from _sentences"
    assert run_json("sql", copy / "corpus.duckdb", query) == run_json("sql", both[1], query)
    max((copy / "internal/sentences").iterdir()).unlink()
    assert run("sql", copy / "corpus.duckdb", query).exit_code == 1


def test_another_release_reads_the_results_without_recounting(both, tmp_path):
    database = shutil.copytree(both[0], tmp_path / "copy") / "corpus.duckdb"
    with duckdb.connect(database) as connection:
        connection.execute("update _settings set value = 'older' where name = 'definitions'")
    before = database.read_bytes()
    query = "select word, pos, k, df from document_frequency order by all"
    assert run_json("sql", database, query) == run_json("sql", both[1], query)
    assert database.read_bytes() == before


@pytest.mark.parametrize("last_line", ['{"id": "d2", "text": "別の本文。"}', '{"text": "切れ'])
def test_bad_input_is_refused_as_by_load(session, tmp_path, last_line):
    path = write_jsonl(tmp_path / "a.jsonl", ["猫が鳴く。"] * 1200)
    path.write_text(f"{path.read_text(encoding='utf-8')}\n{last_line}\n", encoding="utf-8")
    with pytest.raises(KotodbError, match="line 1202") as refusal:
        spark.run(tmp_path / "out", path, session=session, part_size=30_000)
    assert run("load", tmp_path / "k.duckdb", path).stderr == f"Error: {refusal.value}\n"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("sql", MISTRANSLATED.values(), ids=MISTRANSLATED)
def test_translation_gives_duckdbs_rows(session, sql):
    def rounded(rows):
        return sorted(
            [f"{value + 0.0:.12g}" if isinstance(value, float) else value for value in row] for row in rows
        )

    assert rounded(session.sql(to_spark(sql)).collect()) == rounded(duckdb.sql(sql).fetchall())
