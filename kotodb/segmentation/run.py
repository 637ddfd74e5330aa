"""Feeds files or stored documents to the cutter, and collects the segments in a temporary table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.loader.batches import in_batches
from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import read_documents
from kotodb.loader.sources import Sources
from kotodb.loader.workers import map_with_tokenizer
from kotodb.progress import Advance, progress_bar
from kotodb.segmentation import storage
from kotodb.segmentation.cutter import SCHEMA, Cutter, Text


class Run:
    """Fills `new_segments`."""

    def __init__(self, db: Database, granularity: float, max_chars: int | None) -> None:
        self.skipped: Counter[str] = Counter()
        self._db = db
        self._options = granularity, max_chars
        with db.store.exposing(_empty=SCHEMA.empty_table()):
            db.store.execute("create or replace temp table new_segments as select * from _empty")

    def cut_files(self, paths: Sequence[str | Path], options: ReadOptions) -> None:
        with progress_bar("Segmenting", self._db.shows_progress) as advance:
            self._cut(self._read_files(paths, options, advance), storage.NEW_TEXT)

    def cut_stored(self) -> None:
        documents = self._db.rows("segmentation/stored_documents")
        for fold in sorted({fold for _, _, fold, _ in documents}):
            with progress_bar(f"Segmenting half {fold + 1} of 2", self._db.shows_progress) as advance:
                self._cut(self._read_stored([row for row in documents if row[2] == fold], advance), fold)

    def _cut(self, texts: Iterable[Text], fold: int) -> None:
        store = self._db.store
        model = storage.load_words(store, fold), storage.load_weights(store), storage.stop_words(store)
        cutter = Cutter(*model, *self._options)
        batches = in_batches(texts, lambda text: len(text.text))
        with closing(map_with_tokenizer(cutter, batches, self._db.tokenizer, store.resources.jobs)) as tables:
            for table in tables:
                store.insert("new_segments", table)

    def _read_files(
        self, paths: Sequence[str | Path], options: ReadOptions, advance: Advance
    ) -> Iterator[Text]:
        sources = Sources(self._db.store)
        seen: dict[str, tuple[int, str]] = {}
        for number, document in enumerate(read_documents(paths, options, advance)):
            if document.skip:
                self.skipped[document.skip] += 1
                continue
            doc_id, _ = sources.name(document)
            if doc_id in seen:
                digest, place = seen[doc_id]
                if digest != hash(document.text):
                    raise KotodbError(
                        f"the id {doc_id} has different text at {place} and at {document.place}"
                    )
                self.skipped["repeated id"] += 1
                continue
            seen[doc_id] = hash(document.text), document.place
            if document.source.format == "markdown":
                text = Text(number, doc_id, document.original or document.text, markdown_body=document.text)
            else:
                text = Text(number, doc_id, document.text, document.strip)
            self.skipped["no text"] += not text.text
            yield text

    def _read_stored(self, documents: list[tuple[int, ...]], advance: Advance) -> Iterator[Text]:
        done = 0
        for batch in in_batches(documents, lambda document: document[3]):
            docs = [doc for doc, *_ in batch]
            texts = dict(self._db.rows("segmentation/stored_texts", first=docs[0], last=docs[-1], docs=docs))
            yield from (Text(doc, str(doc_id), texts[doc]) for doc, doc_id, *_ in batch)
            done += len(batch)
            advance(done, len(documents))
