"""Statistics of substrings."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kotodb.cli.command import command
from kotodb.errors import KotodbError

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = typer.Typer()


@command(app, example="substrings k.duckdb 本能寺の変 であった", scoped=True)
def substrings(
    corpus: "Corpus",
    strings: Annotated[
        list[str] | None, typer.Argument(metavar="[STRING...]", help="Strings to look up.")
    ] = None,
    keywords: Annotated[
        bool, typer.Option("--keywords", help="List the keywords found without a dictionary.")
    ] = False,
    new_words: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="List the keywords that the dictionary lacks, and save them for --keep."
        ),
    ] = None,
    top: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N.")] = None,
    min_cf: Annotated[
        int | None, typer.Option(metavar="N", help="Least occurrences. Default: as last time, at first 5.")
    ] = None,
    max_length: Annotated[
        int | None, typer.Option(metavar="N", help="Most characters. Default: as last time, at first 100.")
    ] = None,
    build: Annotated[bool, typer.Option(help="Count and store the classes if missing or stale.")] = True,
) -> "Result":
    """Count any string, or every repeated one.

    Strings are looked up in the text. Without any, every class of repeated substrings is counted, stored
    for SQL and listed. Overlapping occurrences count, and none crosses a paragraph.
    """
    from kotodb.output.files import replacing

    if strings:
        if keywords or new_words or top or min_cf is not None or max_length is not None:
            raise KotodbError(
                "--keywords, --new-words, --top, --min-cf and --max-length are for lists, not for a STRING"
            )
        return corpus.count_strings(*strings)
    options: dict[str, Any] = {"top": top, "min_cf": min_cf, "max_length": max_length}
    options["build"] = build and not corpus.only_prints_sql
    if new_words is None:
        return (corpus.substring_keywords if keywords else corpus.substrings)(**options)
    with replacing(new_words, corpus.store.path) as draft:
        result = corpus.substring_keywords(only_new_words=True, **options)
        draft.write_text("".join(f"{row['substring']}\n" for row in result), encoding="utf-8")
    return result.noting(
        f"Saved {len(result):,} words. Delete those that you do not want, then run "
        f"`kotodb vocabulary {corpus.store.name} --add --keep {new_words}`."
    )
