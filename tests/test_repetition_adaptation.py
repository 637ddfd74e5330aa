from collections import Counter
from math import exp, log2

import pytest
from conftest import run, run_json
from pytest import approx

import kotodb


def test_published_values(make_corpus):
    """Church 2000, for "hostages"; Church and Gale 1995, for "boycott"."""
    halves = ["猫、猫"] * 638 + ["猫、山"] * 505 + ["山、猫"] * 557 + ["山"] * 76787
    bursts = ["犬、犬"] * 333 + ["犬"] * 343
    texts = halves + bursts + ["山"] * (85432 - len(halves) - len(bursts))
    corpus = make_corpus([{"id": number, "text": text, "n": number} for number, text in enumerate(texts)])
    [cat] = corpus.subset(f"n < {len(halves)}").query("from adaptation where word = '猫'")
    assert [cat[name] for name in ("in_both", "history_only", "test_only", "in_neither")] == [
        638,
        505,
        557,
        76787,
    ]
    assert (round(cat["positive"], 2), round(cat["negative"], 4), round(cat["prior"], 3)) == (
        0.56,
        0.0072,
        0.015,
    )
    [dog] = corpus.query("from words where word = '犬'")
    assert (dog["cf"], dog["df"], round(dog["poisson_df"])) == (1009, 676, 1003)


@pytest.mark.parametrize("paragraphs", [None, 1])
def test_measures_equal_a_count_of_the_tokens(sample_path, paragraphs):
    with kotodb.open(sample_path) as whole:
        corpus = whole.subset(max_paragraphs=paragraphs)
        documents = corpus.rows("select list((word, pos) order by position) from tokens group by doc_id")
        rows = list(corpus.query("from words inner join adaptation using (word, pos)"))
    n, cf, df2, cells = len(documents), Counter(), Counter(), Counter()
    for (tokens,) in documents:
        history, test = set(tokens[: len(tokens) // 2]), set(tokens[len(tokens) // 2 :])
        cf.update(tokens)
        df2.update(word for word, tf in Counter(tokens).items() if tf > 1)
        cells.update((word, word in history, word in test) for word in history | test)
    assert len(rows) == len(cf)
    for row in rows:
        word = row["word"], row["pos"]
        a, b, c = cells[word, True, True], cells[word, True, False], cells[word, False, True]
        df = a + b + c
        expected = {
            "adaptation": df2[word] / df,
            "burstiness": cf[word] / df,
            "idf": log2(n / df),
            "residual_idf": log2(n / df) + log2(1 - exp(-cf[word] / n)),
            "positive": a / (a + b) if a + b else None,
            "negative": c / (n - a - b) if a + b < n else None,
            "prior": (a + c) / n,
        }
        assert {name: row[name] for name in expected} == approx(expected)


@pytest.mark.parametrize("measure", ["df", "adaptation", "residual_idf", "positive"])
def test_words_sorts_and_filters(sample_path, measure):
    def key(row):
        return row["word"], row["pos"]

    everything = run_json("words", sample_path, "--class", "content", "--min", "prior=0")
    kept = [row for row in everything if row["df"] >= 8 and row["idf"] <= 4]
    options = ["--class", "Content", "--min", "df=8", "--max", "idf=4", "--sort", measure.replace("_", "-")]
    for flags, descending in ([], True), (["--ascending"], False):
        rows = run_json("words", sample_path, *options, *flags)
        values = [row[measure] for row in rows if row[measure] is not None]
        assert values == sorted(values, reverse=descending) and len(set(values)) > 5
        assert sorted(map(key, rows)) == sorted(map(key, kept))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--class", "noun"], "no word class noun; choose from content,"),
        (["--pos", "noun"], "no part of speech noun; choose from 名詞,"),
        (["--sort", "cf; drop table x"], "choose from cf, df, adaptation"),
        (["--min", "size=3"], "no measure size"),
        (["--max", "df"], "such as df=10"),
    ],
)
def test_words_names_the_choices(sample_path, options, message):
    outcome = run("words", sample_path, *options)
    assert outcome.exit_code == 1 and message in outcome.stderr
