"""How often a document's title is among its top keywords, which are found without seeing it.

    python benchmarks/keywords.py TEST [--background CORPUS]

Only documents whose text contains the title, less a bracketed qualifier, are counted, and the match must
be exact. Without --background, the test documents are their own corpus.
"""

import argparse
import re
import tempfile
from pathlib import Path

import kotodb
from kotodb.keywords import keywords
from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import read_documents
from kotodb.text.normalize import normalize


def findable_titles(path: Path) -> list[tuple[str, str]]:
    """Each title that its text contains, with that text."""
    pairs = []
    for document in read_documents([path], ReadOptions()):
        title = re.sub(r" ?\([^()]*\)$", "", normalize(document.title or ""))
        text = document.strip(document.text) if document.strip else document.text
        if title and title in normalize(text):
            pairs.append((title, text))
    return pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("test", type=Path)
    parser.add_argument("--background", type=Path)
    arguments = parser.parse_args()
    if not (pairs := findable_titles(arguments.test)):
        parser.error("no document contains its title")
    titles, texts = zip(*pairs, strict=True)
    print(f"{len(titles):,} documents contain their title\nposition  top 1  top 5  top 10")
    with tempfile.TemporaryDirectory() as folder, kotodb.open(Path(folder, "db"), create=True) as corpus:
        corpus.load(arguments.background or arguments.test)
        for use_position in (True, False):
            rows = keywords(corpus, texts=texts, top=10, use_position=use_position)
            ranks = [row["rank"] for row in rows if row["keyword"] == titles[int(row["doc_id"]) - 1]]
            shares = (sum(rank <= top for rank in ranks) / len(titles) for top in (1, 5, 10))
            print(f"{'used' if use_position else 'ignored':8}", *(f"{share:6.1%}" for share in shares))


if __name__ == "__main__":
    main()
