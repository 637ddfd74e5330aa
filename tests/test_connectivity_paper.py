"""Suzuki's method against a plain-Python calculation."""

import math
import random
from collections import Counter, defaultdict
from itertools import pairwise, product

import pytest
from conftest import write_jsonl

import kotodb
from kotodb.connectivity import connect_evaluate, connect_explain, connect_score, connect_train
from kotodb.connectivity.fitting import GRID

TOPICS = ["寺 僧 仏像 庭 鐘 塔", "電車 駅 線路 切符 鉄橋 車両", "魚 野菜 味噌 鍋 醤油 豆腐"]
METHODS = ("sum", "mean", "exp")


def generated(documents=80):
    dice = random.Random(1)

    def sentence(topic):
        nouns = [dice.choice(dice.choice([topic] * 4 + TOPICS).split()) for _ in range(dice.randint(1, 4))]
        ending = dice.choice(["を見た。", "が美しい。", "がある。"])
        return "それだ。" if dice.random() < 0.05 else "と".join(nouns) + ending

    def document(topic):
        return "\n".join("".join(sentence(topic) for _ in range(dice.randint(1, 4))) for _ in range(3))

    return [document(dice.choice(TOPICS)) for _ in range(documents)]


class Reference:
    def __init__(self, corpus):
        stop = {word for (word,) in corpus.rows("from stop_words")}
        self.part = dict(corpus.rows("from connectivity_parts"))
        self.words, self.paragraph = defaultdict(set), {}
        for doc, paragraph, number, word, pos in corpus.rows(
            "select doc_id, paragraph, sentence_id, word, pos from tokens"
        ):
            self.paragraph[doc, number] = paragraph
            if pos in ("名詞", "動詞", "形容詞") and word not in stop:
                self.words[doc, number].add(word)
        self.n1 = Counter(w for key, words in self.words.items() for w in words if self.counted(key))
        self.n2 = Counter(
            pair for a, b in self.adjacent("counting") for pair in product(self.words[a], self.words[b])
        )
        self.totals = self.n1.total(), self.n2.total()

    def counted(self, key):
        return self.part[key[0]] == "counting"

    def adjacent(self, part):
        return [
            (a, b)
            for a, b in pairwise(sorted(self.paragraph))
            if a[0] == b[0] and self.paragraph[a] == self.paragraph[b] and self.part[a[0]] == part
        ]

    def pmi(self, a, b, s, t):
        p_a, p_b = ((self.n1[word] + s) / (self.totals[0] + len(self.n1) * s) for word in (a, b))
        return math.log((self.n2[a, b] + t) / (self.totals[1] + len(self.n2) * t) / (p_a * p_b))

    def score(self, method, first, second, s, t):
        values = [self.pmi(a, b, s, t) for a, b in product(first, second)]
        if not values:
            return None
        total = math.fsum(map(math.exp, values) if method == "exp" else values)
        return total if method == "sum" else total / len(values)


def f_values(labels, verdicts):
    cells = Counter(zip(labels, verdicts, strict=True))
    wrong = cells[True, False] + cells[False, True]
    return [2 * cells[side, side] / (2 * cells[side, side] + wrong) for side in (True, False)]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    with kotodb.open(folder / "c.duckdb", create=True) as corpus:
        corpus.load(write_jsonl(folder / "c.jsonl", generated()))
        connect_train(corpus)
        settings = corpus.rows("select method, s, t, threshold, tuning_mean_f from connectivity_methods")
        corpus.materialize(
            "tuned_on", "connectivity/labelled_pairs", part="tuning", negatives="random", pairs=999
        )
        corpus.materialize("named", "from connect_units join connect_documents using (doc)")
        yield corpus, Reference(corpus), {method: rest for method, *rest in settings}


@pytest.mark.parametrize("method", METHODS)
def test_scores_and_evaluation_follow_the_formulas(trained, method):
    corpus, reference, settings = trained
    s, t, threshold, _ = settings[method]
    rows = corpus.rows("select * exclude (method) from connectivity_test_scores where method = $m", m=method)
    assert sorted((row[:2], row[2:4]) for row in rows if row[4]) == reference.adjacent("test")
    for row in rows:
        expected = reference.score(method, reference.words[row[:2]], reference.words[row[2:4]], s, t)
        assert row[5] == pytest.approx(threshold if expected is None else expected, rel=1e-9)
        assert row[6] == (row[5] > threshold)
    [report] = [row for row in connect_evaluate(corpus) if row["method"] == method]
    expected = f_values([row[4] for row in rows], [row[6] for row in rows])
    assert [report["f_connected"], report["f_unconnected"]] == pytest.approx(expected)
    assert report["false_negatives"] == sum(row[4] and not row[6] for row in rows)
    assert report["accuracy"] == pytest.approx(sum(row[4] == row[6] for row in rows) / len(rows))
    assert report["accuracy_low"] < report["accuracy"] < report["accuracy_high"]


@pytest.mark.parametrize("method", METHODS)
def test_no_weights_and_threshold_beat_the_chosen_ones(trained, method):
    corpus, reference, settings = trained
    pairs = corpus.rows(
        """select (a.doc_id, a.sentence), (b.doc_id, b.sentence), label
        from tuned_on join named a on a.unit = first_unit join named b on b.unit = second_unit"""
    )
    assert {reference.part[key[0]] for pair in pairs for key in pair[:2]} == {"tuning"}

    def mean_f(s, t, thresholds=None):
        scores = [reference.score(method, reference.words[a], reference.words[b], s, t) for a, b, _ in pairs]
        scores = [-math.inf if score is None else score for score in scores]
        cuts = thresholds or {score - 1e-10 * abs(score) for score in scores}
        return max(sum(f_values([p[2] for p in pairs], [x > cut for x in scores])) / 2 for cut in cuts)

    s, t, threshold, stored = settings[method]
    assert stored == pytest.approx(mean_f(s, t, [threshold]))
    assert stored == pytest.approx(max(mean_f(s, t) for s, t in product(GRID, GRID)))


@pytest.mark.parametrize("method", METHODS)
def test_new_text_follows_the_formulas(trained, method):
    corpus, reference, settings = trained
    s, t, *_ = settings[method]
    texts, words = ("寺と寺と宇宙を見た。", "僧がいる。鐘と僧だ。"), (["寺", "宇宙", "見る"], ["僧", "鐘"])
    forward, backward = connect_score(corpus, [texts, texts[::-1]], method=method)
    assert forward["score"] == pytest.approx(reference.score(method, *words, s, t))
    assert backward["score"] == pytest.approx(reference.score(method, *words[::-1], s, t))
    verdict, *rows = connect_explain(corpus, *texts, method=method)
    assert verdict["score"] == forward["score"]
    assert {(row["first_word"], row["second_word"]): row["pmi"] for row in rows} == pytest.approx(
        {(a, b): reference.pmi(a, b, s, t) for a, b in product(*words)}
    )


def test_the_baseline_is_the_tfidf_cosine(trained):
    corpus, reference, _ = trained
    counted = [key for key in reference.words if reference.counted(key)]
    documents = list(reference.part.values()).count("counting")

    def square(word):
        df = len({key[0] for key in counted if word in reference.words[key]})
        return math.log((documents + 1) / (df + 0.5)) ** 2

    [row] = connect_score(corpus, [("寺と宇宙だ。", "僧と寺だ。")], method="tfidf")
    lengths = (square("寺") + square("宇宙")) * (square("寺") + square("僧"))
    assert row["score"] == pytest.approx(square("寺") / lengths**0.5)


@pytest.mark.parametrize("negatives", ["random", "same-document", "paper"])
def test_negatives(make_corpus, negatives):
    corpus = make_corpus(generated())
    connect_train(corpus, negatives=negatives, paper_only=True)
    reference = Reference(corpus)
    adjacent = reference.adjacent("test")
    made = corpus.rows(
        """select (first_doc_id, first_sentence_id), (second_doc_id, second_sentence_id)
        from connectivity_test_scores where method = 'exp' and not label"""
    )
    assert len(made) == len(adjacent)
    assert {reference.part[b[0]] for _, b in made} == {"test"}
    if negatives == "random":
        assert all(a[0] != b[0] for a, b in made)
    elif negatives == "same-document":
        assert all(a[0] == b[0] and reference.paragraph[a] != reference.paragraph[b] for a, b in made)
    else:
        place = dict(corpus.rows("select distinct doc_id, md5(doc_id) from documents"))
        adjacent.sort(key=lambda pair: place[pair[0][0]])
        assert set(made) == {(a, adjacent[(i + 10) % len(adjacent)][1]) for i, (a, _) in enumerate(adjacent)}


@pytest.mark.parametrize(
    ("text", "kept", "adjacent"),
    [
        ("寺（山）を見た。駅(海)だ。", ["寺 見る", "駅"], 1),
        ("寺＜山＞と【海（川）】だ。駅<海>だ。", ["寺", "駅"], 1),
        ("寺（1603年－）だ。駅（山）-だ。", ["寺"], 0),
        ("寺_(山)だ。駅((山)-)だ。", ["駅"], 0),
        ("「寺。山」と、駅・海だ。川だ。", ["寺 山 海 駅", "川"], 1),
        ("寺だ。『山』だ。駅だ。", ["寺", "駅"], 0),
        ("寺だ。（山だ。）駅だ。", ["寺", "駅"], 0),
        ("寺だ。山（海だ。駅だ。", ["寺", "駅"], 0),
        ("山）海だ。寺（川）だ。駅だ！", ["寺"], 0),
        ("寺【山だ。海だ。川】だ。駅だ。", ["寺", "", "駅"], 1),
    ],
)
def test_paper_rules(make_corpus, text, kept, adjacent):
    from kotodb.connectivity.staging import stage_corpus, stage_words

    corpus = make_corpus([text])
    corpus.materialize("connect_documents", "connectivity/documents", tokens=999)
    corpus.materialize("_connect_stop_words", "from stop_words")
    stage_corpus(corpus, "paper")
    stage_words(corpus)
    rows = corpus.rows(
        """select coalesce(string_agg(word, ' ' order by word), ''), any_value(has_next)
        from connect_units left join connect_unit_words using (unit) group by unit order by unit"""
    )
    assert [words for words, _ in rows] == kept
    assert sum(has_next for _, has_next in rows) == adjacent
