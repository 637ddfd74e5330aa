"""Adds, replaces and removes documents. Each function runs inside one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial

import pyarrow as pa

from kotodb import derived
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.loader import lexicon
from kotodb.loader.batches import Text, in_batches, tokenize_texts
from kotodb.loader.document import Document
from kotodb.loader.document_writer import DocumentWriter
from kotodb.loader.ledger import Ledger, LoadSummary
from kotodb.loader.token_writer import TokenWriter
from kotodb.loader.workers import map_with_tokenizer
from kotodb.store import Store


def load_documents(db: Database, documents: Iterable[Document], max_paragraphs: int | None) -> LoadSummary:
    store = db.store
    ledger = Ledger(store, max_paragraphs)
    token_writer, document_writer = TokenWriter(store, db.tokenizer), DocumentWriter(store)

    def texts() -> Iterator[Text]:
        for document in documents:
            if entry := ledger.admit(document):
                document_writer.add(entry, document)
                yield entry.doc, "" if document.skip else document.text, document.strip

    tasks = in_batches(texts(), lambda text: len(text[1]))
    work = partial(tokenize_texts, max_paragraphs=max_paragraphs)
    with closing(map_with_tokenizer(work, tasks, db.tokenizer, store.resources.jobs)) as batches:
        for batch in batches:
            if not token_writer.tokens:
                derived.install(store)  # now, while the workers have batches in hand
            token_writer.add(batch)
    token_writer.flush()
    obsolete, summary = ledger.close(document_writer.drop_blank(ledger.first_doc)), ledger.summary
    summary.tokens = token_writer.tokens
    if not (summary.added or summary.unchanged or obsolete or store.value("select count(*) from _documents")):
        raise KotodbError(f"no document has any text: {summary}")
    ledger.sources.save()
    if summary.added or obsolete:
        derived.add_to_sums(store, ledger.first_doc)
        _delete(store, obsolete)
        document_writer.publish()
        store.set_setting("next_doc", ledger.next_doc)
        _finish(store)
    return summary


def remove_documents(store: Store, ids: Sequence[str]) -> int:
    with store.exposing(_ids=pa.table({"doc_id": pa.array(ids, pa.string())})):
        found = dict(store.rows("select doc_id, doc from _documents semi join _ids using (doc_id)"))
    if missing := [doc_id for doc_id in ids if doc_id not in found]:
        others = f" and {len(missing) - 5:,} more" if len(missing) > 5 else ""
        raise KotodbError(f"no document has the id {', '.join(missing[:5])}{others}; nothing was removed")
    _delete(store, list(found.values()))
    _finish(store)
    return len(found)


def _delete(store: Store, docs: Sequence[int]) -> None:
    if not docs:
        return
    with store.exposing(_obsolete=pa.table({"doc": pa.array(docs, pa.int32())})):
        condition = "doc in (select doc from _obsolete)"
        store.execute(
            f"delete from _metadata where doc_id in (select doc_id from _documents where {condition})"
        )
        derived.remove_documents(store, condition)
    lexicon.drop_unused(store)


def _finish(store: Store) -> None:
    store.execute("delete from _sources where source not in (select source from _documents where source > 0)")
    derived.describe_documents(store)
    derived.finish_change(store)
