"""A section of the report."""

import shlex
from dataclasses import dataclass, field

from kotodb.charts.chart import Chart
from kotodb.database import Database


@dataclass
class Topic:
    key: str
    title: str
    command: str
    """What to run for more of these rows, or to supply the missing ones."""
    charts: list[Chart] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    missing: str = ""
    """What is said when there is no chart."""
    columns: int = 2


def command_line(db: Database, command: str, *arguments: object, scoped: bool = True) -> str:
    """Without the database's folder, which is no business of the page's readers."""
    scope = {"--where": db.scope.where, "--max-paragraphs": db.scope.max_paragraphs} if scoped else {}
    options = [part for option in scope.items() if option[1] is not None for part in option]
    words = map(str, [db.store.path.name, *arguments, *options])
    return f"kotodb {command} " + " ".join(word if word.isalnum() else shlex.quote(word) for word in words)
