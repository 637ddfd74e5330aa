"""From files to the tables that `load` would write, by the same rules for ids and blank documents."""

from collections import deque
from collections.abc import Sequence
from functools import partial

import pyarrow as pa

from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.loader.document import ReadOptions, Source
from kotodb.loader.ledger import LoadSummary
from kotodb.loader.sources import Sources
from kotodb.spark.engine import Engine
from kotodb.spark.parts import Part, Slice
from kotodb.spark.tasks import Chunk, PartReport, read_part, tokenize_chunk

MOST_DOCUMENTS = 2**31 - 1

_ORIGINS = pa.schema(
    dict.fromkeys(
        ["part", "origin", "rows_before", "lines_before", "docs_before", "chunks_before"], pa.int64()
    )
    | {"name": pa.string(), "source": pa.int32(), "label": pa.string()}
)


class Loading:
    """`db` is the empty corpus whose vocabulary applies."""

    def __init__(self, engine: Engine, db: Database) -> None:
        self.summary = LoadSummary()
        self.fields: dict[str, None] = {}
        """The names of the metadata, in order of first appearance."""
        self.chunks: list[Chunk] = []
        self._engine, self._db = engine, db
        self._context = engine.session.sparkContext

    def read(self, parts: Sequence[Part], options: ReadOptions, size: int) -> None:
        read = partial(read_part, self._engine.layout, options, size)
        reports = self._context.parallelize(list(enumerate(parts)), len(parts)).map(read).collect()
        self._engine.send("_origins", self._place(parts, reports, options))
        if not self.chunks:
            raise KotodbError(f"no document has any text: {self.summary}")

    def tokenize(self, max_paragraphs: int | None) -> None:
        engine = self._engine
        engine.read("_staged")
        engine.define("_identified")
        engine.write("_repeats")
        repeats = engine.session.table("_repeats")
        if clash := repeats.where("differs").orderBy("doc").first():
            raise KotodbError(
                f"the id {clash.doc_id} has different content at {clash.first_place} and at {clash.place}"
            )
        by_chunk = engine.session.sql("select chunk, collect_list(doc) from _repeats group by chunk")
        # The keys count from 0, so the join leaves one chunk in each task.
        chunks = self._context.parallelize(list(enumerate(self.chunks)), 1)
        work = chunks.leftOuterJoin(by_chunk.rdd.map(tuple), len(self.chunks)).values()
        vocabulary = self._db.vocabulary_in_use()
        identity = vocabulary.dictionary.identity()
        for done in work.map(
            partial(tokenize_chunk, engine.layout, vocabulary, identity, max_paragraphs)
        ).collect():
            self.summary.added += done.added
            self.summary.tokens += done.tokens
            self.summary.skipped += done.skipped
        if not self.summary.added:
            raise KotodbError(f"no document has any text: {self.summary}")

    def number(self) -> None:
        engine = self._engine
        for name in ("_sentences", "_keyed_tokens", "_keyed_forms"):
            engine.read(name)
        engine.write("_lexicon")
        if engine.session.sql("select 1 from _lexicon group by form_key having count(*) > 1").first():
            raise KotodbError("two different word forms have the same 64-bit hash; please report this")
        for name in ("_words", "_forms", "_tokens", "_kept", "_documents"):
            engine.write(name)

    def _place(self, parts: Sequence[Part], reports: Sequence[PartReport], options: ReadOptions) -> pa.Table:
        """Each source of each part, with its label and what comes before it."""
        sources, origins = Sources(self._db.store), []
        rows = lines = documents = 0
        for number, (part, report) in enumerate(zip(parts, reports, strict=True)):
            if not isinstance(part, Slice) or not part.span.start:
                rows = lines = 0
                met: set[Source] = set()
            if report.error:
                if lines:  # Only now is the number of the line known.
                    deque(part.documents(options, lines), maxlen=0)
                raise KotodbError(report.error)
            for index, origin in enumerate(report.origins):
                source = origin.source
                if source not in met:
                    met.add(source)
                    self.summary.count_source(source)
                label = sources.identify(source) if origin.lacks_ids else (None, None)
                values = number, index, rows, lines, documents, len(self.chunks), source.name, *label
                origins.append(dict(zip(_ORIGINS.names, values, strict=True)))
            self.chunks += [Chunk(number, chunk, documents) for chunk in range(report.chunks)]
            self.fields |= report.fields
            self.summary.skipped += report.skipped
            rows, lines = rows + report.documents, lines + report.lines
            documents += report.documents
        if documents > MOST_DOCUMENTS:
            raise KotodbError(f"{documents:,} documents are over the limit of {MOST_DOCUMENTS:,}")
        return pa.Table.from_pylist(origins, _ORIGINS)
