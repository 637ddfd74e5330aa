import json
import math
import shutil

import pytest
from conftest import SAMPLE, run, run_json, write_jsonl

import kotodb
from kotodb.connectivity import (
    connect_corpus,
    connect_evaluate,
    connect_explain,
    connect_score,
    connect_train,
)
from kotodb.errors import KotodbError

METHODS = ("sum", "mean", "exp", "tfidf", "combined")
PAIRS = [("列車が駅に着いた。", "乗客は線路を渡った。"), ("味噌を鍋に入れる。", "選手が試合に勝った。")]


@pytest.fixture(scope="module")
def trained(sample_path, tmp_path_factory):
    path = shutil.copy(sample_path, tmp_path_factory.mktemp("connect") / "trained.duckdb")
    assert run("connect", "train", path).exit_code == 0
    return path


def test_the_sample_trains_every_method(trained):
    rows = run_json("connect", "evaluate", trained)
    assert tuple(row["method"] for row in rows) == METHODS
    assert max(row["accuracy_low"] for row in rows) > 0.55
    assert "judged connected" in run("connect", "evaluate", trained).stdout


@pytest.mark.parametrize("method", METHODS)
def test_score_answers_every_row_in_order(trained, tmp_path, method):
    pairs = [PAIRS[0], ("", "駅だ。"), ("それだ。", "……"), PAIRS[1], ("ｘｙｚ", "☃ qqq"), PAIRS[0]]
    path = tmp_path / "pairs.csv"
    path.write_text("First,Second\n" + "".join(f"{a},{b}\n" for a, b in pairs), encoding="utf-16")
    rows = run_json("connect", "score", trained, path, "--method", method)
    assert [(row["first"], row["second"]) for row in rows] == pairs
    assert all(isinstance(row["score"], float) for row in rows)
    assert rows[1]["connected"] is False
    assert rows[0] == rows[-1]
    with kotodb.open(trained) as corpus:
        assert list(connect_score(corpus, [PAIRS[1]], method=method)) == [pytest.approx(rows[3])]
        assert list(connect_score(corpus, [], method=method)) == []


def test_training_fits_the_segmenter_too(trained):
    assert run_json("segment", trained, SAMPLE / "food.jsonl")[0]["start"] == 0


def test_printing_the_query_trains_nothing(sample_copy):
    run("connect", "train", sample_copy, "--sql")
    assert "connect train" in run("connect", "evaluate", sample_copy).stderr


def test_explain_shows_the_verdict_and_word_pairs(trained):
    shown = run("connect", "explain", trained, *PAIRS[0]).stdout
    assert "Verdict" in shown and "列車" in shown and "線路" in shown
    assert run("connect", "explain", trained, "", "それ。").exit_code == 0


def test_the_drivers_add_up_to_the_probability(trained):
    with kotodb.open(trained) as corpus:
        verdict, *rows = connect_explain(corpus, "新幹線が駅に着いた。", "その新幹線は線路を走る。")
    log_odds = sum(row["log_odds"] for row in rows if row["kind"] == "driver")
    assert verdict["method"] == "combined" and verdict["connected"]
    assert verdict["score"] == pytest.approx(1 / (1 + math.exp(-log_odds)))
    assert "幹線" in [row["first_word"] for row in rows if row["kind"] == "repeated word"]


def test_combined_is_the_best_and_calibrated(trained):
    accuracy = {row["method"]: row["accuracy"] for row in run_json("connect", "evaluate", trained)}
    assert max(accuracy, key=accuracy.get) == "combined"
    with kotodb.open(trained) as corpus:
        confidence = (
            "select avg(greatest(score, 1 - score)) from connectivity_test_scores where method = 'combined'"
        )
        assert corpus.value(confidence) == pytest.approx(accuracy["combined"], abs=0.07)


def test_stored_sentences_score_the_same_as_new_text(trained):
    with kotodb.open(trained) as corpus:
        rows = corpus.rows(
            """select a.text, b.text, score from connectivity_test_scores
            join sentences a on a.doc_id = first_doc_id and a.sentence_id = first_sentence_id
            join sentences b on b.doc_id = second_doc_id and b.sentence_id = second_sentence_id
            where method = 'combined'"""
        )
        scored = connect_score(corpus, [row[:2] for row in rows])
        assert [row["score"] for row in scored] == pytest.approx([row[2] for row in rows], abs=1e-5)


def test_paper_only_replaces_the_whole_model(trained, tmp_path):
    path = shutil.copy(trained, tmp_path)
    assert len(run_json("connect", "train", path, "--paper-only", "--rules", "paper")) == 3
    assert run_json("connect", "explain", path, "駅（山）だ！", "海だ。")[1]["first_word"] == "駅"
    assert (
        "without --paper-only" in run("connect", "explain", path, "駅", "海", "--method", "combined").stderr
    )


@pytest.mark.parametrize("method", ["combined", "exp"])
def test_no_pair_of_the_corpus_vouches_for_itself(trained, tmp_path, method):
    # A model that had seen these words together, again and again, would be sure of them.
    odd = {"id": "odd", "text": "qxaだ。zvbだ。\n" * 50 + "qxcだ。zvdだ。"}
    with kotodb.open(shutil.copy(trained, tmp_path)) as corpus:
        corpus.load(write_jsonl(tmp_path / "odd.jsonl", [odd]))
        before = list(connect_score(corpus, PAIRS))
        connect_corpus(corpus, method=method, folds=2)
        assert list(connect_score(corpus, PAIRS)) == before
        assert corpus.rows("select doc_id, next_sentence_id from connectivity order by all") == corpus.rows(
            "select doc_id, sentence_id from sentences where sentence_id > 1 order by all"
        )
        scores = dict(corpus.rows("select sentence_id, score from connectivity where doc_id = 'odd'"))
        assert scores[1] == pytest.approx(scores[101])
        corpus.remove("odd")
        assert corpus.value("select count(*) from connectivity where doc_id = 'odd'") == 0


def test_the_model_outlives_changes_and_says_so(trained, tmp_path):
    with kotodb.open(shutil.copy(trained, tmp_path)) as corpus:

        def answers():
            return [list(connect_score(corpus, PAIRS, method=method)) for method in METHODS]

        before, evaluation = answers(), list(connect_evaluate(corpus))
        assert connect_score(corpus, PAIRS).notes == []
        with corpus.writing():
            corpus.store.execute(
                "insert into stop_words values ('駅'); delete from stop_words where word = 'する'"
            )
        corpus.remove(*(doc_id for (doc_id,) in corpus.rows("select doc_id from documents limit 100")))
        assert answers() == before
        assert list(connect_evaluate(corpus)) == evaluation
        assert "has changed" in connect_score(corpus, PAIRS).notes[0]


def test_training_depends_on_the_documents_alone(trained, tmp_path):
    lines = [
        line for path in SAMPLE.glob("*.jsonl") for line in path.read_text(encoding="utf-8").splitlines()
    ]
    with kotodb.open(tmp_path / "reversed.duckdb", create=True, jobs=1) as corpus:
        corpus.load(write_jsonl(tmp_path / "reversed.jsonl", map(json.loads, sorted(lines, reverse=True))))
        pmi = corpus.rows("select count(*), sum(n) from pair_pmi")
        connect_train(corpus)
        assert corpus.rows("select count(*), sum(n) from pair_pmi") == pmi
        scores = corpus.rows("from connectivity_test_scores")
    with kotodb.open(trained) as corpus:
        assert corpus.rows("from connectivity_test_scores") == scores


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        (["寺だ。駅だ。"] * 3, {}, "at least 10 documents"),
        (["寺だ。\n駅だ。"] * 30, {}, "two sentences on one line"),
        (["それだ。これだ。"] * 30, {}, "noun, verb or adjective"),
        (["寺だ！駅だ！"] * 30, {"rules": "paper"}, "that --rules paper keeps"),
        (["寺だ。駅だ。"] * 30, {"negatives": "same-document"}, "two or more paragraphs"),
        (["寺だ。駅だ。"], {"negatives": "hard"}, "choose from"),
    ],
)
def test_what_cannot_be_trained_on_is_explained(make_corpus, documents, options, message):
    corpus = make_corpus(documents)
    with pytest.raises(KotodbError, match=message):
        connect_train(corpus, **options)
    with pytest.raises(KotodbError, match="kotodb connect train"):
        connect_evaluate(corpus)


def test_the_smallest_corpus_trains_and_scores(make_corpus):
    corpus = make_corpus(["寺だ。駅だ。"] * 10)
    assert len(connect_train(corpus)) == len(METHODS)
    [blank] = connect_score(corpus, [("", " ")])
    assert (blank["score"], blank["connected"]) == (0.5, False)
    assert 0 < next(iter(connect_score(corpus, [("海！", "xyz")])))["score"] < 1


def test_a_large_corpus_is_sampled(make_corpus, monkeypatch):
    monkeypatch.setattr("kotodb.connectivity.training.MOST_TOKENS", 2_500)
    corpus = make_corpus(["寺だ。駅だ。海だ。山だ。川だ。"] * 400)
    assert "sample" in connect_train(corpus, paper_only=True).notes[-1]
    assert corpus.value("select count(*) from connectivity_parts") == 250
    assert corpus.value("select max(second_sentence_id) from connectivity_test_scores") == 4


def test_endless_sentences_are_refused(make_corpus, monkeypatch):
    monkeypatch.setattr("kotodb.connectivity.scoring._MOST_WORD_PAIRS", 39)
    with pytest.raises(KotodbError, match="40 word pairs"):
        connect_train(make_corpus(["寺と山だ。駅と海だ。"] * 10))
