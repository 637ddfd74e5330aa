"""Cuts a query that is too large for the memory into ranges of words or of documents.

DuckDB spills a large join or aggregate slowly, and may fail when a query has several. The views apply a
filter on `word`, `first_word` or `doc_id` before they count, so each range is a small query.
"""

from typing import Any

from kotodb.database import Database

# What the heaviest views, keywords and the pairs, need for each token.
_BYTES_FOR_A_TOKEN = 160
_DOCUMENT_SIZES = """
select doc_id as value, tokens
from (select doc, sum(tf) as tokens from _term_frequency group by doc) inner join _documents using (doc)"""
_WORD_SIZES = "select word as value, sum(cf) as tokens from words group by word"
_EDGES = """
select min(value)
from (select value, (sum(tokens) over (order by value) - 1) // $size as slice from ({}))
group by slice order by slice"""

Slice = tuple[str, dict[str, Any]]
"""A condition and its parameters."""


def slices(db: Database, column: str | None) -> list[Slice]:
    """Ranges in ascending order that cover every value, and hold about as many of the scope's tokens each."""
    size = max(db.store.resources.memory // _BYTES_FOR_A_TOKEN, 1)
    if column is None or db.value("select count(*) from _tokens") <= size:
        return [("true", {})]
    sizes = _DOCUMENT_SIZES if column == "doc_id" else _WORD_SIZES
    _, *edges = (edge for (edge,) in db.rows(_EDGES.format(sizes), size=size))
    lower = [("true", {}), *((f"{column} >= $low", {"low": edge}) for edge in edges)]
    upper = [*((f"{column} < $high", {"high": edge}) for edge in edges), ("true", {})]
    return [(f"{a} and {b}", low | high) for (a, low), (b, high) in zip(lower, upper, strict=True)]
