import re
import runpy
from pathlib import Path

import pytest
from conftest import SAMPLE

ROOT = Path(__file__).parents[1]
REFERENCES = runpy.run_path(str(ROOT / "docs" / "make_references.py"))
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


@pytest.mark.parametrize("page", REFERENCES["PAGES"])
def test_the_references_are_current(page):
    assert (ROOT / "docs" / page).read_text(encoding="utf-8") == REFERENCES["PAGES"][page](), (
        "run `make docs`"
    )


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = {
        (page.name, (page.parent / target).resolve())
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    }
    assert [link for link in links if not link[1].exists()] == []
    assert {path for name, path in links if name == "README.md"} >= set(ROOT.glob("docs/*.md"))


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Path("articles.jsonl").open("wb") as articles:
        for path in sorted(SAMPLE.glob("*.jsonl")):
            articles.write(path.read_bytes())
    [example] = re.findall("```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.S)
    names = {}
    exec(example, names)
    assert set(names["fit"]["word"]) == {"信長"}
    assert names["nouns"].height == 20
    assert names["verdict"].num_rows > 1
