"""The report's content, read from the file. test_report_browser.py opens it."""

import json
import re
from itertools import combinations
from pathlib import Path

import pytest
from conftest import run, run_json

from kotodb.report import report, search

TEXTS = [
    "猫が魚を食べた。猫と犬が庭で遊ぶ。\n犬が庭で猫を見た。",
    "猫は魚が好きだ。犬は庭にいる。",
    "犬と猫が庭にいた。魚が川を泳ぐ。",
    "　 ＡＢＣ社の　魚が川を上る。",
]


def written(corpus, tmp_path, **options):
    return report(corpus, tmp_path / "page.html", **options).read_text(encoding="utf-8")


def section(page, key):
    return re.search(rf'<section id="{key}">(.*?)</section>', page, re.DOTALL)[1]


def data(text):
    return [
        json.loads(each) for each in re.findall(r'<script type="application/json"[^>]*>(.*?)</script>', text)
    ]


def entries(page):
    return {entry[0]: entry for entry in data(page)[-1]["entries"]}


def test_the_network_has_the_jaccard_coefficients_of_sentences(make_corpus, tmp_path):
    [chart] = data(section(written(make_corpus(TEXTS), tmp_path), "network"))
    sentences = [sentence for text in TEXTS for sentence in text.split("。")]
    having = {word: {each for each in sentences if word in each} for word in "猫犬魚庭川"}
    expected = {
        (one, other): len(having[one] & having[other]) / len(having[one] | having[other])
        for one, other in combinations(sorted(having), 2)
        if len(having[one] & having[other]) > 1
    }
    found = {(row["first"], row["second"]): row["jaccard"] for row in chart["data"][0]["values"]}
    assert found == pytest.approx(expected)


def test_the_search_has_counts_forms_and_sentences_as_written(make_corpus, tmp_path):
    found = entries(written(make_corpus(TEXTS), tmp_path))
    _, pos, cf, df, chances, decay2, decay3, _, lines = found["猫"]
    assert (pos, cf, df, chances, decay2, decay3) == ("名詞", 5, [3, 1, 1], [0.333, 1, 0], 0.4, 0.5)
    assert lines == [
        ["", "猫", "が魚を食べた。", "d1"],
        ["", "猫", "は魚が好きだ。", "d2"],
        ["犬と", "猫", "が庭にいた。", "d3"],
    ]
    assert found["食べる"][7] == ["食べ"]
    assert found["ABC"][8] == [["", "ＡＢＣ", "社の　魚が川を上る。", "d4"]]


def test_the_search_drops_the_rarest_words_to_stay_small(make_corpus, tmp_path, monkeypatch):
    corpus = make_corpus(TEXTS)
    everything = list(entries(written(corpus, tmp_path)))
    monkeypatch.setattr(search, "_BYTES", 1000)
    kept = list(entries(written(corpus, tmp_path)))
    assert 0 < len(kept) < len(everything) and kept == everything[: len(kept)]


def test_a_rare_word_in_a_chart_can_be_searched(make_corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "_WORDS", 2)
    corpus = make_corpus(["猫が走る。", "猫が走る。", "鯨が走る。"])
    assert list(entries(written(corpus, tmp_path))) == ["猫", "鯨"]


def test_scope_reaches_the_charts_and_the_quoted_text(make_corpus, tmp_path):
    corpus = make_corpus(TEXTS).subset(where="doc_id in ('d1', 'd2')", max_paragraphs=1)
    page = written(corpus, tmp_path)
    top = data(section(page, "words"))[0]["data"]["values"]
    assert {row["word"]: row["cf"] for row in top} == {"猫": 3, "魚": 2, "犬": 2, "庭": 2}
    assert not any(
        word in section(page, "search") + json.dumps(data(page), ensure_ascii=False) for word in "川見"
    )


def test_the_charts_hold_what_the_commands_print(sample_path, tmp_path):
    assert run("report", sample_path, tmp_path / "page.html").exit_code == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    study = [
        row["median"] for row in run_json("katz", "study", sample_path) if row["word_class"] == "content"
    ]
    assert [row["median"] for row in data(section(page, "repetition"))[2]["data"]["values"]] == study
    keyness = run_json("keyness", sample_path, "--by", "category", "--top", "8")
    shown = [row for chart in data(section(page, "groups-1")) for row in chart["data"]["values"]]
    assert [row["log_likelihood"] for row in shown] == [row["log_likelihood"] for row in keyness]
    assert str(sample_path.parent) not in page


def test_sections_without_data_name_the_command_and_nothing_is_trained(make_corpus, tmp_path):
    corpus = make_corpus(["猫。"])
    before = corpus.store.path.read_bytes()
    page = written(corpus, tmp_path)
    commands = {"network": "collocates", "groups-1": "keyness", "repetition": "katz study"}
    for key, command in (commands | {"models": "katz compare", "connectivity": "connect train"}).items():
        assert 'class="missing"' in section(page, key) and f"kotodb {command} " in section(page, key)
    assert corpus.store.path.read_bytes() == before
    corpus.remove("d1")
    assert "kotodb load" in section(written(corpus, tmp_path), "overview")


def test_groups_come_from_columns_with_few_values_and_from_dates(make_corpus, tmp_path):
    documents = [
        {
            "id": n,
            "text": TEXTS[n % 4],
            "serial": n,
            "day": f"{2020 + n % 2}-01-{n + 1:02}",
            "性別": "男女"[n % 2],
        }
        for n in range(12)
    ]
    corpus = make_corpus(documents)
    titles = re.findall("<h2>Groups by (.*?)</h2>", written(corpus, tmp_path))
    assert titles == ["year(&#34;day&#34;)", "性別"]
    assert re.findall("<h2>Groups by (.*?)</h2>", written(corpus, tmp_path, by="serial % 2")) == [
        "serial % 2"
    ]


def test_metadata_may_have_any_name(make_corpus, tmp_path):
    names = ("position", "left", "keyword", "group", "word", "doc", "rank", "cited")
    corpus = make_corpus([{"id": n, "text": TEXTS[n % 4]} | dict.fromkeys(names, n % 2) for n in range(8)])
    page = written(corpus, tmp_path, by=names)
    assert len(entries(page)["猫"][8]) == 3 and len(data(section(page, "groups-8"))) == 2


def test_the_page_does_not_depend_on_the_order_of_loading(tmp_path, make_corpus):
    documents = [{"id": f"d{n}", "text": TEXTS[n % 4]} for n in range(12)]
    one, other = (data(written(make_corpus(each), tmp_path)) for each in (documents, documents[::-1]))
    assert one == other


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["notes.txt"], "ends in .html"),
        (["no/page.html"], "no such folder"),
        (["old.html", "--by", "x"], "neither"),
    ],
)
def test_a_failure_is_one_line_and_keeps_the_old_file(sample_path, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("old.html").write_text("mine")
    outcome = run("report", sample_path, *arguments)
    assert outcome.exit_code == 1 and message in outcome.stderr and outcome.stderr.count("\n") == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.html": "mine"}
