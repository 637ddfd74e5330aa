"""The report, and the demonstration that ends with one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kotodb.cli.command import command, example_text, note, one_line_errors

if TYPE_CHECKING:
    from kotodb.corpus import Corpus

app = typer.Typer()


@command(app, example="report k.duckdb report.html --by category", prints=False, scoped=True)
def report(
    corpus: "Corpus",
    page: Annotated[Path, typer.Argument(metavar="OUT.html", help="The page to write.")],
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Compare the groups of this column or expression; repeatable."),
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Default: the database's name.")] = None,
) -> None:
    """Write one web page of charts that works offline.

    It shows the connectivity model if there is one, and never trains it.
    """

    note(f"Wrote {corpus.report(page, by=by or (), title=title)}; open it in a browser.")


@app.command(epilog=example_text("demo"))
def demo(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[FOLDER]", help="Where to work. Default: kotodb-demo.")
    ] = None,
) -> None:
    """Run both analyses on a bundled sample.

    It leaves a database and a report in a folder, and replaces only files that it made and nobody changed.
    """
    from kotodb.demo import run_demo

    with one_line_errors():
        run_demo(folder)
