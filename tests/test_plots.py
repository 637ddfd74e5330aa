import base64
import io
import json
import re
import shutil
from xml.etree import ElementTree

import pytest
import typer
from fontTools.ttLib import TTFont
from typer.testing import CliRunner

import kotodb
from kotodb import plots
from kotodb.charts.connectivity import histogram
from kotodb.cli.command import command
from kotodb.connectivity import (
    connect_corpus,
    connect_evaluate,
    connect_explain,
    connect_score,
    connect_train,
)
from kotodb.repetition.compare import katz_compare
from kotodb.repetition.study import katz_study
from kotodb.repetition.word import katz_word

PAIR = ("信長は本能寺に泊まった。", "光秀が謀反を起こした。")


@pytest.fixture(scope="module")
def trained(sample_path, tmp_path_factory):
    with kotodb.open(shutil.copy(sample_path, tmp_path_factory.mktemp("plots"))) as corpus:
        connect_train(corpus)
        yield corpus


@pytest.mark.parametrize(
    ("plot", "analysis", "label"),
    [
        (plots.katz_word, lambda db: katz_word(db, "信長", "の"), "信長: observed"),
        (plots.katz_study, katz_study, "Decay factors"),
        (plots.katz_study, lambda db: katz_study(db, by_word=True), "Function words"),
        (plots.katz_compare, lambda db: katz_compare(db, baseline="xu"), "against xu"),
        (plots.connect_evaluate, connect_evaluate, "exp: confusion matrix"),
        (plots.connect_score, lambda db: connect_score(db, [PAIR]), "by verdict"),
        (plots.connect_corpus, lambda db: connect_corpus(db, method="exp", folds=2), "by verdict"),
        (plots.connect_explain, lambda db: connect_explain(db, *PAIR), "What drove"),
        (plots.connect_explain, lambda db: connect_explain(db, *PAIR, method="exp"), "光秀"),
    ],
)
def test_a_figure_carries_every_glyph_of_its_labels(trained, tmp_path, plot, analysis, label):
    plot(trained, analysis(trained), tmp_path / "figure.svg")
    svg = (tmp_path / "figure.svg").read_text(encoding="utf-8")
    text = "".join(each.text or "" for each in ElementTree.fromstring(svg).findall(".//{*}text"))
    font = TTFont(io.BytesIO(base64.b64decode(re.search(r"base64,([^)]+)", svg)[1])))
    assert label in text and "NaN" not in svg
    assert set(map(ord, text)) <= font.getBestCmap().keys()


def test_png_and_pdf_use_the_bundled_font(trained, tmp_path):
    for name in ("figure.PNG", "figure.pdf"):
        plots.katz_word(trained, katz_word(trained, "信長"), tmp_path / name)
    assert (tmp_path / "figure.PNG").read_bytes().startswith(b"\x89PNG")
    fonts = re.findall(rb"/BaseFont /(?:\w+\+)?([A-Za-z]+)", (tmp_path / "figure.pdf").read_bytes())
    assert set(fonts) == {b"IPAexGothic"}


@pytest.mark.parametrize("score", ["range - 50", "exp(range / 10)", "0"])
def test_a_histogram_keeps_every_pair(trained, score):
    scores = f"select range % 4 = 0 as is_connected, ({score})::double as score from range(200)"
    rows = histogram(trained, "", "", scores).rows
    totals = [
        sum(row["pairs"] for row in rows if row["kind"] == kind) for kind in ("connected", "unconnected")
    ]
    assert totals == [50, 150] and all(row["low"] < row["high"] for row in rows)


def test_the_option(sample_path, make_corpus, tmp_path):
    app = typer.Typer()

    @command(app, example="", plot="katz_study")
    def study(corpus):
        return katz_study(corpus)

    def run(database, name, *more):
        arguments = [str(database), "--plot", str(tmp_path / name), *more]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    assert json.loads(run(sample_path, "study.svg", "--format", "json").stdout)
    assert (tmp_path / "study.svg").exists()
    for name, more, message in (
        ("a.jpg", [], ".png"),
        ("no/a.png", [], "folder"),
        ("a.png", ["--sql"], "--sql"),
    ):
        outcome = run(sample_path, name, *more)
        assert (outcome.exit_code, outcome.stdout) == (1, "") and message in outcome.stderr
    (tiny := make_corpus(["猫。"])).close()
    outcome = run(tiny.store.path, "a.png")
    assert outcome.exit_code == 1 and "nothing to draw" in outcome.stderr and "repeated" in outcome.stderr
    assert not (tmp_path / "a.png").exists()


def test_words_that_mean_something_to_javascript_or_xml(make_corpus, tmp_path):
    words = ["constructor", "toString", "<i>&猫"]
    corpus = make_corpus(["。".join(words * k) for k in (*range(1, 10), 9)])
    corpus.set_vocabulary(keep=words)
    plots.katz_study(corpus, katz_study(corpus), tmp_path / "figure.svg")
    labels = [each.text for each in ElementTree.parse(tmp_path / "figure.svg").findall(".//{*}text")]
    assert [labels.count(word) for word in words] == [2, 2, 2]
