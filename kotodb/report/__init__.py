"""One self-contained page about a corpus."""

from collections.abc import Sequence
from pathlib import Path

from kotodb.database import Database
from kotodb.errors import KotodbError


def report(
    db: Database,
    path: str | Path,
    *,
    by: str | Sequence[str] = (),
    title: str | None = None,
    remark: str | None = None,
) -> Path:
    """Writes the page, and returns its path. It reads the corpus and its trained model, and changes neither.

    `by` names the metadata columns or expressions to compare groups by; by default they are chosen.
    `remark` stands under the title.
    """
    from kotodb.output.files import replacing
    from kotodb.report.page import render_page

    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise KotodbError(f"the report is a web page: give it a name that ends in .html, not {path}")
    db.require_corpus()
    with replacing(path, db.store.path) as draft:
        page = render_page(db, title or db.store.path.stem, [by] if isinstance(by, str) else by, remark)
        draft.write_bytes(page.encode())
    return Path(path)
