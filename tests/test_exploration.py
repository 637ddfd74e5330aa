import math
import random
from collections import Counter

import duckdb
import pytest
from conftest import run, run_json, write_jsonl
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

import kotodb
from kotodb import KotodbError
from kotodb.exploration import collocates, keyness, kwic
from kotodb.output.writer import write_rows
from kotodb.text.normalize import normalize

PIECES = ["猫が", "犬を", "静かな", "本能寺で", "魚と", "見る", "食べた", "こと", "山は", "。", "。", "。\n"]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    generator, folder = random.Random(3), tmp_path_factory.mktemp("generated")
    texts = ("".join(generator.choices(PIECES, k=generator.randint(3, 45))) + "終" for _ in range(40))
    groups = ["甲", "乙", "丙", None]
    documents = [{"id": f"d{n}", "text": text, "Kind": groups[n % 4]} for n, text in enumerate(texts)]
    with kotodb.open(folder / "corpus.duckdb", create=True) as corpus:
        corpus.load(write_jsonl(folder / "documents.jsonl", documents))
        yield corpus


def sentences_of(corpus):
    rows = corpus.rows(
        "select doc_id, paragraph, sentence_id, list((word, pos) order by position) from tokens group by all"
    )
    return {row[:3]: row[3] for row in rows}


def g2(n_xy, n_x, n_y, n):
    cells = [(n_xy, n_x, n_y), (n_x - n_xy, n_x, n - n_y), (n_y - n_xy, n - n_x, n_y)]
    cells.append((n - n_x - n_y + n_xy, n - n_x, n - n_y))
    size = 2 * sum(seen * math.log(seen * n / (row * column)) for seen, row, column in cells if seen)
    return math.copysign(size, n_xy * n - n_x * n_y)


def check_collocates(result, units):
    """Each unit is whether it is near the node, and its set of words."""
    together = Counter(word for is_near, words in units if is_near for word in words)
    anywhere = Counter(word for _, words in units for word in words)
    n_x, n = sum(is_near for is_near, _ in units), len(units)
    rows = {(row["word"], row["pos"]): row for row in result}
    assert rows.keys() == together.keys() != set()
    for word, n_xy in together.items():
        row, n_y = rows[word], anywhere[word]
        assert (row["n_xy"], row["n_x"], row["n_y"], row["n"]) == (n_xy, n_x, n_y, n)
        pmi = math.log(n_xy * n / (n_x * n_y))
        expected = (
            pmi,
            pmi / -math.log(n_xy / n),
            14 + math.log2(2 * n_xy / (n_x + n_y)),
            g2(n_xy, n_x, n_y, n),
        )
        assert (row["pmi"], row["npmi"], row["log_dice"], row["log_likelihood"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("typed", "parts", "left", "right"),
    [("猫", ["猫"], 2, 3), ("本能寺", ["本能", "寺"], 0, 1), ("本能寺", ["本能", "寺"], 40, 0)],
)
def test_window_counts_and_scores(generated, typed, parts, left, right):
    units = []
    for words in sentences_of(generated).values():
        nodes = [place for place, (word, _) in enumerate(words) if word in parts]
        units += [
            (any(-left <= place - node <= right for node in nodes), {word})
            for place, word in enumerate(words)
            if place not in nodes
        ]
    check_collocates(collocates(generated, typed, left=left, right=right, include_all=True), units)


@pytest.mark.parametrize("paragraphs", [None, 1])
@pytest.mark.parametrize(("context", "step"), [("sentence", 0), ("next", 1), ("previous", -1)])
def test_sentence_counts_and_scores(generated, context, step, paragraphs):
    corpus = generated.subset(max_paragraphs=paragraphs)
    sentences, node = sentences_of(corpus), ("猫", "名詞")
    units = [
        (node in words, set(other) - ({node} if step == 0 else set()))
        for (doc_id, paragraph, number), words in sentences.items()
        if (other := sentences.get((doc_id, paragraph, number + step)))
    ]
    check_collocates(collocates(corpus, "猫", context=context, include_all=True), units)


def test_keyness_counts_documents(generated):
    kinds = dict(generated.rows("select doc_id, kind from documents where kind is not null"))
    having = {}
    for doc_id, word, pos in generated.rows("select doc_id, word, pos from tokens"):
        if doc_id in kinds:
            having.setdefault((word, pos), set()).add(doc_id)
    expected = {}
    for kind, size in Counter(kinds.values()).items():
        for word, documents in having.items():
            df = sum(kinds[doc_id] == kind for doc_id in documents)
            if df * len(kinds) > size * len(documents):
                rest, others = len(documents) - df, len(kinds) - size
                scores = (math.log2(df / size / ((rest or 0.5) / others)), df / (size + rest))
                expected[kind, *word] = (df, size, rest, others, g2(df, size, df + rest, len(kinds)), *scores)
    result = keyness(generated, "kind", include_all=True)
    found = {(row["group"], row["word"], row["pos"]): tuple(row.values())[4:] for row in result}
    assert found == {key: pytest.approx(values) for key, values in expected.items()} != {}
    assert "Documents with no kind are left out: 10." in result.notes


def test_one_bursty_text_does_not_dominate(make_corpus):
    texts = [("a", "犬。" * 500), ("a", "猫。"), ("a", "猫。"), ("b", "魚。"), ("b", "魚。")]
    corpus = make_corpus([{"id": str(n), "kind": kind, "text": text} for n, (kind, text) in enumerate(texts)])
    assert [row["word"] for row in keyness(corpus, "upper(kind)", top=1)] == ["猫", "魚"]


def test_what_is_left_out_is_named(generated):
    result = collocates(generated, "猫")
    assert not {"が", "こと", "。"} & {row["word"] for row in result}
    assert all(name in " ".join(result.notes) for name in ("助詞", "補助記号", "こと"))
    assert {row["pos"] for row in collocates(generated, "猫", pos=["助詞"])} == {"助詞"}


@pytest.mark.parametrize(
    ("text", "typed", "line"),
    [
        ("晴れ。　ｶﾞﾗｽの ＡＩ と ﾊﾟﾝ。雨。\n曇り。", "AI", ("晴れ。　ｶﾞﾗｽの ", "ＡＩ", " と ﾊﾟﾝ。雨。")),
        ("前。\n　か\u3099\u200bｶﾗｽとｻﾗﾀﾞ だ", "サラダ", ("か\u3099\u200bｶﾗｽと", "ｻﾗﾀﾞ", " だ")),
        ("I love New  York!", "New York", ("I love ", "New  York", "!")),
        ("葛\U000e0100と😀を食べた。", "食べる", ("葛\U000e0100と😀を", "食べ", "た。")),
        ("山" * 40 + "の猫", "猫", ("山" * 24 + "の", "猫", "")),
    ],
)
def test_context_is_as_written(make_corpus, text, typed, line):
    [row] = kwic(make_corpus([text]), typed)
    assert (row["left"], row["keyword"], row["right"]) == line


@settings(max_examples=3)
@given(
    st.lists(
        st.text(" 　\t\u200b\u3099゛ﾞｶかＡe\u0301…\u1100\u1161\u0958", max_size=8), min_size=40, max_size=40
    )
)
def test_any_characters_before_the_keyword(make_corpus, openings):
    rows = list(kwic(make_corpus([f"{opening}、猫、{opening}終" for opening in openings]), "猫"))
    assert [(normalize(row["left"]), row["keyword"], row["right"]) for row in rows] == [
        (normalize(opening + "、"), "猫", f"、{opening}終") for opening in openings
    ]


def test_sorting_and_samples(generated):
    every = list(kwic(generated, "猫"))
    assert len(every) == generated.value("select cf from words where word = '猫'")
    assert every == sorted(every, key=lambda row: (int(row["doc_id"][1:]), row["position"]))
    assert list(kwic(generated, "猫", sort="right", top=5)) == sorted(every, key=lambda row: row["right"])[:5]
    assert list(kwic(generated, "猫", sort="left")) == sorted(every, key=lambda row: row["left"][::-1])
    first, again, other = (list(kwic(generated, "猫", sample=6, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) == 6 and all(row in every for row in first)


@pytest.mark.parametrize("columns", [36, 50, 80, None])
def test_lines_are_aligned_and_never_wrap(make_corpus, tmp_path, columns):
    texts = ["山" * 30 + "の猫\tの" + "海" * 30, "a cat, ｶﾞﾗｽの猫", "猫がいる"]
    corpus = make_corpus([{"id": "長い名前" * 9 + str(n), "text": text} for n, text in enumerate(texts)])
    with (tmp_path / "lines").open("wb") as out:
        write_rows(kwic(corpus, "猫", terminal_width=columns), "table", out, to_file=False, width=columns)
    lines = (tmp_path / "lines").read_text(encoding="utf-8").splitlines()[2:]
    assert len(lines) == 3
    assert len({cell_len(line.partition("猫")[0]) for line in lines}) == 1
    assert max(map(cell_len, lines)) <= (columns or 1000)


def test_machine_formats_have_every_row_and_the_screen_a_hundred(sample_path):
    [word] = run_json("sql", sample_path, "select cf from words where word = 'を' and pos = '助詞'")
    assert len(run_json("kwic", sample_path, "を", "--pos", "助詞")) == word["cf"] > 100
    outcome = run("kwic", sample_path, "を")
    assert len(outcome.stdout.splitlines()) == 102
    assert "the first 100 are shown" in outcome.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("kwic", "織田信長", "--max-paragraphs", "2"),
        ("collocates", "信長", "--context", "next", "--sort", "logDice"),
        ("keyness", "--by", "category", "--where", "category <> '歴史'"),
    ],
)
def test_printed_sql_runs_by_itself(sample_path, arguments):
    command = (arguments[0], sample_path, *arguments[1:])
    sql, rows = run(*command, "--sql").stdout, run_json(*command)
    with duckdb.connect(sample_path, read_only=True) as connection:
        assert connection.sql(sql).to_arrow_table().to_pylist() == rows != []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda db: kwic(db, "麒麟"), "麒麟 does not occur"),
        (lambda db: kwic(db, " "), "empty"),
        (lambda db: kwic(db, "猫", sample=0), "--sample must be at least 1"),
        (lambda db: collocates(db, "猫", window=0), "a window reaches"),
        (lambda db: collocates(db, "猫", context="next", window=2), "do not apply"),
        (lambda db: collocates(db, "猫", pos=["noun"]), "choose from 名詞"),
        (lambda db: keyness(db, "genre"), "doc_id, title, Kind"),
        (lambda db: keyness(db.subset(where="kind = '甲'"), "kind"), "only one value"),
    ],
)
def test_bad_requests(generated, call, message):
    with pytest.raises(KotodbError, match=message):
        call(generated)
