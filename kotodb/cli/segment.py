"""Topical segments."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from kotodb.cli.command import command
from kotodb.cli.reading import reads_documents

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = typer.Typer()


@command(app, example="segment k.duckdb manual.md --max-chars 800 -o chunks.jsonl", scoped=True)
@reads_documents
def segment(
    corpus: "Corpus",
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH...]", help="Files or folders; - is standard input. Default: the stored documents."
        ),
    ] = None,
    granularity: Annotated[
        float, typer.Option(metavar="X", help="From 0.2 for fewer segments to 5 for more.")
    ] = 1.0,
    max_chars: Annotated[
        int | None, typer.Option(metavar="N", help="No segment has more characters than this.")
    ] = None,
    store: Annotated[
        bool, typer.Option("--store", help="Keep the stored documents' segments as the view `segments`.")
    ] = False,
    **reading: Any,
) -> "Result":
    """Cut text into topical segments.

    Run `connect train` first. A document's segments joined are its text; start and end count characters.
    """

    return corpus.segment(
        *paths or (),
        granularity=granularity,
        max_chars=max_chars,
        store=store,
        **reading,
    )
