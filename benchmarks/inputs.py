"""One corpus in the sizes and shapes that the benchmark times."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import orjson

import kotodb
from benchmarks import synthetic
from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import read_documents
from kotodb.text.sentences import split_sentences

SIZES = {
    "small": "every twentieth document",
    "full": "the corpus",
    "short": "its sentences, a document each",
    "long": "its text, in twenty documents",
    "tenfold": "synthetic, ten times its documents",
    "wikipedia": "synthetic, 1.2 million documents of four paragraphs",
}


def write_rows(path: Path, rows: Iterable[dict[str, object]]) -> Path:
    with path.open("wb") as file:
        file.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
    return path


def write_texts(path: Path, texts: Iterable[str]) -> Path:
    rows = enumerate(texts)
    return write_rows(
        path, ({"id": f"{path.stem}-{n}", "category": f"c{n % 10}", "text": text} for n, text in rows)
    )


class Inputs:
    def __init__(self, paths: list[Path], folder: Path) -> None:
        self.folder = folder
        documents = (each for each in read_documents(paths, ReadOptions()) if not each.skip)
        self.texts = [each.strip(each.text) if each.strip else each.text for each in documents]

    def corpus(self, size: str) -> Path:
        path, texts = self.folder / f"{size}.jsonl", self.texts
        if size in ("tenfold", "wikipedia"):
            documents = 10 * len(texts) if size == "tenfold" else 1_200_000
            synthetic.generate(self._loaded, path, documents, four_paragraphs=size == "wikipedia")
            return path
        if size == "short":
            return write_texts(path, self._sentences)
        if size == "long":
            return write_texts(path, ("\n".join(texts[part::20]) for part in range(20)))
        return write_texts(path, texts[::20] if size == "small" else texts)

    @cached_property
    def addition(self) -> Path:
        """A hundredth of the corpus, under new ids."""
        return write_texts(self.folder / "addition.jsonl", self.texts[::100])

    @cached_property
    def pairs(self) -> Path:
        firsts, seconds = self._sentences[:20_000:2], self._sentences[1:20_000:2]
        rows = ({"first": first, "second": second} for first, second in zip(firsts, seconds, strict=False))
        return write_rows(self.folder / "pairs.jsonl", rows)

    @cached_property
    def _sentences(self) -> list[str]:
        return [sentence.strip() for text in self.texts for sentence in split_sentences(text)[0]]

    @cached_property
    def _loaded(self) -> Path:
        path = self.folder / "source.duckdb"
        with kotodb.open(path, create=True) as corpus:
            corpus.load(write_texts(self.folder / "source.jsonl", self.texts))
        return path
