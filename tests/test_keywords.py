import math
import random
from collections import Counter

import pytest
from conftest import run, run_json, write_jsonl

from kotodb.errors import KotodbError
from kotodb.keywords import keywords

NOUNS = ["大学", "音楽", "研究", "電車", "料理", "映画", "経済", "野球"]


def generate(seed, documents=12):
    """Documents as paragraphs of sentences of noun runs."""
    rng = random.Random(seed)

    def some(make, most):
        return [make() for _ in range(rng.randint(1, most))]

    def document():
        nouns = rng.sample(NOUNS, 4)
        return some(lambda: some(lambda: some(lambda: some(lambda: rng.choice(nouns), 2), 3), 2), 3)

    return [document() for _ in range(documents)]


def written(document):
    return "\n".join(
        "".join("と".join(map("".join, sentence)) + "。" for sentence in paragraph) for paragraph in document
    )


def words_of(paragraphs):
    return [word for paragraph in paragraphs for sentence in paragraph for term in sentence for word in term]


def expected_scores(paragraphs, corpus, bonus=3):
    n = len(corpus)
    df = Counter(word for document in corpus for word in set(words_of(document)))
    tf = Counter(words_of(paragraphs))
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    scores = {}
    for term, count in Counter(tuple(term) for sentence in sentences for term in sentence).items():
        idfs = [math.log((n + 1) / df[word]) for word in term]
        repetition = math.prod(tf[word] ** (idf / sum(idfs)) for word, idf in zip(term, idfs, strict=True))
        first = next(number for number, sentence in enumerate(sentences, 1) if list(term) in sentence)
        rarity = min(sum(idfs), math.log(n + 1))
        scores["".join(term)] = count**0.5 * repetition * rarity**1.5 * (1 + bonus / first)
    return scores


def scores(rows, doc_id=None):
    return {row["keyword"]: row["score"] for row in rows if row.get("doc_id") == doc_id}


@pytest.mark.parametrize("seed", range(2))
def test_scores_equal_a_plain_calculation(make_corpus, seed):
    documents = generate(seed)
    corpus = make_corpus(map(written, documents))
    plain = list(keywords(corpus, top=100))
    assert plain == list(corpus.sql("from keywords order by doc_id, rank"))
    unplaced = list(keywords(corpus, top=100, use_position=False))
    openings = list(keywords(corpus.subset(max_paragraphs=1), top=100))
    votes = Counter()
    for number, document in enumerate(documents, 1):
        doc_id, expected = f"d{number}", expected_scores(document, documents)
        assert scores(plain, doc_id) == pytest.approx(expected, abs=1e-5)
        assert scores(unplaced, doc_id) == pytest.approx(expected_scores(document, documents, 0), abs=1e-5)
        assert scores(openings, doc_id) == pytest.approx(expected_scores(document[:1], documents), abs=1e-5)
        ranked = [row for row in plain if row["doc_id"] == doc_id]
        assert [row["rank"] for row in ranked] == list(range(1, len(expected) + 1))
        assert ranked == sorted(ranked, key=lambda row: -row["score"])
        votes.update({term: score / sum(expected.values()) for term, score in expected.items()})
    assert scores(keywords(corpus, top=1000, together=True)) == pytest.approx(votes, abs=1e-5)


def test_a_document_scores_the_same_alone_and_as_new_text(make_corpus):
    texts = list(map(written, generate(5)))
    corpus = make_corpus(texts)
    expected = scores(keywords(corpus), "d3")
    alone = corpus.subset("doc_id = 'd3'")
    assert {row["doc_id"] for row in keywords(alone)} == {"d3"}
    assert scores(keywords(alone), "d3") == expected
    assert scores(keywords(corpus, texts=["", texts[2]]), "2") == expected
    assert list(scores(keywords(alone, together=True))) == list(expected)
    opening = corpus.subset(max_paragraphs=1)
    assert scores(keywords(opening, texts=texts), "3") == scores(keywords(opening), "d3")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("本能寺で織田信長が死んだ。", {"本能寺", "織田信長"}),
        ("山田　洋次の映画", {"山田洋次", "映画"}),
        ("大学\n音楽", {"大学", "音楽"}),
        ("Ｎｅｗ ＹｏｒｋのCOVID-19", {"New York", "COVID-19"}),
        ("フランシスコ・ザビエルとアメリカ・イギリス", {"フランシスコ・ザビエル", "アメリカ", "イギリス"}),
        ("1,000円札は3.5倍だ。", {"1,000円札"}),
        ("その後信長らは江戸時代以降のことを語る。", {"信長", "江戸時代"}),
        ("とても美しい。", set()),
        ("大学と★・音楽", {"大学", "音楽"}),
    ],
)
def test_candidates(sample_path, tmp_path, text, expected):
    path = write_jsonl(tmp_path / "new.jsonl", [text])
    assert {row["keyword"] for row in run_json("keywords", sample_path, path)} == expected


def test_titles_are_not_read(make_corpus):
    titled = make_corpus([{"id": "d1", "title": "音楽", "text": "大学と音楽。"}])
    assert list(keywords(titled)) == list(keywords(make_corpus(["大学と音楽。"])))


def test_word_lists_apply(make_corpus):
    corpus = make_corpus(["京都と京都大学と株式会社と本能寺の変。子供と子ども。"])
    corpus.set_vocabulary(keep=["本能寺の変"], synonyms=[["子供", "子ども"]], stop_words=["京都", "株式会社"])
    assert {row["keyword"]: row["tf"] for row in keywords(corpus)} == {
        "京都大学": 1,
        "本能寺の変": 1,
        "子供": 2,
    }


def test_new_text_keeps_its_order_and_repeated_ids(sample_path, tmp_path):
    rows = [{"id": "z", "text": "大学"}, {"id": "a", "text": "音楽"}, {"id": "z", "text": "電車"}]
    (tmp_path / "memo.txt").write_text("料理", encoding="cp932")
    found = run_json("keywords", sample_path, write_jsonl(tmp_path / "n.jsonl", rows), tmp_path / "memo.txt")
    assert [(row["doc_id"], row["keyword"]) for row in found] == [
        ("z", "大学"),
        ("a", "音楽"),
        ("z", "電車"),
        ("memo.txt", "料理"),
    ]


def test_new_files_of_one_name_get_different_ids(sample_path, tmp_path):
    for folder, text in (("a", "大学"), ("b", "音楽")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "memo.txt").write_text(text, encoding="utf-8")
    found = run_json("keywords", sample_path, tmp_path / "a/memo.txt", tmp_path / "b/memo.txt")
    assert [(row["doc_id"], row["keyword"]) for row in found] == [
        ("memo.txt", "大学"),
        ("memo.txt~2", "音楽"),
    ]


def test_the_printed_query_runs_by_itself(sample_path):
    options = "--top", 2, "--where", "doc_id < 'g'", "--max-paragraphs", 1, "--no-position"
    rows = run_json("keywords", sample_path, *options)
    assert {row["rank"] for row in rows} == {1, 2}
    assert run_json("sql", sample_path, run("keywords", sample_path, *options, "--sql").stdout) == rows


def test_empty_input_and_bad_requests(make_corpus):
    corpus = make_corpus(["大学。"])
    with pytest.raises(KotodbError, match="new text"):
        keywords(corpus.subset("true"), texts=["音楽"])
    with pytest.raises(KotodbError, match="at least 1"):
        keywords(corpus, top=0)
    assert len(keywords(corpus, texts=[])) == 0
    corpus.remove("d1")
    assert len(keywords(corpus)) == len(keywords(corpus, together=True)) == 0
    assert [row["keyword"] for row in keywords(corpus, texts=["音楽"]) if row["score"] > 0] == ["音楽"]
