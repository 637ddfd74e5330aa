"""Copies for BI tools."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kotodb.cli.command import command, note

if TYPE_CHECKING:
    from kotodb.corpus import Corpus

app = typer.Typer()


@command(app, example="export k.duckdb served.duckdb", prints=False)
def export(
    corpus: "Corpus",
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A .duckdb file, or a folder for Parquet.")],
) -> None:
    """Publish a copy for dashboards, or write Parquet.

    Every public view becomes a table. Only what an earlier export wrote is replaced.
    """

    summary = corpus.export(out)
    note(str(summary), *summary.notes)
