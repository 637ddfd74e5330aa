import duckdb
import pytest

import kotodb
from kotodb import slices


@pytest.fixture
def corpus(sample_path):
    with kotodb.open(sample_path) as corpus:
        yield corpus


def slice_finely(corpus, monkeypatch):
    tokens = corpus.value("select count(*) from _tokens")
    monkeypatch.setattr(slices, "_BYTES_FOR_A_TOKEN", corpus.store.resources.memory * 3 // tokens)
    assert len(slices.slices(corpus, "word")) > 2 < len(slices.slices(corpus, "doc_id"))


QUESTIONS = [
    ("keywords", {"top": 3}),
    ("keywords", {"top": 30, "together": True}),
    ("keywords", {"use_position": False}),
    ("words", {"sort": "positive", "at_least": {"df": 2}}),
]


@pytest.mark.parametrize(("method", "options"), QUESTIONS)
@pytest.mark.parametrize("scope", [{}, {"where": "doc_id < 's'", "max_paragraphs": 2}])
def test_answers_are_the_same_in_slices(corpus, monkeypatch, method, options, scope):
    part = corpus.subset(**scope)
    whole = getattr(part, method)(**options)
    slice_finely(part, monkeypatch)
    sliced = getattr(part, method)(**options)
    assert sliced.query != whole.query
    assert (list(sliced), sliced.sql) == (list(whole), whole.sql)


def test_exports_are_the_same_in_slices(corpus, monkeypatch, tmp_path):
    sizes = corpus.export(tmp_path / "whole.duckdb").rows
    slice_finely(corpus, monkeypatch)
    assert corpus.export(tmp_path / "sliced.duckdb").rows == sizes == corpus.export(tmp_path / "folder").rows
    assert len(list((tmp_path / "folder").iterdir())) == len(sizes)
    with duckdb.connect(tmp_path / "sliced.duckdb", read_only=True) as connection:
        connection.execute(f"attach '{tmp_path}/whole.duckdb' as whole")
        for view in ("tokens", "term_frequency", "pair_counts", "pair_pmi", "keywords", "adaptation"):
            for copy in (view, f"'{tmp_path}/folder/{view}.parquet'"):
                assert not connection.execute(f"from whole.{view} except all from {copy}").fetchall()
        words = connection.execute("select first_word from pair_pmi").fetchall()
        assert words == sorted(words)
