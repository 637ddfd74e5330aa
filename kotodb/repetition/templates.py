"""Boilerplate, found by the shape of its words' counts."""

from kotodb.database import Database
from kotodb.result import Result, Section

_TABLE = "select word, pattern, k, ddf, p_before, p_repeat, z, example from result"


def templates(db: Database, *, top: int | None = None) -> Result:
    """Content words that documents use a fixed number of times, strongest evidence first."""
    result = db.query("select * from templates order by z desc, word, pos limit $top", top=top)
    return result.shown_as(Section("", _TABLE)).noting(
        "Only nouns are tested, and listed if their counts are more regular than chance allows."
    )
