"""What people run instead of kotodb, and MeCab's own limit. None of them stores anything.

usage: python -m benchmarks.peers {mecab|tuned|usual|pairs} CORPUS.jsonl

mecab  MeCab alone on every core, its output dropped
tuned  ddf(k) from MeCab's text output, counted on every core
usual  ddf(k) with fugashi and Counter in one process
pairs  adjacent-pair counts with fugashi on every core, scikit-learn and a SciPy sparse product
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from multiprocessing import Pool
from pathlib import Path
from typing import Any

from kotodb.text.stop_words import DEFAULT_STOP_WORDS

BATCH_BYTES = 1_500_000
WORD_AND_POS = r'-O "" -E "" -F "%f[10] %f[0]\\n" -U "%m %f[0]\\n"'


@cache
def tagger(options: str | None = None) -> Any:
    if options is None:
        import fugashi

        return fugashi.Tagger()
    import MeCab

    return MeCab.Tagger(options)


def documents(lines: Iterable[bytes]) -> Iterator[list[str]]:
    return (json.loads(line)["text"].splitlines() for line in lines)


def in_parallel(work: Callable[[list[bytes]], Any], path: Path) -> Iterator[Any]:
    with path.open("rb") as file, Pool() as pool:
        yield from pool.imap(work, iter(lambda: file.readlines(BATCH_BYTES), []))


def count_ddf(lines: Iterable[bytes], words: Callable[[str], Iterable[object]]) -> Counter[object]:
    ddf: Counter[object] = Counter()
    for paragraphs in documents(lines):
        tf: Counter[object] = Counter()
        for paragraph in paragraphs:
            tf.update(words(paragraph))
        ddf.update(tf.items())
    return ddf


def only_parse(lines: list[bytes]) -> int:
    parse = tagger("-Owakati").parse
    return sum(bool(parse(paragraph)) for paragraphs in documents(lines) for paragraph in paragraphs)


def tuned_ddf(lines: list[bytes]) -> Counter[object]:
    parse = tagger(WORD_AND_POS).parse
    return count_ddf(lines, lambda paragraph: parse(paragraph).splitlines())


def sentence_words(lines: list[bytes]) -> list[list[str]]:
    """An empty list separates paragraphs, so that their sentences form no pair."""
    sentences = []
    for paragraphs in documents(lines):
        for paragraph in paragraphs:
            for sentence in re.findall("[^。]+。?", paragraph):
                features = ((token.surface, token.feature) for token in tagger()(sentence))
                sentences.append(
                    [f.orthBase or text for text, f in features if f.pos1 in ("名詞", "動詞", "形容詞")]
                )
            sentences.append([])
    return sentences


def mecab(path: Path) -> int:
    return sum(in_parallel(only_parse, path))


def tuned(path: Path) -> int:
    total: Counter[object] = Counter()
    for ddf in in_parallel(tuned_ddf, path):
        total.update(ddf)
    return len(total)


def usual(path: Path) -> int:
    def words(paragraph: str) -> list[tuple[str, str]]:
        return [
            (token.feature.orthBase or token.surface, token.feature.pos1) for token in tagger()(paragraph)
        ]

    with path.open("rb") as file:
        return len(count_ddf(file, words))


def pairs(path: Path) -> int:
    from sklearn.feature_extraction.text import CountVectorizer

    stop_words = set(DEFAULT_STOP_WORDS)
    sentences = (words for batch in in_parallel(sentence_words, path) for words in batch)
    matrix = CountVectorizer(analyzer=lambda words: set(words) - stop_words).fit_transform(sentences)
    return (matrix[:-1].T @ matrix[1:]).nnz


if __name__ == "__main__":
    print({"mecab": mecab, "tuned": tuned, "usual": usual, "pairs": pairs}[sys.argv[1]](Path(sys.argv[2])))
