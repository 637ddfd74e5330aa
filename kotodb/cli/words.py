"""The ranked list of words."""

from typing import TYPE_CHECKING, Annotated

import typer

from kotodb.cli.command import command

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = typer.Typer()


@command(app, example="words k.duckdb --pos 名詞 --top 20", scoped=True)
def words(
    corpus: "Corpus",
    pos: Annotated[
        list[str] | None, typer.Option(metavar="TAG", help="A part of speech; repeatable.")
    ] = None,
    word_class: Annotated[
        str | None, typer.Option("--class", help="content, function, symbol or other.")
    ] = None,
    sort: Annotated[str, typer.Option(metavar="COLUMN", help="cf or df.")] = "cf",
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N.")] = None,
    include_all: Annotated[bool, typer.Option("--all", help="Include stop words and symbols.")] = False,
) -> "Result":
    """List words by frequency."""
    return corpus.words(pos=pos or (), word_class=word_class, sort=sort, top=top, include_all=include_all)
