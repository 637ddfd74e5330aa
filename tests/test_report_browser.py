"""The report in Chromium."""

import shutil

import pytest

import kotodb
from kotodb.connectivity import connect_train
from kotodb.report import report

playwright = pytest.importorskip("playwright.sync_api")

MARKUP = """</script><!--<script>window.hit=1</script><img src=x onerror="window.hit=1">'"`{{7*7}}\\"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page offline. Any error, warning or further request fails the test."""
    context = browser.new_context(offline=True)
    problems = []

    def visit(path):
        page = context.new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "request", lambda sent: sent.url.startswith((path.as_uri(), "data:")) or problems.append(sent.url)
        )
        page.goto(path.as_uri())
        page.locator("body[data-ready]").wait_for(timeout=90_000)
        return page

    yield visit
    context.close()
    assert problems == []


def test_every_chart_is_drawn_and_the_search_works(sample_copy, tmp_path, visit):
    with kotodb.open(sample_copy) as corpus:
        connect_train(corpus)
        page = visit(report(corpus, tmp_path / "page.html"))
        cf = corpus.value("select cf from words where word = '信長'")
    assert page.locator(".missing:visible").count() == 0
    figures = page.locator(".figures figure").all()
    assert len(figures) > 20
    for figure in figures:
        assert figure.locator("svg .role-mark > *").count() and figure.locator("tbody tr").count()
        assert figure.locator("figcaption p").inner_text().endswith(".")
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
    families = page.locator("svg text").evaluate_all(
        "all => all.map(text => getComputedStyle(text).fontFamily)"
    )
    assert all("IPAexGothic" in family for family in families)

    page.fill("#query", " 信長")
    assert page.inner_text("#counts").startswith(f"{cf} occurrences")
    assert page.locator("#lines mark").all_inner_texts() == ["信長"] * 3
    playwright.expect(page.locator("#curve .mark-symbol.role-mark path")).to_have_count(8)
    page.fill("#query", "食べました")
    assert page.inner_text("#word").startswith("食べる")
    page.fill("#query", "ゑゑゑ")
    assert "kotodb kwic" in page.inner_text("#no-match") and page.is_hidden("#entry")

    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_text_metadata_and_column_names_stay_text(make_corpus, tmp_path, visit):
    word = "<b>猫</b>"
    texts = [f"{word}と犬。{word}と犬と constructor と __proto__。犬{MARKUP}", "魚と川。魚と川と toString。"]
    corpus = make_corpus(
        [
            {
                "id": f"{MARKUP}{n}",
                "title": MARKUP,
                "text": texts[n % 2],
                MARKUP: [MARKUP, "__proto__\x01"][n % 2],
            }
            for n in range(8)
        ]
    )
    corpus.set_vocabulary(keep=[word, "__proto__"])
    part = corpus.subset(where="title <> '<b>x</b>'")
    page = visit(report(part, tmp_path / "page.html", title=MARKUP))
    assert page.inner_text("h1") == MARKUP
    assert page.inner_text("#groups-1 h2") == f"Groups by {MARKUP}"
    for key, marks in (("words", ".mark-rect"), ("network", ".mark-symbol")):
        assert word in page.locator(f"#{key} svg text").all_text_contents()
        tips = []
        for each in page.locator(f"#{key} figure").first.locator(f"{marks}.role-mark path").all():
            each.hover(force=True)
            tips += page.locator("#vg-tooltip-element td").all_text_contents()
        assert word in tips
    page.fill("#query", "犬")
    assert page.locator("#lines cite").first.inner_text() == MARKUP[:40]
    assert page.locator("img, b").count() == 0 and page.evaluate("window.hit") is None


def test_one_tiny_document(make_corpus, tmp_path, visit):
    page = visit(report(make_corpus(["猫がいる。"]), tmp_path / "page.html"))
    assert "猫" in page.locator("#words svg text").all_text_contents()
    page.fill("#query", "猫")
    assert page.inner_text("#counts") == "1 occurrence in 1 document"
