import json
import shutil
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pyarrow.parquet as pq
import pytest
from conftest import run, run_json, write_jsonl

import kotodb
from kotodb import KotodbError
from kotodb.export import export

PUBLIC = "select table_name from information_schema.tables where table_name not like '\\_%' escape '\\'"
COMMENTS = """select table_name, column_name, comment from duckdb_columns() where table_name = $1
    union all select table_name, null, comment from duckdb_tables() where table_name = $1
    union all select view_name, null, comment from duckdb_views() where view_name = $1 order by all"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("confidential")
    texts = [
        "信長は本能寺に泊まった。光秀が謀反を起こした。",
        "信長は城を建てた。信長は城に住んだ。",
        "猫がいる。",
    ]
    write_jsonl(folder / "rows.jsonl", [{"text": text, "kind": str(len(text) > 9)} for text in texts])
    with kotodb.open(folder / "source.duckdb", create=True) as corpus:
        corpus.load(folder / "rows.jsonl", write_jsonl(folder / "withdrawn.jsonl", ["徳川の話。"]))
        corpus.remove("d1")
        corpus.sql("""create view "my/own" as select 'it''s' as note""", write=True)
        with corpus.writing():
            corpus.store.set_setting("some_file", folder / "names.dic")
    return folder / "source.duckdb"


@pytest.fixture(scope="module")
def published(source, tmp_path_factory):
    path = tmp_path_factory.mktemp("published") / "served.duckdb"
    assert run("export", source, path).exit_code == 0
    return path


@pytest.fixture
def served(published, tmp_path):
    return shutil.copy(published, tmp_path / "served.duckdb")


@contextmanager
def held_by_another_process(path, read_only):
    script = f"""import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only={read_only})
for line in sys.stdin: print(connection.sql('select count(*) from documents').fetchall()[0][0], flush=True)"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], text=True, **pipes) as process:

        def count():
            print(file=process.stdin, flush=True)
            return int(process.stdout.readline())

        count()
        yield count


def test_every_public_relation_is_a_table_with_the_same_rows_and_comments(source, published):
    with duckdb.connect(source, read_only=True) as original, duckdb.connect() as copy:
        copy.execute(f"attach '{published}' as elsewhere (read_only)")
        names = original.sql(PUBLIC).fetchall()
        assert {("pair_pmi",), ("stop_words",), ("my/own",)} <= set(names)
        assert sorted(copy.sql(PUBLIC + " and table_type = 'BASE TABLE'").fetchall()) == sorted(names)
        for (name,) in names:
            rows = copy.sql(f'from elsewhere."{name}" order by all').fetchall()
            assert rows == original.sql(f'from "{name}" order by all').fetchall()
            assert copy.execute(COMMENTS, [name]).fetchall() == original.execute(COMMENTS, [name]).fetchall()
        tags = copy.sql("select tags from duckdb_databases() where database_name = 'elsewhere'").fetchall()[
            0
        ][0]
        assert tags["storage_version"].startswith("v1.0.0")


def test_no_path_or_removed_word_is_published(source, published):
    assert b"confidential" in source.read_bytes()
    assert b"confidential" not in published.read_bytes()
    left_over = "from _forms full join _words using (word_id) where '徳川' in (word, surface)"
    assert run_json("sql", published, left_over) == run_json("sql", published, "from _sources") == []
    assert [path.name for path in published.parent.iterdir()] == ["served.duckdb"]


@pytest.mark.parametrize(
    "arguments",
    [
        ("kwic", "本能寺"),
        ("collocates", "信長", "--context", "next"),
        ("words", "--where", "kind"),
        ("sql", "from pair_pmi order by all", "--max-paragraphs", "1"),
    ],
)
def test_questions_get_the_same_answers_from_the_copy(source, published, arguments):
    command, *rest = arguments
    assert run_json(command, published, *rest) == run_json(command, source, *rest) != []


def test_the_copy_is_never_changed(served, tmp_path):
    with duckdb.connect(served) as connection:
        connection.execute("update _settings set value = 'of another release' where name = 'definitions'")
    before = served.read_bytes()
    assert run("words", served).exit_code == 0
    more = write_jsonl(tmp_path / "more.jsonl", ["犬。"])
    for command, *rest in [("load", more), ("sql", "delete from stop_words", "--write")]:
        assert "is a published copy" in run(command, served, *rest).stderr
    assert served.read_bytes() == before


@pytest.mark.parametrize("read_only", [True, False])
def test_a_dashboard_does_not_block_a_republish(make_corpus, served, read_only):
    with held_by_another_process(served, read_only) as count:
        export(make_corpus(["犬。"]), served)
        assert count() == 3
        assert run_json("sql", served, "select count(*) as n from documents") == [{"n": 1}]


def test_only_an_untouched_published_copy_is_replaced(source, served, tmp_path):
    (tmp_path / "notes.db").write_text("mine")
    (tmp_path / "link.duckdb").symlink_to(source)
    shutil.copy(source, tmp_path / "corpus.duckdb")
    for path in (tmp_path / "foreign.duckdb", served):
        with duckdb.connect(path) as connection:
            connection.execute("create table mine as select 1")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for path in before:
        outcome = run("export", source, path)
        assert outcome.exit_code == 1
        assert ("database itself" if path.is_symlink() else "left untouched") in outcome.stderr
    with held_by_another_process(tmp_path / "corpus.duckdb", read_only=False):
        assert "left untouched" in run("export", source, tmp_path / "corpus.duckdb").stderr
    assert "a .duckdb file or a folder" in run("export", source, tmp_path / "rows.csv").stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_failed_export_changes_nothing(make_corpus, served, tmp_path):
    corpus = make_corpus(["犬。"])
    corpus.sql("create view broken as select error('no') from documents", write=True)
    (tmp_path / "parquet").mkdir()
    before = served.read_bytes(), set(tmp_path.rglob("*"))
    for target in (served, tmp_path / "parquet"):
        with pytest.raises(KotodbError, match="cannot export broken"):
            export(corpus, target)
    assert (served.read_bytes(), set(tmp_path.rglob("*"))) == before
    assert corpus.value("select count(*) from documents") == 1


def test_parquet_replaces_and_removes_only_its_own_files(source, make_corpus, tmp_path):
    folder = tmp_path / "out"
    with kotodb.open(source) as corpus:
        sizes = export(corpus, folder).rows
        words = corpus.sql("from words order by all")
        assert sorted(pq.read_table(folder / "words.parquet").to_pylist(), key=str) == sorted(words, key=str)
        assert len(list(folder.iterdir())) == len(sizes) == len(corpus.rows(PUBLIC))
    assert "cf" in json.loads(pq.read_metadata(folder / "words.parquet").metadata[b"column_comments"])
    assert (folder / "my%2Fown.parquet").exists()

    shutil.copy(folder / "words.parquet", folder / "words-last-year.parquet")
    (folder / "notes.parquet").write_text("mine")
    (folder / ".kotodb-export" / "draft").mkdir(parents=True)
    (folder / ".kotodb-export" / "draft" / "0").write_text("left by a killed export")
    other = make_corpus(["犬。"])
    names = {f"{name}.parquet" for name in export(other, folder).rows}
    assert {path.name for path in folder.iterdir()} == names | {"words-last-year.parquet", "notes.parquet"}
    assert pq.read_table(folder / "documents.parquet").num_rows == 1

    (folder / "words.parquet").write_text("mine")
    with pytest.raises(KotodbError, match="was not written by"):
        export(other, folder)
    assert (folder / "words.parquet").read_text() == "mine"
