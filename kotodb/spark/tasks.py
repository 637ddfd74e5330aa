"""What runs on the executors: reading parts into chunks of documents, and tokenizing the chunks.

Tasks write Parquet themselves, so that no text passes through the JVM. A file appears whole under a name
that its input decides, so a task that Spark runs twice does no harm.
"""

import hashlib
import pkgutil
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.parquet as pq

from kotodb.errors import KotodbError
from kotodb.loader.batches import Text, in_batches, tokenize_texts
from kotodb.loader.document import Document, ReadOptions, Source
from kotodb.loader.ledger import LoadSummary
from kotodb.loader.workers import map_with_tokenizer
from kotodb.output.files import replacing
from kotodb.spark.layout import Layout
from kotodb.spark.parts import Part
from kotodb.text.tokenizer import Form, Tokenizer, Vocabulary

_STAGED = pa.schema(
    dict.fromkeys(["part", "chunk", "number", "origin", "row", "line", "digest"], pa.int64())
    | dict.fromkeys(["id", "title", "text", "strip", "skip"], pa.string())
    | {"metadata": pa.map_(pa.string(), pa.string())}
)
_SENTENCES = pa.schema(dict.fromkeys(["doc", "paragraph", "sentence"], pa.int32()) | {"text": pa.string()})
_TOKENS = pa.schema(
    dict.fromkeys(["doc", "paragraph", "sentence", "position"], pa.int32()) | {"form_key": pa.int64()}
)
_FORMS = pa.schema({"form_key": pa.int64()} | dict.fromkeys(Form._fields, pa.string()))


@dataclass
class Origin:
    source: Source
    lacks_ids: bool = False


@dataclass
class PartReport:
    """Rows, lines and documents are counted within the part; the driver adds those that come before."""

    origins: list[Origin] = field(default_factory=list)
    chunks: int = 0
    documents: int = 0
    lines: int = 0
    fields: dict[str, None] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    error: str | None = None

    def admit(self, document: Document) -> dict[str, object] | None:
        if not self.origins or document.source is not self.origins[-1].source:
            self.origins.append(Origin(document.source))
        if document.skip and document.id is None:
            self.skipped[document.skip] += 1
            return None
        self.origins[-1].lacks_ids |= document.id is None
        self.fields.update(dict.fromkeys(document.metadata))
        self.documents += 1
        content: dict[str, object] = {
            "title": document.title,
            "text": document.text,
            "strip": document.strip and f"{document.strip.__module__}:{document.strip.__name__}",
            "skip": document.skip,
            "metadata": sorted(document.metadata.items()),
        }
        place = {"id": document.id, "row": document.row, "line": document.line}
        numbers = {"number": self.documents, "origin": len(self.origins) - 1, "digest": _fingerprint(content)}
        return {**content, **place, **numbers}


def read_part(layout: Layout, options: ReadOptions, size: int, numbered: tuple[int, Part]) -> PartReport:
    """Chunks have about `size` characters, so a file that one task must read is still tokenized by many."""
    number, part = numbered
    report = PartReport()
    characters = 0

    def chunk_of(batch: list[dict[str, object]]) -> int:
        nonlocal characters
        report.chunks += not report.chunks or characters >= report.chunks * size
        characters += sum(map(_length, batch))
        return report.chunks - 1

    try:
        _require_shared(layout)
        batches = in_batches(filter(None, map(report.admit, part.documents(options))), _length)
        for chunk, group in groupby(batches, chunk_of):
            with _writing(layout.chunk("_staged", number, chunk), _STAGED) as writer:
                for batch in group:
                    rows = [row | {"part": number, "chunk": chunk} for row in batch]
                    writer.write_table(pa.Table.from_pylist(rows, _STAGED))
    except KotodbError as error:  # returned, since Spark would try again and bury it in a stack trace
        report.error = str(error)
    report.lines = part.lines
    return report


@dataclass(frozen=True)
class Chunk:
    part: int
    number: int
    documents_before: int
    """In the earlier parts."""


def tokenize_chunk(
    layout: Layout,
    vocabulary: Vocabulary,
    dictionary: str,
    max_paragraphs: int | None,
    work: tuple[Chunk, Collection[int] | None],
) -> LoadSummary:
    """Tokens get a hash of their form, which every executor works out alike."""
    chunk, repeated = work[0], set(work[1] or ())
    if (own := vocabulary.dictionary.identity()) != dictionary:
        raise KotodbError(f"an executor has the dictionary {own}, not {dictionary}")
    tokenizer, summary = Tokenizer(vocabulary), LoadSummary()
    path = partial(layout.chunk, part=chunk.part, number=chunk.number)
    without_text: dict[int, str] = {}

    def texts() -> Iterator[list[Text]]:
        staged = pq.ParquetFile(path("_staged"))
        for group in range(staged.num_row_groups):
            batch: list[Text] = []
            for row in staged.read_row_group(group, ["number", "text", "strip", "skip"]).to_pylist():
                if (doc := chunk.documents_before + row["number"]) not in repeated:
                    without_text[doc] = row["skip"] or "no text"
                    strip = row["strip"] and pkgutil.resolve_name(row["strip"])
                    batch.append((doc, "" if row["skip"] else row["text"], strip))
            if batch:
                yield batch

    form_keys: dict[str, int] = {}
    with ExitStack() as stack:
        sentences = stack.enter_context(_writing(path("_sentences"), _SENTENCES))
        tokens = stack.enter_context(_writing(path("_keyed_tokens"), _TOKENS))
        forms = stack.enter_context(_writing(path("_keyed_forms"), _FORMS))
        tokenize = partial(tokenize_texts, max_paragraphs=max_paragraphs)
        for batch in map_with_tokenizer(tokenize, texts(), tokenizer, jobs=1):
            keys = batch.keys.to_pylist()
            new = [key for key in keys if key not in form_keys]
            rows = [(_fingerprint(tuple(form)), *form) for form in tokenizer.forms(new)]
            form_keys.update(zip(new, (row[0] for row in rows), strict=True))
            if rows:
                forms.write_table(pa.table(list(map(list, zip(*rows, strict=True))), _FORMS))
            keyed = batch.tokens(np.array([form_keys[key] for key in keys], np.int64))
            tokens.write_table(keyed.rename_columns(_TOKENS.names))
            sentences.write_table(batch.sentences)
            summary.tokens += len(keyed)
            for doc in batch.sentences["doc"].unique().to_pylist():
                summary.added += 1
                del without_text[doc]
    summary.skipped.update(without_text.values())
    if repeated:
        summary.skipped["repeated id"] = len(repeated)
    return summary


def _length(row: dict[str, object]) -> int:
    return len(str(row["text"]))


def _fingerprint(value: object) -> int:
    return int.from_bytes(hashlib.sha256(orjson.dumps(value)).digest()[:8], signed=True)


def _require_shared(layout: Layout) -> None:
    if not layout.root.is_dir():
        raise KotodbError(f"an executor cannot see {layout.root.parent}; write to storage that all share")


@contextmanager
def _writing(path: Path, schema: pa.Schema) -> Iterator[pq.ParquetWriter]:
    path.parent.mkdir(exist_ok=True)
    with replacing(path, path.parent) as draft, pq.ParquetWriter(draft, schema, compression="zstd") as writer:
        yield writer
