import json
import shutil
from itertools import accumulate, pairwise

import pytest
from conftest import SAMPLE, run, run_json, write_jsonl
from hypothesis import given, settings
from hypothesis import strategies as st

import kotodb
from kotodb.errors import KotodbError
from kotodb.loader import batches
from kotodb.segmentation import TRAINING, fit, segment, storage
from kotodb.segmentation.units import Gap, plain_units

ARTICLES = [
    json.loads(line)
    for path in sorted(SAMPLE.glob("*.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]
PROSE = "".join(article["text"].replace("\n", "") for article in ARTICLES[::13])
TOPICS = [
    "味噌は大豆と麹から作る調味料である。大豆を煮てつぶし、麹と塩を混ぜる。味噌の色は麹の量で変わる。"
    "熟成した味噌は汁や料理に使う。塩の多い味噌は長く保存できる。",
    "新幹線は東京と大阪を結ぶ鉄道として開業した。列車は専用の線路を走る。新幹線の車両は先頭が長い。"
    "駅では列車が数分おきに発車する。線路の点検は列車の走らない夜に行う。",
    "野球では投手が投げた球を打者が打つ。打者は球を打つと一塁へ走る。試合は九回まで続く。"
    "投手の調子が試合を左右する。野球の選手は毎日練習を重ねる。",
]


def train(corpus):
    with corpus.writing():
        fit.fit_segmenter(corpus)
        corpus.record_build(TRAINING)
    return corpus


@pytest.fixture(scope="module")
def trained_path(sample_path, tmp_path_factory):
    path = shutil.copy(sample_path, tmp_path_factory.mktemp("segments") / "k.duckdb")
    with kotodb.open(path) as corpus:
        train(corpus)
    return path


@pytest.fixture
def trained(trained_path, tmp_path):
    with kotodb.open(shutil.copy(trained_path, tmp_path / "k.duckdb")) as corpus:
        yield corpus


@pytest.fixture
def cut(trained, tmp_path):
    def texts(text, name="text.txt", **options):
        (tmp_path / name).write_bytes(text.encode())
        rows = list(segment(trained, tmp_path / name, encoding="utf-8", **options))
        pieces = [row["text"] for row in rows]
        assert "".join(pieces) == text
        assert [(row["start"], row["end"]) for row in rows] == list(
            pairwise([0, *accumulate(map(len, pieces))])
        )
        assert all(0 < len(piece) <= (options.get("max_chars") or len(text)) for piece in pieces)
        return pieces

    return texts


def test_the_command_finds_and_labels_topics(trained_path):
    outcome = run("segment", trained_path, "-", "--format", "json", input="".join(TOPICS))
    rows = json.loads(outcome.stdout)
    assert [(row["doc_id"], row["segment"], row["text"]) for row in rows] == [
        ("stdin", number, text) for number, text in enumerate(TOPICS, 1)
    ]
    assert all(word in row["label"] for word, row in zip(["味噌", "列車", "打者"], rows, strict=True))


@pytest.mark.parametrize("topic", TOPICS)
def test_one_short_topic_stays_whole(cut, topic):
    assert cut(topic) == [topic]


PIECES = [
    *"。。、「」 　\n\n\r\t\0\u200b\u2028𠮷a|",
    "猫",
    "犬が走る",
    "\r\n",
    "# ",
    "- ",
    "```",
    "**",
    "> ",
    "---\n",
]


@pytest.mark.parametrize("format", ["text", "markdown"])
@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.none() | st.integers(1, 20))
def test_any_text_comes_back_exactly_and_within_the_limit(cut, format, text, limit):
    assert bool(cut(text, format=format, max_chars=limit)) == bool(text)


def test_a_limit_only_adds_cuts_and_keeps_sentences(cut):
    free, limited = cut(PROSE), cut(PROSE, max_chars=150)
    assert set(accumulate(map(len, free))) < set(accumulate(map(len, limited)))
    assert all(piece.endswith("。") for piece in limited)


def test_a_sentence_over_the_limit_is_cut_at_commas(cut):
    assert all(piece.endswith("、") for piece in cut("山を越えて川を渡り、" * 30, max_chars=64))


def test_granularity_orders_the_number_of_segments(trained):
    coarse, usual, fine = (len(segment(trained, granularity=value)) for value in (0.3, 1, 3))
    assert coarse < usual < fine


def test_cuts_prefer_paragraph_breaks(trained):
    rows = [row for row in segment(trained) if row["segment"] > 1]
    texts = {article["id"]: article["text"] for article in ARTICLES}
    assert len(rows) > 100
    assert sum(texts[row["doc_id"]][row["start"] - 1] == "\n" for row in rows) > 0.95 * len(rows)


def test_only_a_blank_line_right_before_a_sentence_counts_as_one():
    gaps = plain_units("\n\n猫だ。\n犬だ。\r\n \r\n鳥だ。魚だ。").gaps
    assert gaps == [Gap.PARAGRAPH, Gap.PARAGRAPH, Gap.BLANK_LINE, Gap.SENTENCE]


def test_a_short_line_leads_its_section(cut):
    sections = [
        f"{title}\n{text}\n" for title, text in zip(["食べ物", "乗り物", "競技"], TOPICS, strict=True)
    ]
    assert cut("".join(sections)) == sections


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown_is_cut_as_written(cut, newline):
    code = "```sh\n# 見出しではない。\n\necho 一。二。\n```\n"
    sections = [
        f"---\ntitle: 雑記\n---\n# 雑記\n\n## 味噌\n\n{TOPICS[0][:10]}\n{TOPICS[0][10:]}\n\n",
        f"## 続き\n\n**味噌**は[大豆](a.html)から作る。\n\n{code}\n",
        f"野球\n---\n\n- {TOPICS[2]}\n",
    ]
    sections = [section.replace("\n", newline) for section in sections]
    assert cut("".join(sections), "notes.md") == sections
    pieces = cut("".join(sections), "notes.md", max_chars=70)
    assert any(code.replace("\n", newline) in piece for piece in pieces)
    assert not any(piece.strip().endswith(("続き", "---")) for piece in pieces)


def test_rows_get_the_ids_that_load_gives(trained, tmp_path):
    path = tmp_path / "survey.csv"
    path.write_bytes("回答,年齢\n特になし,20\n,30\n特になし,40\n".encode("cp932"))
    result = segment(trained, path, text="回答")
    trained.load(path, text="回答")
    loaded = trained.rows("select doc_id from documents where doc_id like 'survey%' order by 1")
    assert [(row["doc_id"],) for row in result] == loaded == [("survey.csv:1",), ("survey.csv:3",)]
    assert result.notes == ["Skipped documents (no text: 1)."]


def test_one_id_for_two_texts_is_refused(trained, tmp_path):
    path = write_jsonl(tmp_path / "twice.jsonl", [{"id": "a", "text": text} for text in TOPICS])
    with pytest.raises(KotodbError, match=r"line 1 and at twice\.jsonl, line 2"):
        segment(trained, path)


def test_workers_and_batches_change_nothing(trained, tmp_path, monkeypatch):
    path = write_jsonl(tmp_path / "new.jsonl", [PROSE, *ARTICLES[:12]])
    together = list(segment(trained, path))
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 1500)
    assert list(segment(trained, path)) == together


def test_stored_segments_are_a_view_that_follows_the_corpus(trained):
    found = list(segment(trained, store=True, max_chars=45))
    view = 'select doc_id, segment, start, "end", label, text from segments order by doc_id, segment'
    assert list(trained.query(view)) == found
    texts = trained.rows("select doc_id, string_agg(text, '' order by segment) from segments group by 1")
    assert dict(texts) == {article["id"]: article["text"] for article in ARTICLES}
    assert trained.rows("select distinct is_current from segments") == [(True,)]
    trained.remove("food-01")
    assert trained.rows("select count(distinct doc_id), bool_or(is_current) from segments") == [
        (len(ARTICLES) - 1, False)
    ]
    assert (
        "has changed since `kotodb connect train`" in segment(trained.subset("doc_id = 'food-02'")).notes[0]
    )


def test_where_chooses_documents_and_leaves_their_segments(trained_path):
    everything = run_json("segment", trained_path)
    chosen = run_json("segment", trained_path, "--where", "doc_id = 'food-03'")
    assert chosen == [row for row in everything if row["doc_id"] == "food-03"] != []


def test_a_document_has_no_part_in_the_model_that_cuts_it(make_corpus):
    def models(text):
        corpus = train(make_corpus([*ARTICLES[:30], {"id": "own", "text": text}]))
        fold = corpus.value("select fold from _document_halves where doc_id = 'own'")
        query = "from _segment_words where fold = $fold order by word"
        return [corpus.rows(query, fold=number) for number in (fold, storage.NEW_TEXT)]

    (own_before, whole_before), (own_after, whole_after) = models(TOPICS[0]), models(TOPICS[1])
    assert [row[:4] for row in own_before] == [row[:4] for row in own_after]
    assert [row[4] for row in own_before] == [pytest.approx(row[4], abs=1e-4) for row in own_after]
    assert whole_before != whole_after


def test_the_model_does_not_depend_on_load_order(make_corpus):
    forward, backward = (train(make_corpus(order)) for order in (ARTICLES[:40], ARTICLES[39::-1]))
    for query in ("from _segment_weights order by name", "from _segment_words order by fold, word"):
        assert forward.rows(query) == backward.rows(query)


def test_a_large_corpus_is_sampled(trained, monkeypatch):
    monkeypatch.setattr(fit, "SAMPLE_TOKENS", 3000)
    monkeypatch.setattr(fit, "SAMPLE_TOKENS_A_DOCUMENT", 100)
    assert storage.load_words(train(trained).store, storage.NEW_TEXT).passages == 30


@pytest.mark.parametrize("documents", [["。"], ["特になし"] * 20, [PROSE], TOPICS])
def test_any_corpus_gives_a_usable_segmenter(make_corpus, tmp_path, documents):
    corpus = train(make_corpus(documents))
    assert "".join(row["text"] for row in segment(corpus)) == "".join(documents)
    rows = segment(corpus, write_jsonl(tmp_path / "new.jsonl", ["".join(TOPICS)]))
    assert [row["text"] for row in rows][2:] == TOPICS[2:]


def test_an_untrained_database_says_what_to_run(sample_path):
    outcome = run("segment", sample_path, "-", input="猫。")
    assert outcome.exit_code == 1
    assert "kotodb connect train" in outcome.stderr


def test_connect_train_fits_the_segmenter(sample_copy):
    assert run("connect", "train", sample_copy).exit_code == 0
    assert run("segment", sample_copy, "-", input="猫。").exit_code == 0
    assert run("connect", "train", sample_copy, "--paper-only").exit_code == 0
    assert "without --paper-only" in run("segment", sample_copy, "-", input="猫。").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--granularity", "nan"], "between"),
        (["--max-chars", "0"], "at least 1"),
        (["-", "--store"], "no PATH"),
        (["-", "--where", "true"], "no PATH"),
        (["--text", "本文"], "need a PATH"),
        (["missing.txt"], "missing.txt"),
    ],
)
def test_bad_options_get_one_line(trained_path, arguments, message):
    outcome = run("segment", trained_path, *arguments)
    assert (outcome.exit_code, outcome.stderr.count("\n")) == (1, 1)
    assert message in outcome.stderr
