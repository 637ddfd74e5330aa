"""What the page's word search looks through."""

from bisect import bisect
from itertools import accumulate
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from kotodb import models
from kotodb.database import Database
from kotodb.exploration import concordance
from kotodb.report.topic import Topic

# Together these bound the page, whatever the size of the corpus.
_WORDS = 8000
_BYTES = 5_500_000
_EXAMPLES = 3
_CONTEXT = 36

COMPACT_JSON: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}

_LINES = """
with occurrences as (
    select * exclude (word_id, position), position as first_position, position as last_position
    from report_examples
)
select * from (
{}
)"""


def search_entries(db: Database, topics: list[Topic]) -> list[tuple[Any, ...]]:
    """The rows of the query `report/entries`. A word in a chart can be looked up, however rare it is."""
    labels = {row.get("word") for topic in topics for chart in topic.charts for row in chart.rows}
    charted = [label.partition(" (")[0] for label in labels if label]
    db.materialize("report_words", "report/searchable", top=_WORDS, charted=charted)
    db.materialize("report_examples", "report/examples", each=_EXAMPLES)
    db.materialize(
        "report_lines",
        _LINES.format(models.query_text("exploration/kwic")),
        width=_CONTEXT,
        sort="position",
        seed=None,
        hits=None,
        top=None,
        **concordance.PATTERNS,
    )
    entries = db.rows("report/entries", width=_CONTEXT)
    sizes = (len(htmlsafe_json_dumps(entry, **COMPACT_JSON).encode()) for entry in entries)
    return entries[: bisect(list(accumulate(sizes)), _BYTES)]
