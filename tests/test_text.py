"""Expected words are those of unidic-lite 1.0.8 (UniDic 2.1.2)."""

import pytest
from conftest import SAMPLE
from hypothesis import given
from hypothesis import strategies as st

from kotodb.text.dictionary import Dictionary
from kotodb.text.normalize import normalize
from kotodb.text.numbered_dictionary import numbered
from kotodb.text.sentences import split_sentences
from kotodb.text.tokenizer import Tokenizer, Vocabulary

TOKENIZER = Tokenizer(Vocabulary())
AWKWARD = st.text(
    '猫犬はがカ。．.！?「」（）()aA1１ \n\r\t\x00\u3000\u200b\u3099\ufeff,"*ｶﾞ゛😀…', max_size=40
)


def words(text, tokenizer=TOKENIZER):
    return [form.word for form in tokenizer.analyze(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["彼は「行く。帰る」と言った。"],
        ["晴れ。」", "雨。"],
        ["「晴れ。", "雨。"],
        ["本研究では，3.5 倍とする．", "次に示す．"],
        ["３．５倍とする．", "次に示す．"],
        ["本当！？", "行く！"],
        ["すごい…と思う。"],
        ["すごい...と思う。"],
        ["「行く。」", "「帰る。」"],
        ["「行く。」と言った。"],
        ["本当？と聞いた。"],
        ["Yahoo!JAPANを見た.", "次だ。"],
        ["１．はじめに"],
        ["寺（京都にある。）を見た。"],
        ["「彼は『行く。』と言った。帰る」と書いた。"],
        ["ﾊﾚ｡", "ｱﾒ｡"],
    ],
)
def test_sentences(sentences):
    assert split_sentences("".join(sentences)) == (sentences, [1] * len(sentences))


def test_a_paragraph_is_a_line_with_something_visible():
    text = "\n\u3000一。二。\r\n \u200b\r\n「三\r四」"
    assert split_sentences(text) == (["\n\u3000一。", "二。\r\n \u200b\r\n", "「三\r", "四」"], [1, 1, 2, 3])
    assert split_sentences(text, max_paragraphs=1)[1] == [1, 1]


@given(AWKWARD | st.text(max_size=20))
def test_sentences_give_back_the_text_and_each_has_tokens(text):
    sentences, _ = split_sentences(text)
    assert "".join(sentences) == (text if normalize(text) else "")
    assert all(TOKENIZER.keys(sentence) for sentence in sentences)


@given(AWKWARD | st.text(max_size=20))
def test_every_visible_character_is_in_a_token(text):
    assert "".join(form.surface for form in TOKENIZER.analyze(text)) == normalize(text).replace(" ", "")
    assert normalize(normalize(text)) == normalize(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("猫\x00犬", "猫 犬"),
        ("\ufeff東\u200b京\u3000葛\U000e0100飾\r", "東京 葛飾"),
        ("東京の田中さんは家に帰る。勉強した。", "東京 の 田中 さん は 家 に 帰る 。 勉強 する た 。"),
        ("FIFAxyzの2024年", "FIFAxyz の 2024 年"),
        ('a,b\t"EOS', 'a , b " EOS'),
        ("稻村は", "稻村 は"),
        ("ＡＩとAIと１０", "AI と AI と 10"),
        ("ｶﾞﾗｽとカ\u3099ラスとカ゛ラス", "ガラス と ガラス と ガラス"),
        ("すごい…①②10²", "すごい … ① ② 10 ²"),
        ("1〜2～3", "1 ~ 2 ~ 3"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


def test_lemmas_have_no_gloss():
    assert [form.lemma for form in TOKENIZER.analyze("サーバと私")] == ["サーバー", "と", "私"]


@pytest.mark.parametrize(
    "text", ["猫" + " " * 200_000 + "犬", "あ" * 30_000, "a" * 70_000, "「" * 30_000 + "。猫"]
)
def test_long_runs_lose_nothing(text):
    surfaces = (form.surface for sentence in split_sentences(text)[0] for form in TOKENIZER.analyze(sentence))
    assert "".join(surfaces) == text.replace(" ", "")


def test_the_numbered_dictionary_gives_the_same_forms():
    text = (SAMPLE / "history.jsonl").read_text(encoding="utf-8") + "稻村はFIFAxyz😀"
    with numbered(Dictionary()) as dictionary:
        keys = Tokenizer(Vocabulary(dictionary)).keys(text)
    assert TOKENIZER.forms(keys) == TOKENIZER.analyze(text)


@pytest.mark.parametrize(
    ("kept", "text", "expected"),
    [
        (["厚労省"], "厚労省内で", "厚労省|内|で"),
        (["厚労省", "厚労省令"], "厚労省令と厚労省", "厚労省令|と|厚労省"),
        (["京都府"], "東京都府中市と京都府", "東京|都|府中|市|と|京都府"),
        (["AI"], "MAILとＡＩ", "MAIL|と|AI"),
        (["iPhone 15"], "iPhone\u3000１５を買う", "iPhone 15|を|買う"),
        (["返る"], "振り返る", "振り返る"),
        (["すしざんまい"], "私はすしざんまいで食べた", "私|は|すしざんまい|で|食べる|た"),
        (["A,B"], "A,BA,B A,B", "A|,|BA|,|B|A,B"),
    ],
)
def test_whole_words(kept, text, expected):
    assert words(text, Tokenizer(Vocabulary(whole_words=kept))) == expected.split("|")


@given(AWKWARD, st.lists(AWKWARD.map(lambda text: normalize(text[:3])).filter(bool), max_size=4))
def test_whole_words_lose_nothing(text, kept):
    forms = Tokenizer(Vocabulary(whole_words=kept)).analyze(text)
    assert "".join(form.surface for form in forms).replace(" ", "") == normalize(text).replace(" ", "")
