"""Keywords of documents."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from kotodb.cli.command import command
from kotodb.cli.reading import reads_documents

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = typer.Typer()


@command(app, example="""keywords k.duckdb --top 5 --where "title = '本能寺'\"""", scoped=True)
@reads_documents
def keywords(
    corpus: "Corpus",
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH...]", help="New text, which is not stored; - is standard input."),
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="Keywords for each document.")] = 10,
    together: Annotated[bool, typer.Option("--together", help="One list for all the documents.")] = False,
    position: Annotated[bool, typer.Option(help="Favour terms that are first mentioned early.")] = True,
    **reading: Any,
) -> "Result":
    """Find the keywords of documents or of new text.

    Rarity is judged in the whole corpus, whichever documents are chosen. Titles are not read.
    """

    return corpus.keywords(
        *paths or (),
        top=top,
        together=together,
        use_position=position,
        **reading,
    )
