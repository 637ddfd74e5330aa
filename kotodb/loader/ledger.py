"""Decides which documents of a load are new, changed or already stored."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from kotodb.errors import KotodbError
from kotodb.loader.document import Document, Source, place_in
from kotodb.loader.sources import Sources
from kotodb.store import Store


@dataclass
class LoadSummary:
    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0
    """Documents that their source no longer has, or that have become blank."""
    skipped: Counter[str] = field(default_factory=Counter)
    """By reason."""
    tokens: int = 0
    """In the documents added or replaced."""
    read_as: Counter[str] = field(default_factory=Counter)
    """The number of sources in each format and encoding."""

    def count_source(self, source: Source) -> None:
        if source.format:
            self.read_as[source.format + (f" ({source.encoding})" if source.encoding else "")] += 1

    def __str__(self) -> str:
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in self.skipped.most_common())
        sources = ", ".join(f"{count:,} {kind}" for kind, count in self.read_as.most_common())
        return (
            f"{self.added:,} added, {self.replaced:,} replaced, {self.unchanged:,} unchanged, "
            + f"{self.skipped.total():,} skipped"
            + (f" ({reasons})" if reasons else "")
            + (f", {self.removed:,} removed (blank or gone from their source)" if self.removed else "")
            + f"; {self.tokens:,} tokens from {sources}"
        )


class Entry(NamedTuple):
    """A document to tokenize and store."""

    doc: int
    doc_id: str
    source: int | None
    digest: int


class Ledger:
    def __init__(self, store: Store, max_paragraphs: int | None) -> None:
        self.summary = LoadSummary()
        self.sources = Sources(store)
        self.first_doc = self.next_doc = int(store.setting("next_doc") or 1)
        self._max_paragraphs = max_paragraphs
        self._stored = {
            row[0]: row[1:] for row in store.rows("select doc_id, doc, source, digest from _documents")
        }
        self._seen: dict[str, tuple[int, str, int | None]] = {}
        self._replacing: dict[int, int] = {}
        self._skips: dict[int, str] = {}
        self._last_source: object = None

    def admit(self, document: Document) -> Entry | None:
        """None if there is nothing to store."""
        if document.source is not self._last_source:
            self._last_source = source = document.source
            self.sources.meet(source)
            self.summary.count_source(source)
        if document.skip and document.id is None:
            self.summary.skipped[document.skip] += 1
            return None
        doc_id, source_number = self.sources.name(document)
        digest = self._digest(document)
        if doc_id in self._seen:
            first_digest, name, line = self._seen[doc_id]
            if first_digest != digest:
                raise KotodbError(
                    f"the id {doc_id} has different content at {place_in(name, line)} and at {document.place}"
                )
            self.summary.skipped["repeated id"] += 1
            return None
        self._seen[doc_id] = digest, document.source.name, document.line
        if stored := self._stored.get(doc_id):
            if stored[1] != source_number:
                raise KotodbError(f"{document.place}: the id {doc_id} already names a row of another source")
            if stored[2] == digest:
                self.summary.unchanged += 1
                return None
            self._replacing[self.next_doc] = stored[0]
        if document.skip:
            self._skips[self.next_doc] = document.skip
        self.next_doc += 1
        return Entry(self.next_doc - 1, doc_id, source_number, digest)

    def close(self, blank: list[int]) -> list[int]:
        """The `doc` of each stored document that this load has made obsolete.

        `blank` are the entries that had no text, which only stripping their markup showed.
        """
        summary = self.summary
        summary.skipped.update(self._skips.get(doc, "no text") for doc in blank)
        emptied = sum(doc in self._replacing for doc in blank)
        summary.replaced = len(self._replacing) - emptied
        summary.added = self.next_doc - self.first_doc - len(blank) - summary.replaced
        reread = self.sources.numbers_met()
        gone = [
            doc
            for doc_id, (doc, source, _) in self._stored.items()
            if source in reread and doc_id not in self._seen
        ]
        summary.removed = emptied + len(gone)
        self._stored, self._seen = {}, {}
        return [*self._replacing.values(), *gone]

    def _digest(self, document: Document) -> int:
        strip = document.strip and document.strip.__name__
        rest = document.title, sorted(document.metadata.items()), strip, document.skip, self._max_paragraphs
        digest = hashlib.sha256(f"{rest}{document.text}".encode("utf-16-le")).digest()
        return int.from_bytes(digest[:8], signed=True)
