import gzip
import json
import random
from itertools import islice
from math import log, sqrt

import pytest
from conftest import run, run_json
from repetition_reference import NOUNS, bursty_counts, text_of

from kotodb.repetition.templates import templates

FOOTER = "本稿の無断転載と複写を禁じます。"
FORM = "窓口は北館です。\n窓口は平日に開きます。\n窓口は正午に閉じます。"


def planted(texts, footer_every, form_every):
    for number, text in enumerate(texts):
        parts = text, FORM * (number % form_every == 1), FOOTER * (number % footer_every == 0)
        yield "\n".join(parts)


def test_a_footer_and_a_form_in_real_articles(shared, make_corpus):
    with gzip.open(shared / "corpora/kyoto-train.jsonl.gz", "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in islice(lines, 1500)]
    rows = {row["word"]: row for row in templates(make_corpus(planted(texts, 10, 40)))}
    for word in "無断", "転載", "複写":
        assert (rows[word]["k"], rows[word]["pattern"], rows[word]["example"]) == (1, "falls", FOOTER)
    assert (rows["窓口"]["k"], rows["窓口"]["pattern"]) == (3, "piles up")
    assert rows["窓口"]["example"] in FORM
    assert len([row for row in rows.values() if row["example"] not in FORM + FOOTER]) <= 5


def test_a_footer_on_every_document(make_corpus):
    corpus = make_corpus(planted(map(text_of, bursty_counts(1, 100).values()), 1, 1))
    corpus.close()
    rows = run_json("templates", corpus.store.path)
    assert {row["word"] for row in rows if row["example"] == FOOTER} == {"本稿", "無断", "転載", "複写"}
    # Two proportions, 100 of 100 and 0 of 100, against one of a half.
    assert max(row["z"] for row in rows) == pytest.approx(sqrt(2 * 200 * log(2)))
    assert [row["z"] for row in rows] == sorted((row["z"] for row in rows), reverse=True)
    assert FOOTER in run("templates", corpus.store.path).stdout


@pytest.mark.parametrize("lengths", [range(1, 6), range(1, 30), [40]])
def test_words_that_fall_at_random_are_not_templates(make_corpus, lengths):
    generator = random.Random(1)
    texts = ["、".join(generator.choices(NOUNS, k=generator.choice(lengths))) for _ in range(3000)]
    assert len(templates(make_corpus(texts))) == 0
