"""Keywords of stored documents or of new text."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Unpack

from kotodb import models
from kotodb.checks import require_positive
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.loader.document import Reading, ReadOptions
from kotodb.progress import progress_bar
from kotodb.result import Result
from kotodb.slices import compute_in_slices

_PARTS = "select * from _keyword_parts"


def keywords(
    db: Database,
    *paths: str | Path,
    texts: Iterable[str] | None = None,
    top: int = 10,
    together: bool = False,
    use_position: bool = True,
    **reading: Unpack[Reading],
) -> Result:
    """The best keywords of each document or, with `together`, of all of them as one.

    The documents are the stored ones, unless there are files, read as `load` reads them, or `texts`,
    which are numbered from 1. Rarity is always judged in the whole corpus: within a subset, what the
    subset is about would look common.
    """
    require_positive(top=top)
    is_new = bool(paths) or texts is not None
    named = _named_texts(db, paths, texts, ReadOptions(**reading))
    # Only the tokens are restricted or swapped; the document frequencies stay the whole corpus's.
    parts, parameters = (_stage(db, named), {}) if is_new else db.compile(_PARTS)
    replacements = {} if parts == _PARTS else {"_keyword_parts": parts}
    if not use_position:
        replacements["_keyword_position"] = "select 0 as bonus"
    query = models.query_text(
        f"keywords/{'together' if together else 'by_new_text' if is_new else 'by_document'}"
    )

    def composed(sql: str) -> str:
        return models.compose(sql, replacements) if replacements else sql

    with_top = parameters | {"top": top}
    if together:
        needed, needed_parameters = "from keywords", parameters
    else:
        needed, needed_parameters = "from keywords where rank <= $top", with_top
    if not is_new and (sliced := compute_in_slices(db, "keywords", composed(needed), needed_parameters)):
        result = db.whole().query(models.compose(query, sliced), top=top)
        result.in_one_query = Result(db.store, composed(query), with_top)
    else:
        result = db.whole().query(composed(query), **with_top)
    return result.noting(
        "Keywords are nouns and their compounds, less stop words"
        + ("; rarity is judged in the whole corpus." if db.scope or is_new else ".")
    )


def _named_texts(
    db: Database, paths: tuple[str | Path, ...], texts: Iterable[str] | None, options: ReadOptions
) -> Iterator[tuple[str, str]]:
    from kotodb.loader.readers import read_documents
    from kotodb.loader.sources import Sources

    sources = Sources(db.store)
    with progress_bar("Reading", db.shows_progress) as advance:
        for document in read_documents(paths, options, advance) if paths else ():
            if not document.skip:
                text = document.strip(document.text) if document.strip else document.text
                yield sources.name(document)[0], text
    for number, text in enumerate([texts] if isinstance(texts, str) else texts or (), 1):
        yield str(number), text


def _stage(db: Database, named_texts: Iterable[tuple[str, str]]) -> str:
    """Tokenizes new text, and returns the query for its keyword parts."""
    import pyarrow as pa

    from kotodb.loader.new_text import on_new_text, stage_texts
    from kotodb.text.sentences import split_sentences

    if db.scope.where is not None:
        raise KotodbError("--where chooses among stored documents; it cannot be used with new text")
    ids: list[str] = []

    def texts() -> Iterator[str]:
        for doc_id, text in named_texts:
            ids.append(doc_id)
            limit = db.scope.max_paragraphs
            yield "".join(split_sentences(text, limit)[0]) if limit else text

    stage_texts(db, texts())
    db.store.execute("create or replace temp table _new_text_ids (doc integer, doc_id varchar)")
    db.store.insert("_new_text_ids", pa.table({"doc": range(1, len(ids) + 1), "doc_id": ids}))
    return models.compose(on_new_text(_PARTS), {"_documents": "select doc, doc as doc_id from _new_text_ids"})
