import json
import re
from collections import Counter
from pathlib import Path

import pytest

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import aozora, markdown, read_documents, wikitext

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "formats"
DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">
<page><title>猫</title><ns>0</ns><id>5</id>
<revision><id>8</id><text>古い。</text></revision>
<revision><id>9</id><contributor><id>1</id></contributor><text>[[猫]]は&amp;amp;鳴く。</text></revision></page>
<page><title>ネコ</title><ns>0</ns><id>6</id><redirect title="猫"/><revision><text>x</text></revision></page>
<page><title>Help:猫</title><ns>12</ns><id>7</id><revision><text>説明。</text></revision></page>
<page><title>空</title><ns>0</ns><id>8</id><revision><text/></revision></page>
</mediawiki>"""
DOC = '<doc id="5" url="u" title="A&amp;"B"">\nA&amp;"B"\n\n1 < 2 &amp; 3。\n語源.\n猫。\n\n</doc>\n'
WORK = """猫の話
山田太郎

-------------------------------------------------------
【テキスト中に現れる記号について】

《》：ルビ
-------------------------------------------------------

　猫《ねこ》がいる。

底本：「猫全集」
入力、校正、制作にあたったのは、ボランティアの皆さんです。
"""


@pytest.mark.parametrize(
    ("markup", "prose"),
    [
        ("'''猫'''は[[動物|獣]]で[[肉食]]。", "猫は獣で肉食。"),
        ("{{Infobox\n|a={{b|[[c|d]]}}\n}}\n猫。{{要出典|date=2020年}}", "猫。"),
        ("[[ファイル:a.jpg|thumb|[[猫]]の[http://a b]]]猫。[[Category:猫]][[en:Cat]]", "猫。"),
        ("[[:en:Cat|猫]]と[[Re:ゼロ]]と[http://a.b 犬][http://c]。", "猫とRe:ゼロと犬。"),
        ('猫<ref name="a/b" />と犬<ref>{{cite|a}}\n本</ref>。<!-- 注\n -->', "猫と犬。"),
        ("猫（{{lang-en|cat}}、{{lang|fr|chat}}）と{{仮リンク|犬|en|Dog}}。", "猫（cat、chat）と犬。"),
        (
            "{{読み仮名|'''猫'''|ねこ}}は{{要出典範囲|date=2020|[[鳥|小鳥]]を食う}}。",
            "猫（ねこ）は小鳥を食う。",
        ),
        ("パリ（{{a}}、巴里、{{b}}）と京（{{c}}）。", "パリ（巴里）と京。"),
        ("猫。\n{|\n|a\n{|\n|b\n|}\n表。\n|}\n== 節 ==\n犬。", "猫。\n犬。"),
        (
            "種類\n* 三毛\n* 黒猫は黒い。\n== 脚注 ==\n注。\n=== 出典 ===\n本。\n== 後 ==\n犬。",
            "黒猫は黒い。\n犬。",
        ),
        ("<nowiki>[[a]]</nowiki>と<b>x</b>&lt;y&gt;と<生物>。__TOC__", "[[a]]とx<y>と<生物>。"),
        ("猫{{壊れ\n犬<ref>鳥。\n[[魚]]。", "猫壊れ\n犬鳥。\n魚。"),
        ("猫{{a}}\n{{b}}。\n{{c}}。\n犬。", "猫。\n犬。"),
    ],
)
def test_wikitext(markup, prose):
    assert wikitext.strip(markup) == prose


@pytest.mark.parametrize("strip", [wikitext.strip, aozora.strip])
@pytest.mark.parametrize("unclosed", ["{{", "[[", "<ref>", "<!--", "[http://", "《", "［＃", ",;", "（ "])
def test_unclosed_markup_never_takes_the_rest(strip, unclosed):
    assert strip(unclosed * 20_000 + "\n猫。").endswith("猫。")


def test_a_dump(read):
    assert [(d.id, d.title, d.text, d.skip, d.line) for d in read("jawiki.xml-p1p9", DUMP)] == [
        ("5", "猫", "猫は&鳴く。", None, 2),
        ("6", "ネコ", "", "redirect", 5),
        ("7", "Help:猫", "", "not an article", 6),
        ("8", "空", "", None, 7),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", DUMP.removesuffix("</mediawiki>"), "line 8: not valid XML, or cut short"),
        ("a.xml", '<!DOCTYPE mediawiki [<!ENTITY a "b">]><mediawiki>&a;</mediawiki>', "DOCTYPE"),
        ("a.xml", "<mediawiki>" + "<a>" * 200, "nested deeper"),
        ("wiki_00", DOC + DOC.removesuffix("</doc>\n"), "line 9: this <doc> is never closed"),
        ("wiki_00", DOC.removesuffix("</doc>\n") + DOC, "line 1: this <doc> is never closed"),
        ("wiki_00", DOC + "<doc id=", "line 9: expected <doc"),
        ("a.txt", "<H1>上</H1>\n<H2>一\n猫。", "line 2: <H2> is not closed"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_broken_files_are_refused(refusal, name, content, message):
    assert message in refusal(name, content)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_wikiextractor_doc(read, ending):
    (document,) = read("wiki_00", DOC.replace("\n", ending))
    assert (document.id, document.title, document.text) == ("5", 'A&"B"', "1 < 2 & 3。\n猫。")


def test_wikiextractor_json_alone_has_its_entities_decoded(texts):
    row = {"id": "5", "revid": "1", "url": "https://a/wiki?curid=5", "title": "猫", "text": "&amp;。\n語源."}
    assert texts("wiki_00", json.dumps(row)) == ["&。"]
    assert texts("a.jsonl", json.dumps({"id": "5", "text": row["text"]})) == [row["text"]]


@pytest.mark.parametrize(
    ("markup", "prose"),
    [
        ("所々｜丹塗《にぬり》の剥《は》げた", "所々丹塗の剥げた"),
        ("※［＃「てへん＋丑」、第4水準2-12-93］《ね》じ", "扭じ"),
        ("※［＃「口＋世」、U+546D、12-3］と※［＃「謎」、168-12］", "呭と〓"),
        ("※［＃始め二重山括弧、1-1-52］猫※［＃終わり二重山括弧、1-1-53］", "《猫》"),
        ("猫［＃「※［＃「謎」、1-2］猫」に傍点］だ", "猫だ"),
        ("［＃３字下げ］一［＃「一」は中見出し］\n猫。", "猫。"),
    ],
)
def test_aozora_notation(markup, prose):
    assert aozora.strip(markup) == prose


@pytest.mark.parametrize("ending", ["\r\n", "  \n"])
def test_aozora_header_and_colophon(read, ending):
    (document,) = read("a.txt", WORK.replace("\n", ending).encode("cp932"))
    assert (document.title, document.metadata) == ("猫の話", {"author": "山田太郎"})
    assert (document.text, document.row) == ("猫がいる。", None)


def test_aozora_loses_neither_joined_works_nor_an_excerpts_opening(texts):
    assert texts("a.txt", WORK + WORK.replace("がいる", "が鳴く")) == ["猫がいる。", "猫が鳴く。"]
    assert texts("a.txt", "序\n\n猫［＃「猫」に傍点］だ。") == ["序\n猫だ。"]


def test_kh_coder_headings(read):
    content = "<H1>上</H1>\n<h3>一</h3>\n猫。\n<H3>二</H3>\n<H1>下</H1>\n序。\n<H2>甲</H2><H3>一</H3>犬。\n"
    assert [(d.row, d.title, d.text, d.metadata) for d in read("a.txt", content)] == [
        (1, "一", "猫。", {"h1": "上"}),
        (2, "二", "", {"h1": "上"}),
        (3, None, "序。", {"h1": "下"}),
        (4, "一", "犬。", {"h1": "下", "h2": "甲"}),
    ]


@pytest.mark.parametrize(
    ("markup", "prose"),
    [
        ("# 題\n猫が\nいる。two\nwords\n\n\n犬。", "猫がいる。two words\n犬。"),
        (
            "題\n===\n**「猫」**は[犬](http://a)と`鳥`![絵](a.png)&amp;[魚][1]\n\n[1]: http://b",
            "「猫」は犬と鳥&魚",
        ),
        ("- 猫\n- 犬\n\n> 鳥\n\n```\n# code\n```\n\n---", "猫\n犬\n鳥"),
        ("|名|\n|-|\n|猫|\n\n<div>犬<!-- 注 --></div>\n\n<ruby>鳥<rt>とり</rt></ruby>だ", "猫\n犬\n鳥だ"),
    ],
)
def test_markdown(markup, prose):
    assert markdown.strip(markup) == prose
    # A rule sends even plain paragraphs through the parser, which must agree with the shortcut.
    assert markdown.strip(markup + "\n\n***") == prose


def test_markdown_title_and_front_matter(read):
    (document,) = read(
        "a.md", '---\r\ntitle: "猫"\r\ndate: 2024-01-05\r\ntags:\r\n  - a\r\n  - b\r\n---\r\n本文。'
    )
    assert (document.title, document.text) == ("猫", "本文。")
    assert document.metadata == {"date": "2024-01-05", "tags": '["a", "b"]'}
    assert read("a.md", "# *猫*の話\n本文。")[0].title == "猫の話"


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the shared sample files")
@pytest.mark.parametrize(
    ("name", "counts", "opening"),
    [
        ("jawiki-head.xml.bz2", {"read": 204, "redirect": 19, "not an article": 39}, "アンパサンド（&"),
        ("wiki_00", {"read": 42}, "アンパサンド（&"),
        ("wiki_00.json", {"read": 13}, "アンパサンド（&"),
        ("127_ruby_150.txt", {"read": 1}, "ある日の暮方の事である。一人の下人が、"),
        ("456_ruby_145.txt", {"read": 1}, "「ではみなさんは、"),
        ("kokoro2.txt", {"read": 110}, "私は①その人を"),
        ("kokoro.xls", {"read": 1213, "blank": 2}, "私はその人を"),
    ],
)
def test_real_files(name, counts, opening):
    documents = list(read_documents([SAMPLES / name], ReadOptions()))
    prose = [(d.strip or str)(d.text).strip() for d in documents]
    outcomes = (d.skip or ("read" if text else "blank") for d, text in zip(documents, prose, strict=True))
    assert Counter(outcomes) == counts
    assert "".join(prose).startswith(opening)
    assert not re.search(r"\{\{|&amp;|<ref|</doc|<H\d|字下げ］|底本：|'''", "".join(prose))
