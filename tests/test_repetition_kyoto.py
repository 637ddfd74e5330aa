"""The papers' findings on real text, with unidic-lite 1.0.8."""

import pytest
from conftest import run
from pytest import approx

import kotodb
from kotodb.repetition.compare import katz_compare
from kotodb.repetition.study import katz_study


@pytest.fixture(scope="module")
def kyoto(shared, tmp_path_factory):
    with kotodb.open(tmp_path_factory.mktemp("kyoto") / "k.duckdb", create=True) as corpus:
        corpus.load(*sorted(shared.glob("corpora/kyoto-*")))
        yield corpus


def test_content_words_rise_and_function_words_stay_level(kyoto):
    rows = {(row["word_class"], row["k"]): row for row in katz_study(kyoto.subset(max_paragraphs=4))}
    assert [rows["content", k]["median"] for k in range(1, 5)] == approx([0.41, 0.54, 0.63, 0.67], abs=0.01)
    assert [rows["function", k]["median"] for k in range(1, 5)] == approx([0.78] * 4, abs=0.03)
    nouns = rows["content", 2]
    assert nouns["words"] == approx(208, abs=3)
    assert (nouns["share_below_decay3"], nouns["share_between_decays"]) == approx((0.87, 0.58), abs=0.015)


def test_the_words_of_the_study_are_listed(kyoto):
    outcome = run("katz", "study", kyoto.store.path, "--max-paragraphs", 4, "--by-word")
    assert "こと" in outcome.stdout and "P(9|8)" in outcome.stdout


def test_xu_beats_katz3_and_pooled_beats_xu(kyoto):
    rows = {(row["word_class"], row["band"], row["model"]): row for row in katz_compare(kyoto, baseline="xu")}
    for band in "5-29", "30+":
        assert rows["content", band, "katz3"]["saved_high"] < 0
        assert rows["content", band, "xu"]["ddf_error"] < rows["content", band, "katz3"]["ddf_error"]
    assert all(row["saved_low"] > 0 for row in rows.values() if row["model"] == "pooled")
