"""The work done for a batch of texts, in a worker process: texts in, segments out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from kotodb.loader.batches import tokenize_sentences
from kotodb.segmentation.labels import label_segments
from kotodb.segmentation.model import Layout, Weights, separation
from kotodb.segmentation.search import best_cuts
from kotodb.segmentation.sentences import Sentences
from kotodb.segmentation.units import Units, plain_units
from kotodb.segmentation.word_model import WordModel
from kotodb.text.tokenizer import Tokenizer

SCHEMA = pa.schema(
    {
        "number": pa.int64(),
        "doc_id": pa.string(),
        "segment": pa.int32(),
        "start": pa.int32(),
        "end": pa.int32(),
        "label": pa.string(),
        "text": pa.large_string(),
    }
)


class Text(NamedTuple):
    number: int
    """Its place in the output."""
    doc_id: str
    text: str
    strip: Callable[[str], str] | None = None
    markdown_body: str | None = None
    """Set for Markdown, which is cut as written."""


@dataclass(frozen=True)
class Cutter:
    words: WordModel
    weights: Weights
    stop_words: frozenset[str]
    granularity: float
    max_chars: int | None

    def __call__(self, tokenizer: Tokenizer, batch: Sequence[Text]) -> pa.Table:
        batch = [text._replace(text=text.strip(text.text)) if text.strip else text for text in batch]
        batch = [text for text in batch if text.text]
        if not batch:
            return SCHEMA.empty_table()
        units = list(map(self._units, batch))
        tokenized = tokenize_sentences(tokenizer, None, [prose for text in units for prose in text.prose])
        forms = tokenizer.forms(tokenized.keys.to_pylist())
        sentences = Sentences.of(forms, tokenized.key_numbers, tokenized.sizes, self.stop_words)
        words = self.words.for_words(sentences.vocabulary)
        sizes = np.array([len(text.starts) for text in units])
        layout = Layout(*map(np.concatenate, zip(*(text.layout() for text in units), strict=True)))
        apart = separation(sentences, sizes, layout, words, self.weights, self.granularity)

        rows, first_sentences, done = [], [], 0
        for text, parts in zip(batch, units, strict=True):
            offsets = [*parts.starts, len(text.text)]
            cuts = best_cuts(apart[done : done + len(parts.starts)], offsets, self.max_chars)
            for segment, (start, end) in enumerate(pairwise(offsets[cut] for cut in cuts), 1):
                rows.append((text.number, text.doc_id, segment, start, end, text.text[start:end]))
            first_sentences += [done + cut for cut in cuts[:-1]]
            done += len(parts.starts)
        *columns, texts = zip(*rows, strict=True)
        token_counts = np.add.reduceat(tokenized.sizes, first_sentences)
        numbers = np.array(columns[0])
        labels = label_segments(forms, tokenized.key_numbers, token_counts, numbers, words, self.stop_words)
        return pa.table([*columns, labels, texts], schema=SCHEMA)

    def _units(self, text: Text) -> Units:
        if text.markdown_body is None:
            units = plain_units(text.text)
        else:
            from kotodb.segmentation.markdown_units import markdown_units

            units = markdown_units(text.text, text.markdown_body)
        return units.within(text.text, self.max_chars) if self.max_chars else units
