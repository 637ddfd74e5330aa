"""The work done for a batch of documents, in a worker process: text in, arrays out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kotodb.text.sentences import split_sentences
from kotodb.text.tokenizer import END, Tokenizer

Item = TypeVar("Item")
Text = tuple[int, str, Callable[[str], str] | None]
"""A document's `doc`, its text, and the function that strips its markup."""

BATCH_CHARACTERS = 300_000
_SENTENCES_AT_ONCE = 2_000


@dataclass
class Tokenized:
    sentences: pa.Table
    """Rows for `_sentences`."""
    keys: pa.Array
    """The batch's distinct MeCab keys."""
    key_numbers: np.ndarray
    """For each token, its place in `keys`."""
    sizes: np.ndarray
    """For each sentence, its number of tokens."""

    def tokens(self, form_ids: np.ndarray) -> pa.Table:
        """Rows for `_tokens`, given the form of each key."""
        columns = {name: self.sentences[name].to_numpy() for name in ("doc", "paragraph", "sentence")}
        starts = np.cumsum(self.sizes, dtype=np.int32) - self.sizes
        document_starts = np.maximum.accumulate(np.where(columns["sentence"] == 1, starts, 0))
        position = np.arange(1, len(self.key_numbers) + 1, dtype=np.int32)
        return pa.table(
            {name: values.repeat(self.sizes) for name, values in columns.items()}
            | {
                "position": position - document_starts.repeat(self.sizes),
                "form_id": form_ids[self.key_numbers],
            }
        )


def in_batches(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Cut by size alone, so that the tables do not depend on the number of workers."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item) + 20  # an item has a cost even when it is blank
        if total >= BATCH_CHARACTERS:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def tokenize_texts(
    tokenizer: Tokenizer, texts: Sequence[Text], max_paragraphs: int | None = None
) -> Tokenized:
    sentences: list[str] = []
    paragraphs: list[int] = []
    counts = []
    for _, text, strip in texts:
        pieces, numbers = split_sentences(strip(text) if strip else text, max_paragraphs)
        sentences += pieces
        paragraphs += numbers
        counts.append(len(pieces))
    sizes = np.array(counts, np.int32)
    starts = np.cumsum(sizes, dtype=np.int32) - sizes
    table = pa.table(
        {
            "doc": np.array([doc for doc, _, _ in texts], np.int32).repeat(sizes),
            "paragraph": np.array(paragraphs, np.int32),
            "sentence": np.arange(1, len(sentences) + 1, dtype=np.int32) - starts.repeat(sizes),
            "text": pa.array(sentences, pa.string()),
        }
    )
    return tokenize_sentences(tokenizer, table, sentences)


def tokenize_sentences(
    tokenizer: Tokenizer, sentences: pa.Table, texts: list[str] | None = None
) -> Tokenized:
    texts = sentences["text"].to_pylist() if texts is None else texts
    # END closes each sentence. It also comes first, and so is key 0.
    lines = [_lines(END)]
    for start in range(0, len(texts), _SENTENCES_AT_ONCE):
        lines.append(_lines(tokenizer.key_lines(texts[start : start + _SENTENCES_AT_ONCE])))
    encoded = pa.chunked_array(lines).dictionary_encode().combine_chunks()
    numbers = encoded.indices.to_numpy()
    sizes = np.diff(np.flatnonzero(numbers == 0)).astype(np.int32) - 1
    keys = pc.utf8_rtrim(encoded.dictionary[1:], "\n")
    return Tokenized(sentences, keys, numbers[numbers > 0] - 1, sizes)


def _lines(text: str) -> pa.Array:
    """Each with its line feed, so that nothing is copied: four times as fast as Arrow's own split."""
    data = text.encode()
    offsets = np.append(0, np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1)
    return pa.LargeStringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(data))
