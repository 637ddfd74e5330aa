import random

import pytest
from conftest import write_jsonl

import kotodb
from kotodb import KotodbError
from kotodb.phrases import find_phrase

DOCUMENTS = [
    "光秀は謀反を起こした。本能寺の変である。\n信長は本能寺に泊まった。",
    "謀反を起こす者がいる。これが本能。寺に帰る。ＡＩ 研究とAI研究。東京都に返る。",
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phrases")
    with kotodb.open(folder / "corpus.duckdb", create=True) as corpus:
        corpus.load(write_jsonl(folder / "documents.jsonl", DOCUMENTS))
        yield corpus


def places(db, typed, **options):
    phrase = find_phrase(db, typed, **options)
    sql = """select doc_id, sentence, first_position, last_position
        from occurrences inner join _documents using (doc) order by all"""
    return db.rows(phrase.before(sql), **phrase.parameters)


@pytest.mark.parametrize(
    ("typed", "options", "sentences"),
    [
        ("信長", {}, [("d1", 3)]),
        ("本能寺", {}, [("d1", 2), ("d1", 3)]),
        ("本能寺 の 変", {}, [("d1", 2)]),
        ("起こした", {}, [("d1", 1), ("d2", 1)]),
        ("起こした", {"exact": True}, [("d1", 1)]),
        ("謀反を起こした", {}, [("d1", 1)]),
        ("謀反を起こす", {}, [("d1", 1), ("d2", 1)]),
        ("謀反を起こす", {"exact": True}, [("d2", 1)]),
        ("AI研究", {}, [("d2", 4), ("d2", 4)]),
        ("帰る", {}, [("d2", 3)]),
        ("帰る", {"lemma": True}, [("d2", 3), ("d2", 5)]),
        ("信長", {"pos": "動詞"}, []),
        ("京都", {}, []),
        ("本能。寺", {}, []),
        ("%'_", {}, []),
    ],
)
def test_what_is_found(corpus, typed, options, sentences):
    assert [place[:2] for place in places(corpus, typed, **options)] == sentences


def test_scope_and_absence(corpus):
    phrase = find_phrase(corpus, "本能寺")
    assert phrase.count(corpus) == 2
    assert phrase.count(corpus.subset(max_paragraphs=1)) == 1
    with pytest.raises(KotodbError, match="本能寺 does not occur in this part"):
        phrase.count(corpus.subset(where="doc_id = 'd2'"))


def test_synonyms_stand_for_each_other(make_corpus):
    corpus = make_corpus(["厚労省の発表。", "厚生労働省の発表。"])
    corpus.set_vocabulary(synonyms=[["厚生労働省", "厚労省"]])
    assert len(places(corpus, "厚労省の発表")) == len(places(corpus, "厚生労働省の発表")) == 2
    assert len(places(corpus, "厚労省の発表", exact=True)) == 1


def test_equals_a_search_of_every_run_of_tokens(make_corpus):
    generator = random.Random(1)
    corpus = make_corpus(["".join(generator.choices("東京都大学生はもの。", k=60)) for _ in range(20)])
    sentences = corpus.rows(
        """select doc_id, sentence_id, min(position), list(surface order by position)
        from tokens group by all order by all"""
    )
    runs = {}
    for doc_id, sentence, first, surfaces in sentences:
        for start in range(len(surfaces)):
            for stop in range(start + 1, len(surfaces) + 1):
                place = (doc_id, sentence, first + start, first + stop - 1)
                runs.setdefault("".join(surfaces[start:stop]), []).append(place)
    repeated = sorted(text for text, found in runs.items() if len(found) > 1)
    for text in generator.sample(repeated, 25):
        assert places(corpus, text, exact=True) == runs[text]
