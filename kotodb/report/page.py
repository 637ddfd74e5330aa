"""Fills the page's template."""

import base64
import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from typing import Any

import jinja2

from kotodb.charts.chart import CONFIG
from kotodb.charts.font import font_face
from kotodb.charts.repetition import word_curve
from kotodb.database import Database
from kotodb.inspection import info
from kotodb.output.table import printable
from kotodb.progress import progress_bar
from kotodb.report import topics
from kotodb.report.groups import groups
from kotodb.report.library import chart_library
from kotodb.report.search import COMPACT_JSON, search_entries
from kotodb.report.topic import Topic, command_line


def render_page(db: Database, title: str, by: Sequence[str], remark: str | None = None) -> str:
    with ThreadPoolExecutor(1) as pool, progress_bar("Reporting", db.shows_progress) as advance:
        library = pool.submit(chart_library)
        grouped = groups(db, by)  # first, since a mistyped --by should fail at once
        [size] = info(db)
        steps: list[Callable[[Database], Topic]] = [
            topics.overview,
            lambda db: topics.top_words(db, size["documents"]),
            topics.cooccurrence,
            topics.hattori,
            topics.comparison,
            topics.connected_sentences,
        ]
        sections = []
        for done, step in enumerate(steps, 1):
            advance(done, len(steps) + 3)
            sections.append(step(db))
        sections[3:3] = grouped
        body = _template("body.html").render(
            title=title,
            remark=remark,
            scope=db.scope,
            size=size,
            topics=sections,
            entries=search_entries(db, sections),
            search_command=command_line(db, "kwic", "WORD"),
            curve=word_curve(),
            config=CONFIG,
        )
        scripts = [library.result(), _asset("page.js")]
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    return _template("page.html").render(
        title=title,
        allowed_scripts=" ".join(f"'sha256-{digest}'" for digest in digests),
        style=font_face(body) + _asset("page.css"),
        body=body,
        scripts=scripts,
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = COMPACT_JSON
    environment.filters["shown"] = _shown
    return environment.from_string(_asset(name))


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.1f}" if abs(value) >= 100 else f"{value:.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else printable(str(value))
