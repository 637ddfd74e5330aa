"""Decides which documents of a load are new, changed or already stored."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from kotodb.errors import KotodbError
from kotodb.loader.document import Document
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
    document: Document


class Ledger:
    def __init__(self, store: Store, max_paragraphs: int | None) -> None:
        self.summary = LoadSummary()
        self.sources = Sources(store)
        self.first_doc = self.next_doc = int(store.setting("next_doc") or 1)
        self._max_paragraphs = max_paragraphs
        self._stored = {
            row[0]: row[1:] for row in store.rows("select doc_id, doc, source, digest from _documents")
        }
        self._seen: dict[str, tuple[int, str]] = {}
        self._outdated: list[int] = []
        self._last_source: object = None

    def admit(self, document: Document) -> Entry | None:
        """None if there is nothing to store."""
        if document.source is not self._last_source:
            self._last_source = source = document.source
            self.sources.meet(source)
            if source.format:
                self.summary.read_as[
                    source.format + (f" ({source.encoding})" if source.encoding else "")
                ] += 1
        if document.skip and document.id is None:
            self.summary.skipped[document.skip] += 1
            return None
        doc_id, source_number = self._identify(document)
        digest = self._digest(document)
        if doc_id in self._seen:
            first_digest, first_place = self._seen[doc_id]
            if first_digest != digest:
                raise KotodbError(
                    f"the id {doc_id} has different content at {first_place} and at {document.place}"
                )
            self.summary.skipped["repeated id"] += 1
            return None
        self._seen[doc_id] = digest, document.place
        if stored := self._stored.get(doc_id):
            if stored[1] != source_number:
                raise KotodbError(f"{document.place}: the id {doc_id} already names a row of another source")
            if stored[2] == digest:
                self.summary.unchanged += 1
                return None
            self._outdated.append(stored[0])
        self.next_doc += 1
        return Entry(self.next_doc - 1, doc_id, source_number, digest, document)

    def settle(self, entry: Entry, has_text: bool) -> None:
        """Only stripping a document's markup shows whether it has any text."""
        if not has_text:
            self.summary.skipped[entry.document.skip or "no text"] += 1
            self.summary.removed += entry.doc_id in self._stored
        elif entry.doc_id in self._stored:
            self.summary.replaced += 1
        else:
            self.summary.added += 1

    def close(self) -> list[int]:
        """The `doc` of each stored document that this load has made obsolete."""
        reread = self.sources.numbers_met()
        gone = [
            doc
            for doc_id, (doc, source, _) in self._stored.items()
            if source in reread and doc_id not in self._seen
        ]
        self.summary.removed += len(gone)
        self._stored, self._seen = {}, {}
        return self._outdated + gone

    def _identify(self, document: Document) -> tuple[str, int | None]:
        if document.id is not None:
            return document.id, None
        number, label = self.sources.identify(document.source)
        return document.default_id(label), number

    def _digest(self, document: Document) -> int:
        strip = document.strip and document.strip.__name__
        rest = document.title, sorted(document.metadata.items()), strip, document.skip, self._max_paragraphs
        digest = hashlib.sha256(f"{rest}{document.text}".encode("utf-16-le")).digest()
        return int.from_bytes(digest[:8], signed=True)
