"""The command that runs on a cluster."""

from typing import Annotated, Any

import typer

from kotodb import spark as cluster
from kotodb.cli.command import example_text, note, one_line_errors
from kotodb.cli.reading import reads_documents
from kotodb.errors import KotodbError

app = typer.Typer()


@app.command(epilog=example_text("spark results articles.jsonl --like k.duckdb"))
@reads_documents
def spark(
    folder: Annotated[str, typer.Argument(metavar="OUT", help="A new folder for the results.")],
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files or folders that every machine sees.")
    ] = None,
    like: Annotated[
        str | None, typer.Option(metavar="DB", help="Use this database's word lists and dictionary.")
    ] = None,
    views: Annotated[
        str,
        typer.Option(
            metavar="NAMES",
            help=f"What to write besides documents, with commas between: {', '.join(cluster.VIEWS)}. "
            "Default: all but the last two.",
            show_default=False,
        ),
    ] = ",".join(cluster.DEFAULT_VIEWS),
    max_paragraphs: Annotated[
        int | None, typer.Option(metavar="N", help="Keep only each document's first N paragraphs.")
    ] = None,
    master: Annotated[
        str | None, typer.Option(metavar="URL", help="Default: spark-submit's, else this machine.")
    ] = None,
    conf: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A Spark setting; may be repeated.")
    ] = None,
    relink: Annotated[
        bool, typer.Option("--relink", help="Only mend OUT/corpus.duckdb after OUT was moved or copied.")
    ] = False,
    **reading: Any,
) -> None:
    """Tokenize and count on Apache Spark, into Parquet.

    Other commands and BI tools query the results through OUT/corpus.duckdb.
    """
    with one_line_errors():
        if relink:
            if paths:
                raise KotodbError("--relink takes only the folder")
            cluster.relink(folder)
            return
        if malformed := [setting for setting in conf or [] if "=" not in setting]:
            raise KotodbError(f"--conf takes KEY=VALUE, not {malformed[0]}")
        summary = cluster.run(
            folder,
            *paths or [],
            like=like,
            views=views.lower().replace(",", " ").split(),
            max_paragraphs=max_paragraphs,
            master=master,
            settings=dict(setting.split("=", 1) for setting in conf or []),
            announce=note,
            **reading,
        )
        note(str(summary), f"Query it with `kotodb sql {folder.rstrip('/')}/corpus.duckdb QUERY`.")
