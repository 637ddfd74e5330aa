import shutil
import subprocess
import sys

import pytest
import unidic_lite
from conftest import run, run_json, write_jsonl
from snapshot import snapshot

import kotodb
from kotodb import KotodbError
from kotodb.loader.new_text import on_new_text, stage_texts
from kotodb.text.dictionary import FILES, Dictionary
from kotodb.text.word_lists import merge_synonyms, synonym_group

TEXTS = ["厚労省は子どもを守る。厚生労働省と子供。", "猫が鳴く。\n厚労省の犬。"]


def test_changing_the_lists_equals_loading_with_them(make_corpus, tmp_path):
    lists = {
        "keep": ["厚労省"],
        "synonyms": {"子ども": "子供", "厚生労働省": "厚労省"},
        "stop_words": ["守る"],
    }
    corpus = make_corpus(TEXTS)
    plain = snapshot(corpus)
    (tmp_path / "documents1.jsonl").unlink()
    corpus.set_vocabulary(**lists)
    counts = dict(corpus.rows("select word, cf from words"))
    assert (counts["厚労省"], counts["子供"], counts["守る"], counts.get("子ども")) == (3, 2, 1, None)
    with kotodb.open(tmp_path / "fresh.duckdb", create=True) as fresh:
        fresh.set_vocabulary(**lists)
        fresh.load(write_jsonl(tmp_path / "again.jsonl", TEXTS))
        assert snapshot(corpus) == snapshot(fresh)
    stage_texts(corpus, ["厚生労働省を守る。"])
    assert corpus.store.rows(on_new_text("select word from _pair_words")) == [("厚労省",)]
    corpus.set_vocabulary(keep=[], synonyms={}, stop_words=[])
    assert snapshot(corpus) == plain


def test_lists_as_users_save_them(tmp_path):
    path = tmp_path / "k.duckdb"
    run("load", path, write_jsonl(tmp_path / "a.jsonl", [*TEXTS, "新型製品X39999とiPhone 15。"]))
    (tmp_path / "keep.txt").write_bytes("".join(f"新型製品Ｘ{n}\r\n" for n in range(40_000)).encode("cp932"))
    (tmp_path / "more.txt").write_text("\n厚労省\niPhone 15\n", encoding="utf-16")
    (tmp_path / "same.csv").write_text("子供,子ども,,\n,,,\n", encoding="utf-8-sig")
    run("vocabulary", path, "--keep", tmp_path / "keep.txt", "--synonyms", tmp_path / "same.csv")
    assert (
        "40,002 words kept whole, 1 synonyms"
        in run("vocabulary", path, "--add", "--keep", tmp_path / "more.txt").stderr
    )
    assert {"新型製品X39999", "iPhone 15", "厚労省"} <= {row["word"] for row in run_json("words", path)}


@pytest.mark.parametrize(
    "line", ["子供,子ども", "子供\t子ども", "子供、子ども", "子供\u3000子ども", '"子供";"子ども"']
)
def test_synonym_separators(line):
    assert synonym_group(line) == ["子供", "子ども"]


def test_synonym_chains_are_followed_and_contradictions_refused():
    assert merge_synonyms([["b", "c"], ["a", "ｂ"]], {}) == {"b": "a", "c": "a"}
    for groups in ([["a", "b"], ["b", "a"]], [["a", "c"], ["b", "c"]], [["a"]]):
        with pytest.raises(KotodbError):
            merge_synonyms(groups, {})


@pytest.fixture
def user_dictionary(tmp_path):
    pytest.importorskip("fugashi")  # it ships MeCab's dictionary compiler
    entry = (
        "厚労省,4786,4786,100,名詞,固有名詞,一般,*,*,*,コウロウショウ,厚労省,厚労省,コーローショー,厚労省\n"
    )
    (tmp_path / "user.csv").write_text(entry, encoding="utf-8")
    compiled = tmp_path / "my words.dic"
    arguments = ["-d", unidic_lite.DICDIR, "-u", "user.dic", "-f", "utf8", "-t", "utf8", "user.csv"]
    script = "from fugashi.cli import build_dict; build_dict()"
    subprocess.run([sys.executable, "-c", script, *arguments], cwd=tmp_path, check=True, capture_output=True)
    return (tmp_path / "user.dic").rename(compiled)


def test_a_user_dictionary_is_recorded_and_a_mismatch_refused(make_corpus, tmp_path, user_dictionary):
    corpus, more = make_corpus(TEXTS), write_jsonl(tmp_path / "b.jsonl", [{"id": "b", "text": "厚労省。"}])
    with pytest.raises(KotodbError, match="was tokenized with the dictionary unidic-lite"):
        corpus.load(more, user_dictionary=user_dictionary)
    corpus.set_vocabulary(user_dictionary=user_dictionary)
    corpus.load(more)
    assert corpus.value("select cf from words where word = '厚労省'") == 3
    user_dictionary.write_bytes(
        user_dictionary.read_bytes().replace("コーロー".encode(), "コウロウ".encode())
    )
    with pytest.raises(KotodbError, match="was tokenized with"):
        corpus.load(more)
    corpus.set_vocabulary(user_dictionary="none")
    assert corpus.value("select cf from words where word = '厚労省'") is None


def test_a_dictionary_is_known_by_its_content(make_corpus, tmp_path):
    folder = tmp_path / "my unidic"
    folder.mkdir()
    corpus = make_corpus(TEXTS)
    with pytest.raises(KotodbError, match="cannot open"):
        corpus.set_vocabulary(dictionary=folder)
    for name in FILES:
        (folder / name).symlink_to(Dictionary().path / name)
    assert corpus.load(tmp_path / "documents1.jsonl", dictionary=folder).unchanged == 2
    shutil.rmtree(folder)
    with pytest.raises(KotodbError, match="if it has moved"):
        corpus.load(tmp_path / "documents1.jsonl")
