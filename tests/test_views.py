import math
import random
from collections import Counter
from itertools import pairwise, product

import duckdb
import pytest
from conftest import run, run_json
from snapshot import snapshot

import kotodb
from kotodb import KotodbError

NOUNS = ["猫", "犬", "鳥", "魚", "学校", "電車", "時計", "こと"]


def generated(seed):
    """Documents as paragraphs of sentences of nouns."""
    rng = random.Random(seed)
    return [
        [
            [rng.choices(NOUNS, k=rng.randint(1, 4)) for _ in range(rng.randint(1, 4))]
            for _ in range(rng.randint(1, 4))
        ]
        for _ in range(12)
    ]


def written(documents):
    return [
        {
            "id": str(number),
            "odd": number % 2,
            "text": "\n".join("".join("の".join(s) + "。" for s in p) for p in paragraphs),
        }
        for number, paragraphs in enumerate(documents)
    ]


@pytest.mark.parametrize("seed", range(2))
def test_pairs_equal_a_plain_calculation(make_corpus, seed):
    documents = generated(seed)
    pairs = Counter(
        pair
        for paragraphs in documents
        for paragraph in paragraphs
        for first, second in pairwise(paragraph)
        for pair in product(set(first) - {"こと"}, set(second) - {"こと"})
    )

    def pmi(a, b):
        first, second = (
            sum(n for pair, n in pairs.items() if pair[side] == w) for side, w in enumerate((a, b))
        )
        return math.log(pairs[a, b] * pairs.total() / first / second)

    corpus = make_corpus(written(documents))
    assert {(a, b): n for a, b, n in corpus.rows("from pair_counts")} == pairs
    found = {(a, b): value for a, b, _, value in corpus.rows("from pair_pmi")}
    assert found == pytest.approx({pair: pmi(*pair) for pair in pairs})


@pytest.mark.parametrize(("where", "paragraphs"), [("odd = 1", None), (None, 2), ("odd = 1 -- note", 1)])
def test_a_subset_equals_a_corpus_of_just_that_text(make_corpus, where, paragraphs):
    documents = written(generated(5))
    part = [
        document | {"text": "\n".join(document["text"].split("\n")[:paragraphs])}
        for document in documents
        if where is None or document["odd"]
    ]
    assert snapshot(make_corpus(documents).subset(where, paragraphs)) == snapshot(make_corpus(part))


def test_tokens_and_sentences_are_numbered_in_their_document(make_corpus):
    corpus = make_corpus(["前。", "\u3000ＡＩだ。 猫。\r\n\r\n走った"])
    assert corpus.rows("select * exclude (doc_id) from sentences where doc_id = 'd2' order by all") == [
        (1, 1, "ＡＩだ。"),
        (1, 2, "猫。"),
        (2, 3, "走った"),
    ]
    assert corpus.rows(
        "select paragraph, sentence_id, position, surface, word, pos from tokens where doc_id = 'd2' "
        "and position in (1, 4, 6) order by position"
    ) == [(1, 1, 1, "AI", "AI", "名詞"), (1, 2, 4, "猫", "猫", "名詞"), (2, 3, 6, "走っ", "走る", "動詞")]


def test_word_classes(make_corpus):
    classes = dict(make_corpus(["その猫は3回走った。"]).rows("select word, word_class from words"))
    assert [classes[word] for word in ("猫", "3", "その", "は", "た", "走る", "。")] == [
        *("content", "other", "function", "function", "function", "other", "symbol")
    ]


def test_everything_public_has_a_comment_and_a_plain_type(sample_path):
    with kotodb.open(sample_path) as corpus:
        described = corpus.rows(
            """select name, comment, data_type from (
                select database_name, table_name as name, comment, data_type from duckdb_columns()
                union all select database_name, view_name, comment, null from duckdb_views()
                union all select database_name, table_name, comment, null from duckdb_tables()
            ) where database_name = 'corpus' and not starts_with(name, '_')"""
        )
    assert len(described) > 60
    assert [row for row in described if not row[1] or row[2] == "HUGEINT"] == []


def test_stop_words_reach_pairs_but_not_counts(make_corpus):
    corpus = make_corpus(["猫とＡＩ。犬と鳥。", "猫。犬。"])
    before = snapshot(corpus)
    corpus.sql("insert into stop_words values ('ＡＩ'), ('鳥')", write=True)
    after = snapshot(corpus)
    assert corpus.rows("from pair_pmi") == [("猫", "犬", 2, 0.0)]
    assert {view for view in before if before[view] != after[view]} == {"pair_counts", "pair_pmi"}


def test_stop_words_edited_elsewhere_are_never_silently_stale(make_corpus):
    corpus = make_corpus(["猫と魚。犬と鳥。"])
    path = corpus.store.path
    corpus.close()
    with duckdb.connect(path) as other:
        other.execute("insert into stop_words values ('鳥')")
    assert "kotodb vocabulary" in run("sql", path, "from pair_pmi").stderr
    assert run("vocabulary", path).exit_code == 0
    assert [row["pmi"] for row in run_json("sql", path, "from pair_pmi")] == [0, 0]


def test_views_of_another_release_are_replaced_on_opening(make_corpus):
    corpus = make_corpus(["猫と猫。犬。"])
    expected, path = snapshot(corpus), corpus.store.path
    corpus.close()
    with duckdb.connect(path) as other:
        other.execute(
            "create or replace view words as select 1; create view mine as select 2; delete from _ddf"
        )
        other.execute("update _settings set value = 'old' where name in ('definitions', 'model _ddf')")
    with kotodb.open(path) as reopened:
        assert snapshot(reopened) == expected
        assert reopened.value("from mine") == 2


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("true); drop table _tokens; --", "not one SQL condition"),
        ("false", "no document"),
        ("nope = 1", "nope"),
    ],
)
def test_bad_conditions(make_corpus, where, message):
    with pytest.raises(KotodbError, match=message):
        make_corpus(["猫。"]).subset(where)
