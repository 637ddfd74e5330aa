"""Makes a large synthetic corpus from a loaded one.

usage: python -m benchmarks.synthetic DB OUT.jsonl DOCUMENTS [--four-paragraphs]

Each document is a real one, or eight consecutive real sentences, with most of its nouns exchanged. A noun
has one substitute throughout a document, which keeps repetition bursty. Substitutes follow a power law
that runs through the real nouns and on into coined katakana words, so the vocabulary keeps growing and
sentences hardly ever recur.
"""

import argparse
from pathlib import Path

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

import kotodb

EXCHANGED = 0.7
POWER = 0.6
KANA = np.array(
    list(
        "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモラリルレロガギグゴザジズダドバビブボパプ"
    )
)
CATEGORIES = 10
TOKENS_AT_ONCE = 2_000_000


def spread(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Every index of each run."""
    return np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())


def uniform(keys: np.ndarray) -> np.ndarray:
    """A number in (0, 1] that depends only on the key."""
    mixed = keys.astype(np.uint64)
    for multiplier in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(multiplier)
    return ((mixed >> np.uint64(11)) + 1) / 2.0**53


def coined(ranks: np.ndarray) -> list[str]:
    digits = ranks[:, None] // len(KANA) ** np.arange(5) % len(KANA)
    return ["".join(letters) + "ン" for letters in KANA[digits].tolist()]


class Source:
    """A corpus as arrays of tokens and of sentences."""

    def __init__(self, database: Path) -> None:
        with kotodb.open(database) as corpus:
            tokens = corpus.arrow(
                """select doc, paragraph, sentence, surface, pos = '名詞' and subpos <> '数詞' as is_noun
                from _tokens join _forms using (form_id) join _words using (word_id) order by doc, position"""
            )
        encoded = tokens["surface"].combine_chunks().dictionary_encode()
        self.surfaces, self.tokens = encoded.dictionary, encoded.indices.to_numpy()
        self.is_noun = tokens["is_noun"].to_numpy()
        counts = np.bincount(self.tokens[self.is_noun])
        self.nouns = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        doc, paragraph, sentence = (tokens[name].to_numpy() for name in ("doc", "paragraph", "sentence"))
        self.starts = np.flatnonzero(np.diff(doc, prepend=-1) | np.diff(sentence, prepend=-1))
        self.sizes = np.diff(self.starts, append=len(doc))
        self.document_starts = np.flatnonzero(sentence[self.starts] == 1)
        self.ends_paragraph = np.diff(paragraph[self.starts], append=0) != 0
        self.noun_counts = np.add.reduceat(self.is_noun.astype(np.int32), self.starts)

    def whole_documents(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        chosen = numbers % len(self.document_starts)
        lengths = np.diff(self.document_starts, append=len(self.starts))[chosen]
        sentences = spread(self.document_starts[chosen], lengths)
        return sentences, lengths, self.ends_paragraph[sentences]

    def four_paragraphs(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        # A sentence with few nouns would often come out unchanged.
        usable = np.flatnonzero((self.noun_counts >= 5) & (self.sizes <= 50))
        lengths = np.full(len(numbers), 8)
        sentences = usable[spread((uniform(numbers) * (len(usable) - 8)).astype(int), lengths)]
        return sentences, lengths, np.arange(len(sentences)) % 2 == 1

    def texts(self, numbers: np.ndarray, four_paragraphs: bool) -> list[str]:
        sentences, lengths, breaks = (self.four_paragraphs if four_paragraphs else self.whole_documents)(
            numbers
        )
        sizes = self.sizes[sentences]
        places = spread(self.starts[sentences], sizes)
        tokens = self.tokens[places].astype(np.int64)
        nouns = np.flatnonzero(self.is_noun[places])
        keys = numbers.repeat(lengths).repeat(sizes)[nouns] << 32 | tokens[nouns]
        exchanged = uniform(keys) < EXCHANGED
        ranks = np.minimum(100 * uniform(~keys[exchanged]) ** (-1 / POWER) - 100, 5e8).astype(np.int64)
        is_real = ranks < len(self.nouns)
        new_ranks, new_places = np.unique(ranks[~is_real], return_inverse=True)
        tokens[nouns[exchanged][is_real]] = self.nouns[ranks[is_real]]
        tokens[nouns[exchanged][~is_real]] = len(self.surfaces) + new_places
        surfaces = pa.concat_arrays([self.surfaces, pa.array(coined(new_ranks), self.surfaces.type)])
        written = pc.binary_join_element_wise(
            joined(surfaces.take(tokens), sizes), pc.if_else(breaks, "\n", ""), ""
        )
        return joined(written, lengths).to_pylist()


def joined(texts: pa.Array, sizes: np.ndarray) -> pa.Array:
    return pc.binary_join(
        pa.ListArray.from_arrays(np.append(0, np.cumsum(sizes)).astype(np.int32), texts), ""
    )


def generate(database: Path, out: Path, documents: int, four_paragraphs: bool = False) -> None:
    source = Source(database)
    size = 250 if four_paragraphs else len(source.tokens) // len(source.document_starts)
    step = max(1, TOKENS_AT_ONCE // size)
    with out.open("wb") as file:
        for start in range(0, documents, step):
            numbers = np.arange(start, min(start + step, documents))
            for number, text in zip(numbers.tolist(), source.texts(numbers, four_paragraphs), strict=True):
                row = {"id": f"synthetic-{number}", "category": f"c{number % CATEGORIES}", "text": text}
                file.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("documents", type=int)
    parser.add_argument("--four-paragraphs", action="store_true")
    generate(**vars(parser.parse_args()))
