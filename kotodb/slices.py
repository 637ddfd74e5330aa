"""Cuts a query that is too large for the memory into ranges of words or of documents.

DuckDB spills a large join or aggregate slowly, and may fail when a query has several. The views apply a
filter on `word`, `first_word` or `doc_id` before they count, so each range is a small query.
"""

from typing import Any

from kotodb.database import Database
from kotodb.progress import progress_bar

SLICED_BY = {
    "pair_counts": "first_word",
    "pair_pmi": "first_word",
    "keywords": "doc_id",
    "adaptation": "word",
}
"""The views that hold much at once while they are computed."""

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


def compute_in_slices(db: Database, view: str, sql: str, parameters: dict[str, Any]) -> dict[str, str]:
    """Stores the rows that a compiled query takes from a view, unless it is small enough to run as it is.

    Returns the replacement that makes `models.compose` read them in place of the view, or none.
    """
    if db.only_prints_sql or len(ranges := slices(db, SLICED_BY[view])) == 1:
        return {}
    db.whole().materialize("sliced_rows", f"from ({sql}) limit 0", **parameters)
    with progress_bar("Counting", db.shows_progress) as advance:
        for done, (condition, edges) in enumerate(ranges, 1):
            db.store.execute(f"insert into sliced_rows from ({sql}) where {condition}", parameters | edges)
            advance(done, len(ranges))
    return {view: "from sliced_rows"}
