"""Commands that build, change and inspect a corpus."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kotodb.cli.command import command, note
from kotodb.cli.reading import (
    DictionaryFolder,
    Encoding,
    UserDictionary,
    reads_documents,
)

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = typer.Typer()


@command(app, example="load k.duckdb articles.jsonl.gz survey.xlsx texts/", prints=False, creates=True)
@reads_documents
def load(
    corpus: "Corpus",
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files or folders; - is standard input.")
    ],
    max_paragraphs: Annotated[
        int | None, typer.Option(metavar="N", help="Store only each document's first N paragraphs.")
    ] = None,
    dictionary: DictionaryFolder = None,
    user_dictionary: UserDictionary = None,
    **reading: Any,
) -> None:
    """Add documents, and replace those that have changed."""
    summary = corpus.load(
        *paths,
        max_paragraphs=max_paragraphs,
        dictionary=dictionary,
        user_dictionary=user_dictionary,
        **reading,
    )
    note(str(summary))


@command(app, example="remove k.duckdb BDS00001 survey.csv:12", prints=False)
def remove(
    corpus: "Corpus", ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Values of doc_id.")]
) -> None:
    """Delete documents."""
    note(f"{corpus.remove(*ids):,} removed")


@command(
    app, example="vocabulary k.duckdb --keep terms.txt --synonyms variants.csv", prints=False, creates=True
)
def vocabulary(
    corpus: "Corpus",
    keep: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Words to keep whole, one a line.")
    ] = None,
    synonyms: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="On each line a word, then the variants to count as it."),
    ] = None,
    stop_words: Annotated[Path | None, typer.Option(metavar="FILE", help="Stop words, one a line.")] = None,
    add: Annotated[
        bool, typer.Option("--add", help="Add to the stored lists instead of replacing them.")
    ] = False,
    encoding: Encoding = None,
    dictionary: DictionaryFolder = None,
    user_dictionary: UserDictionary = None,
) -> None:
    """Change the word lists or the dictionary.

    The stored text is redone to match, in one transaction. The view `vocabulary` shows the lists.
    """
    from kotodb.loader.readers import read_lines
    from kotodb.text.word_lists import synonym_group

    if not (keep or synonyms or stop_words or dictionary or user_dictionary):
        corpus.require_corpus()
    notes = corpus.set_vocabulary(
        keep=read_lines(keep, encoding) if keep else None,
        synonyms=map(synonym_group, read_lines(synonyms, encoding)) if synonyms else None,
        stop_words=read_lines(stop_words, encoding) if stop_words else None,
        add=add,
        dictionary=dictionary,
        user_dictionary=user_dictionary,
    )
    sizes = dict(corpus.rows("select list, count(*) from vocabulary group by list"))
    keep_size, synonyms_size, stop_size = (sizes.get(name, 0) for name in ("keep", "synonyms", "stop"))
    note(f"{keep_size:,} words kept whole, {synonyms_size:,} synonyms, {stop_size:,} stop words", *notes)


@command(app, example="info k.duckdb", scoped=True)
def info(corpus: "Corpus") -> "Result":
    """Show the corpus's size, metadata and dictionary."""
    return corpus.info()


@command(app, example="""sql k.duckdb 'from document_frequency where word = $w' -p w 信長""", scoped=True)
def sql(
    corpus: "Corpus",
    invocation: typer.Context,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="DuckDB SQL; - reads standard input.")],
    parameters: Annotated[
        list[tuple[str, str]] | None,
        typer.Option("--param", "-p", metavar="NAME VALUE", help="A value for $NAME."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow changes, in one transaction.")] = False,
) -> "Result":
    """Run any SQL, read-only unless --write."""
    values = {name.lstrip("$:"): value for name, value in parameters or []}
    text = sys.stdin.read() if query == "-" else query
    if corpus.only_prints_sql:
        return corpus.query(text, **values)
    # The rows are fetched as they are printed, after this returns.
    invocation.with_resource(corpus.store.with_most_memory())
    return corpus.sql(text, values, write=write)
