"""A corpus that is added to and corrected."""

import shutil
import tempfile
from pathlib import Path

import pyarrow as pa
import pytest
from conftest import SAMPLE, run, run_json, write_jsonl
from hypothesis import given, settings
from hypothesis import strategies as st
from snapshot import snapshot

import kotodb
from kotodb import KotodbError
from kotodb.loader import batches, token_writer

TEXTS = st.sampled_from(
    ["猫と猫。犬が走る。", "特になし", "鳥。\n猫が鳴く。鳥も鳴く。", "千の利休。三千。", "走った犬。"]
)
FIELDS = st.fixed_dictionaries({"text": TEXTS}, optional={"age": st.sampled_from(["20", "007", "不明"])})
STEP = st.one_of(
    st.tuples(st.just("ids"), st.dictionaries(st.sampled_from("abcd"), FIELDS, min_size=1)),
    st.tuples(st.sampled_from(["one.jsonl", "two.jsonl"]), st.lists(FIELDS, min_size=1, max_size=3)),
    st.tuples(st.just("remove"), st.integers(0, 9)),
)


def ids(corpus):
    return [doc_id for (doc_id,) in corpus.rows("select doc_id from documents order by all")]


@settings(max_examples=8)
@given(st.lists(STEP, min_size=3, max_size=6))
def test_any_history_equals_a_fresh_load(steps):
    expected = {"z": {"text": "最初の猫。"}}
    with tempfile.TemporaryDirectory() as name, kotodb.open(Path(name, "a.duckdb"), create=True) as corpus:
        folder = Path(name)
        corpus.load(write_jsonl(folder / "ids.jsonl", [{"id": "z", **expected["z"]}]))
        for kind, change in steps:
            if kind == "ids":
                corpus.load(
                    write_jsonl(folder / "ids.jsonl", [{"id": i, **row} for i, row in change.items()])
                )
                expected |= change
            elif kind != "remove":
                corpus.load(write_jsonl(folder / kind, change))
                expected = {doc_id: row for doc_id, row in expected.items() if not doc_id.startswith(kind)}
                expected |= {f"{kind}:{number}": row for number, row in enumerate(change, 1)}
            elif len(expected) > 1:
                gone = sorted(expected)[change % len(expected)]
                corpus.remove(gone)
                del expected[gone]
        with kotodb.open(folder / "b.duckdb", create=True) as fresh:
            fresh.load(write_jsonl(folder / "all.jsonl", [{"id": i, **row} for i, row in expected.items()]))
            assert snapshot(corpus) == snapshot(fresh)


def test_the_tables_do_not_depend_on_the_number_of_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 2_000)
    monkeypatch.setattr(token_writer, "_TOKENS_AT_ONCE", 3_000)
    tables = []
    for jobs in (1, 3):
        with kotodb.open(tmp_path / f"{jobs}.duckdb", create=True, jobs=jobs) as corpus:
            corpus.load(SAMPLE / "food.jsonl")
            corpus.load(SAMPLE / "nature.jsonl")
            names = ("_documents", "_sentences", "_tokens", "_forms", "_words")
            tables.append([corpus.rows(f"from {name}") for name in names])
            assert corpus.value("select count(*) = count(distinct (word, pos)) from _words")
    assert tables[0] == tables[1]


def test_summary(make_corpus, tmp_path):
    corpus = make_corpus(["猫。", "犬。", "鳥。"])
    rows = [("d1", "猫。"), ("d2", "魚。"), ("d3", " "), ("d4", "馬。"), ("d4", "馬。")]
    summary = corpus.load(write_jsonl(tmp_path / "b.jsonl", [{"id": i, "text": text} for i, text in rows]))
    assert str(summary) == (
        "1 added, 1 replaced, 1 unchanged, 2 skipped (repeated id: 1, no text: 1), "
        "1 removed (blank or gone from their source); 4 tokens from 1 jsonl (utf-8)"
    )
    assert ids(corpus) == ["d1", "d2", "d4"]


def test_loading_twice_changes_nothing(make_corpus, tmp_path):
    corpus = make_corpus([{"text": "特になし"}, {"text": "特になし"}])
    revision = corpus.store.setting("revision")
    assert corpus.load(tmp_path / "." / "documents1.jsonl").unchanged == 2
    assert corpus.store.setting("revision") == revision


def test_files_of_one_name_keep_their_own_rows(make_corpus, tmp_path):
    corpus = make_corpus(["猫。"])
    for year, texts in (("2025", ["犬。", "鳥。"]), ("2026", ["魚。"]), ("2025", ["馬。"])):
        (tmp_path / year).mkdir(exist_ok=True)
        corpus.load(write_jsonl(tmp_path / year / "s.jsonl", [{"text": text} for text in texts]))
    assert corpus.rows("select doc_id, text from sentences order by all") == [
        *(("d1", "猫。"), ("s.jsonl:1", "馬。"), ("s.jsonl~2:1", "魚。"))
    ]


def test_a_source_that_moved_with_the_database_is_the_same_source(tmp_path):
    (tmp_path / "old").mkdir()
    run("load", tmp_path / "old/k.duckdb", write_jsonl(tmp_path / "old/s.jsonl", [{"text": "猫。"}]))
    shutil.move(tmp_path / "old", tmp_path / "new")
    assert "1 unchanged" in run("load", tmp_path / "new/k.duckdb", tmp_path / "new/s.jsonl").stderr


def test_standard_input_always_adds(tmp_path):
    for _ in range(2):
        assert "1 added" in run("load", tmp_path / "k.duckdb", "-", input='{"text": "猫。"}\n').stderr
    assert run_json("info", tmp_path / "k.duckdb")[0]["documents"] == 2


def test_an_id_with_two_texts_names_both_places_and_changes_nothing(make_corpus, tmp_path):
    corpus = make_corpus(["猫。"])
    before = snapshot(corpus)
    rows = [{"id": "x", "text": "犬。"}, {"id": "d1", "text": "魚。"}, {"id": "x", "text": "鳥。"}]
    with pytest.raises(KotodbError, match=r"b\.jsonl, line 1 and at b\.jsonl, line 3"):
        corpus.load(write_jsonl(tmp_path / "b.jsonl", rows))
    assert snapshot(corpus) == before


def test_removing_takes_the_words_too_and_needs_every_id(make_corpus):
    corpus = make_corpus([{"id": "007", "text": "秘密。", "who": "田中"}, "猫。"])
    with pytest.raises(KotodbError, match="no document has the id 7"):
        corpus.remove("007", "7")
    assert corpus.remove("007") == 1
    assert sorted(corpus.rows("select word from _words")) == [("。",), ("猫",)]
    assert corpus.store.columns("documents") == ["doc_id", "title"]
    corpus.remove("d2")
    assert not any(rows for _, rows in snapshot(corpus).values())


def test_metadata_fields_ignore_case_and_may_be_any_text(make_corpus):
    corpus = make_corpus(
        [{"text": "猫。", "Year": 2024, 'a"; b': "x", "doc": "y"}, {"text": "犬。", "year": 2025}]
    )
    assert [list(row.items())[2:] for row in corpus.sql("from documents order by 1")] == [
        [("Year", 2024), ('a"; b', "x"), ("doc", "y")],
        [("Year", 2025), ('a"; b', None), ("doc", None)],
    ]


def test_max_paragraphs_stores_only_the_opening(tmp_path):
    source, path = write_jsonl(tmp_path / "a.jsonl", ["猫。\n\n犬。\n鳥。"]), tmp_path / "k.duckdb"
    run("load", path, source, "--max-paragraphs", 2)
    assert run_json("info", path)[0]["paragraphs"] == 2
    assert "1 replaced" in run("load", path, source).stderr


def test_a_transaction_does_not_keep_the_batches_that_it_has_written(make_corpus):
    corpus = make_corpus(["猫。"])
    with corpus.writing():
        corpus.store.execute("create table numbers (n bigint)")
        before = pa.total_allocated_bytes()
        corpus.store.insert("numbers", pa.table({"n": range(200_000)}))
        assert pa.total_allocated_bytes() - before < 200_000
