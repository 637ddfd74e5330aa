import duckdb
import pytest
from conftest import run, write_jsonl
from snapshot import snapshot

import kotodb
from kotodb import derived
from kotodb.store import FORMAT_VERSION

DOCUMENTS = [
    {"id": "a", "title": "題", "year": 2020, "text": "猫と猫。犬。\n鳥が鳴く。"},
    {"id": "b", "text": "犬が走る。猫が寝る。"},
]
AS_FORMAT_1 = """
create table old as select doc, paragraph, sentence, position, form_id from _tokens;
drop table _tokens;
alter table old rename to _tokens;
update _documents set digest = -5174502028255129968 where doc_id = 'a';
update _settings set value = '1' where name in ('format_version', 'definitions');
create view mine as select word, position from tokens;
"""


@pytest.fixture
def format_1(make_corpus):
    corpus = make_corpus([{"id": "gone", "text": "魚。"}, *DOCUMENTS])
    corpus.remove("gone")
    expected, path = snapshot(corpus), corpus.store.path
    corpus.close()
    with duckdb.connect(path) as connection:
        connection.execute(AS_FORMAT_1)
    return path, expected


def test_format_1_opens_whole_and_takes_changes(format_1, make_corpus, tmp_path):
    path, expected = format_1
    documents = [*DOCUMENTS, {"id": "c", "text": "魚が泳ぐ。"}]
    with kotodb.open(path) as corpus:
        assert snapshot(corpus) == expected
        assert corpus.store.setting("format_version") == str(FORMAT_VERSION)
        assert corpus.value("select max(position) from mine") == 10
        summary = corpus.load(write_jsonl(tmp_path / "more.jsonl", documents))
        assert (summary.added, summary.replaced, summary.unchanged) == (1, 0, 2)
        assert snapshot(corpus) == snapshot(make_corpus(documents))


def test_a_failed_migration_changes_nothing(format_1, monkeypatch):
    def fail(store):
        raise OSError("No space left on device")

    path, expected = format_1
    with monkeypatch.context() as patch:
        patch.setattr(derived, "describe_documents", fail)
        assert run("info", path).exit_code == 1
    with duckdb.connect(path, read_only=True) as connection:
        assert "serial" not in connection.table("_tokens").columns
    with kotodb.open(path) as corpus:
        assert snapshot(corpus) == expected
