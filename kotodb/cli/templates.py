"""Boilerplate words."""

from typing import TYPE_CHECKING, Annotated

import typer

from kotodb.cli.command import command

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = typer.Typer()


@command(app, example="templates k.duckdb --top 20", scoped=True)
def templates(
    corpus: "Corpus",
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N.")] = None,
) -> "Result":
    """Find the words of footers, forms and boilerplate.

    These are nouns whose P(k+1|k) falls with k, or whose counts pile up at one k, more than chance allows.
    """

    return corpus.templates(top=top)
