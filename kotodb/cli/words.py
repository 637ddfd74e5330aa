"""The ranked list of words."""

from typing import TYPE_CHECKING, Annotated

import typer

from kotodb.cli.command import command
from kotodb.errors import KotodbError

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = typer.Typer()


@command(app, example="words k.duckdb --pos 名詞 --sort residual_idf --min df=20 --top 20", scoped=True)
def words(
    corpus: "Corpus",
    pos: Annotated[
        list[str] | None, typer.Option(metavar="TAG", help="A part of speech; repeatable.")
    ] = None,
    word_class: Annotated[
        str | None, typer.Option("--class", help="content, function, symbol or other.")
    ] = None,
    sort: Annotated[str, typer.Option(metavar="MEASURE", help="What to rank by, highest first.")] = "cf",
    ascending: Annotated[bool, typer.Option("--ascending", help="Lowest first.")] = False,
    at_least: Annotated[
        list[str] | None, typer.Option("--min", metavar="MEASURE=X", help="A lower bound; repeatable.")
    ] = None,
    at_most: Annotated[
        list[str] | None, typer.Option("--max", metavar="MEASURE=X", help="An upper bound; repeatable.")
    ] = None,
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N.")] = None,
    include_all: Annotated[bool, typer.Option("--all", help="Include stop words and symbols.")] = False,
) -> "Result":
    """List words by frequency, adaptation or burstiness.

    The measures are cf, df, adaptation, burstiness, idf and residual_idf, and from the two halves of each
    document positive, negative and prior, which are listed when one of them is used.
    """
    return corpus.words(
        pos=pos or (),
        word_class=word_class,
        sort=sort,
        ascending=ascending,
        at_least=dict(map(_bound, at_least or ())),
        at_most=dict(map(_bound, at_most or ())),
        top=top,
        include_all=include_all,
    )


def _bound(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise KotodbError(f"a bound is a measure and a number, such as df=10, not {text}") from None
