import math
import random
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
from conftest import run, run_json
from hypothesis import given, settings
from hypothesis import strategies as st

import kotodb
from kotodb.errors import KotodbError
from kotodb.substrings import count_strings, substring_keywords, substrings
from kotodb.substrings.classes import count_classes, sort_suffixes
from kotodb.substrings.splitting import split
from kotodb.substrings.text import fold_typed
from kotodb.text.normalize import normalize

COUNTS = ["cf", *(f"df{k}" for k in range(1, 10))]


def corpora(alphabet, documents=1, length=25):
    paragraph = st.text(alphabet, min_size=1, max_size=length)
    return st.lists(st.lists(paragraph, min_size=1, max_size=3), min_size=documents, max_size=documents + 5)


def brute_force(documents):
    """cf and df1 to df9 of every substring."""
    counts = {}
    for paragraphs in documents:
        every = (text[a:b] for text in paragraphs for b in range(len(text) + 1) for a in range(b))
        for string, tf in Counter(every).items():
            row = counts.setdefault(string, [0] * 10)
            row[:] = [row[0] + tf, *(row[k] + (tf >= k) for k in range(1, 10))]
    return counts


def analyze(documents, min_cf=2, max_length=100):
    texts = ["\n".join(paragraphs) + "\n" for paragraphs in documents]
    text = "".join(texts)
    characters = np.frombuffer(text.encode("utf-32-le"), "<u4")
    suffixes, lcp = sort_suffixes(characters, max_length)
    return text, characters, suffixes, count_classes(suffixes, lcp, np.array(list(map(len, texts))), min_cf)


def members(rows):
    pairs = [
        (row["substring"][:length], [row[name] for name in COUNTS])
        for row in rows
        for length in range(row["min_length"], len(row["substring"]) + 1)
    ]
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


@settings(max_examples=200)
@given(
    st.sampled_from(["あ", "あい", "aあ𠮷。"]).flatmap(corpora), st.integers(2, 4), st.sampled_from([3, 300])
)
def test_classes_equal_brute_force(documents, min_cf, max_length):
    text, _, suffixes, classes = analyze(documents, min_cf, max_length)
    rows = [
        {"substring": text[start : start + length], "min_length": shortest}
        | dict(zip(COUNTS, [cf, *df], strict=True))
        for start, length, shortest, cf, df in zip(
            suffixes[classes.first], classes.length, classes.min_length, classes.cf, classes.df.T, strict=True
        )
    ]
    expected = {
        s: row for s, row in brute_force(documents).items() if row[0] >= min_cf and len(s) <= max_length
    }
    assert members(rows) == expected
    # A class is as large as it can be: its next shorter string is commoner.
    for row in rows:
        assert row["min_length"] == 1 or expected[row["substring"][: row["min_length"] - 1]][0] > row["cf"]


@pytest.mark.parametrize("distinct", [300, 70_000])
def test_large_alphabets(distinct):
    paragraph = "".join(map(chr, range(0x20000, 0x20000 + distinct)))
    classes = analyze([[paragraph], [paragraph, paragraph]])[3]
    assert len(classes) == distinct
    assert (classes.df.T == [2, 1, 0, 0, 0, 0, 0, 0, 0]).all()


def test_a_long_run_of_one_character():
    classes = analyze([["あ" * 200_000]], max_length=1000)[3]
    assert sorted(zip(classes.length, classes.cf, strict=True)) == [(n, 200_001 - n) for n in range(1, 1001)]


@settings(max_examples=100)
@given(st.sampled_from(["あい", "あいうア。", "あ山1"]).flatmap(lambda letters: corpora(letters, 6, 40)))
def test_splitting_equals_a_plain_search(documents):
    counts = brute_force(documents)

    @cache
    def best(phrase):
        if not phrase:
            return 0, ()
        choices = []
        for length in range(1, min(len(phrase), 20) + 1):
            _, df1, df2, *_ = counts[phrase[:length]]
            if df2 >= 3 or length == 1:
                score = round(math.log(min(df2 / df1, 0.5)) * 10_000) if df2 >= 3 else -1_000_000
                total, rest = best(phrase[length:])
                choices.append((score + total, (length, *rest)))
        return max(choices)

    expected = Counter()
    for phrase in re.findall(r"\w+", " ".join(text for paragraphs in documents for text in paragraphs)):
        start = 0
        for length in best(phrase)[1]:
            before, piece, after = (
                phrase[:start][-1:],
                phrase[start : start + length],
                phrase[start + length :][:1],
            )
            start += length
            if (
                length > 1
                and before != "1"
                and not {before + piece[0], piece[-1] + after} & {"アア", "山山", "11"}
            ):
                expected[piece] += 1
    text, characters, suffixes, classes = analyze(documents)
    places, lengths, uses = split(characters, suffixes, classes)
    starts = suffixes[classes.first[places]]
    assert {text[a : a + n]: used for a, n, used in zip(starts, lengths, uses, strict=True)} == expected


SPELLINGS = [
    *"あaａAガカｶﾞ゛神\ufa19é。｡「」 \u3000\u200b~〜𠮷%.\\\x00",
    "e\u0301",
    "カ\u3099",
    "\u1100\u1161",
    "가",
]


@pytest.mark.parametrize(("seed", "max_paragraphs"), [(0, None), (1, None), (2, 1)])
def test_commands_equal_brute_force_on_folded_text(make_corpus, seed, max_paragraphs):
    rng = random.Random(seed)

    def paragraph():
        return "".join(rng.choices(SPELLINGS, k=12)) + "あ" * rng.randint(1, 12)

    documents = [[paragraph() for _ in range(rng.randint(1, 3))] for _ in range(12)]
    corpus = make_corpus(map("\r\n\n".join, documents))
    if max_paragraphs:
        corpus = corpus.subset("doc_id <> 'd1'", max_paragraphs)
        documents = [paragraphs[:max_paragraphs] for paragraphs in documents[1:]]
    expected = brute_force([list(map(normalize, paragraphs)) for paragraphs in documents])
    assert members(substrings(corpus, min_cf=2)) == {s: row for s, row in expected.items() if row[0] >= 2}
    # Few enough at a time for paragraphs to be skipped, and then all at once.
    strings = sorted(string for string in expected if fold_typed(string) == string)
    for asked in [*([string] for string in rng.sample(strings, 8)), strings]:
        found = {row["substring"]: [row[name] for name in COUNTS] for row in count_strings(corpus, *asked)}
        assert found == {string: expected[string] for string in asked}


def test_look_up(make_corpus):
    corpus = make_corpus(["ああああ。ＡＩと\nｶﾞﾗｽ", "AIだ。AI 犬", "\ufa19社のカ\u3099ラ\u200bス"])
    cases = {"ああ": (3, 1, 1), "ａ": (0, 0, 0), "ＡＩ": (3, 2, 1), "ガラス": (2, 2, 0), "神社": (1, 1, 0)}
    cases |= {"。A": (2, 2, 0), "とガ": (0, 0, 0), "と\nガ": (0, 0, 0), "I\n犬": (0, 0, 0), "I　": (1, 1, 0)}
    for typed, expected in cases.items():
        [row] = count_strings(corpus, typed)
        assert (row["substring"], row["cf"], row["df1"], row["df2"]) == (typed, *expected)
    rows = count_strings(corpus, "猫", "AI", "猫")
    assert [(row["substring"], row["adaptation"]) for row in rows] == [
        ("猫", None),
        ("AI", 0.5),
        ("猫", None),
    ]
    assert len(corpus.sql("from builds")) == 0


def test_classes_are_stored_and_say_when_stale(make_corpus):
    corpus = make_corpus(["猫と猫", "猫"])
    stored = "select substring, cf, is_current from substrings"
    with pytest.raises(KotodbError, match="nothing has been built"):
        substrings(corpus, build=False)
    substrings(corpus, min_cf=2)
    substrings(corpus.subset("doc_id = 'd1'"))
    assert corpus.rows(stored) == [("猫", 3, True)]
    assert not any("Stored" in note for note in substrings(corpus).notes)
    corpus.remove("d2")
    assert corpus.rows(stored) == [("猫", 3, False)]
    assert "has changed" in substrings(corpus, build=False).notes[0]
    assert [row["cf"] for row in substrings(corpus)] == [2]
    assert corpus.rows(stored) == [("猫", 2, True)]
    corpus.remove("d1")
    assert len(substrings(corpus)) == len(substring_keywords(corpus)) == 0


def test_new_words_can_be_kept(make_corpus, tmp_path):
    topics = [
        "本能寺の変は昔だ。本能寺の変を語る。",
        "ゾルバキアが来た。ゾルバキアに行く。",
        "音楽は良い。音楽を聞く。",
    ]
    corpus = make_corpus([*topics * 3, *["猫は猫を見て、猫が猫に寄る。犬は犬を見て、犬が犬に寄る。"] * 25])
    found = {row["substring"]: row["is_new_word"] for row in substring_keywords(corpus)}
    assert found == {"本能寺の変": True, "ゾルバキア": True, "音楽": False}
    corpus.close()
    path, word_list = corpus.store.path, tmp_path / "new.txt"
    assert len(run_json("substrings", path, "--new-words", word_list)) == 2
    assert run("vocabulary", path, "--keep", word_list).exit_code == 0
    assert run_json("sql", path, "select cf from words where word = '本能寺の変'") == [{"cf": 6}]
    assert run_json("substrings", path, "--new-words", word_list) == []


def test_the_printed_query_builds_nothing(sample_copy):
    assert "nothing has been built" in run("substrings", sample_copy, "--sql").stderr
    rows = run_json("substrings", sample_copy, "--top", 3)
    assert run_json("sql", sample_copy, run("substrings", sample_copy, "--top", 3, "--sql").stdout) == rows
    [looked_up] = run_json("substrings", sample_copy, rows[0]["substring"])
    assert looked_up | {"min_length": 1} == rows[0]
    query = run("substrings", sample_copy, rows[0]["substring"], "--sql").stdout
    assert run_json("sql", sample_copy, query) == [looked_up]


def test_the_size_limit_spares_subsets_and_look_ups(make_corpus, monkeypatch):
    corpus = make_corpus(["猫猫猫猫猫猫", "犬犬犬犬犬犬"])
    monkeypatch.setattr(kotodb.substrings, "MOST_CHARACTERS", 10)
    with pytest.raises(KotodbError, match=r"12 characters.*--where"):
        substrings(corpus)
    assert [row["substring"] for row in substrings(corpus.subset("doc_id = 'd1'"))] == ["猫", "猫猫"]
    assert [row["cf"] for row in count_strings(corpus, "犬")] == [6]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([""], "empty"),
        (["\u200b"], "empty"),
        (["--min-cf", 1], "at least 2"),
        (["--max-length", 5000], "from 1 to"),
        (["猫", "--keywords"], "not for a STRING"),
        (["--new-words", "no/such/folder"], "no such folder"),
    ],
)
def test_bad_requests(sample_path, arguments, message):
    outcome = run("substrings", sample_path, *arguments)
    assert outcome.exit_code == 1
    assert message in outcome.stderr
