"""Concordances, collocates and keyness."""

import shutil
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kotodb.cli.command import Format, command

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = typer.Typer()

Word = Annotated[str, typer.Argument(metavar="WORD", help="A word in any form, a compound or a phrase.")]
Lemma = Annotated[bool, typer.Option("--lemma", help="Find every spelling of the word's lemma.")]
Exact = Annotated[bool, typer.Option("--exact", help="Find only the form that is typed.")]
Pos = Annotated[
    list[str] | None, typer.Option(metavar="TAG", help="List only this part of speech; repeatable.")
]
All = Annotated[bool, typer.Option("--all", help="Include stop words, function words and symbols.")]
MinCount = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="The lowest count to list. Default: 1, or 3 if --sort favours rare words."
    ),
]


def _top(invocation: typer.Context, top: int | None, on_screen: int) -> int | None:
    """A table on the screen is kept short, and so quick; files and machine formats get every row."""
    options = invocation.params
    is_table = options["format"] in (None, Format.table) and not (options["output"] or options["only_sql"])
    return on_screen if top is None and is_table else top


@command(app, example="kwic k.duckdb 本能寺の変 --sort right --sample 20", scoped=True)
def kwic(
    corpus: "Corpus",
    invocation: typer.Context,
    word: Word,
    pos: Annotated[str | None, typer.Option(metavar="TAG", help="The word's part of speech.")] = None,
    lemma: Lemma = False,
    exact: Exact = False,
    width: Annotated[int, typer.Option(metavar="N", help="Characters on each side.")] = 25,
    sort: Annotated[str, typer.Option(metavar="BY", help="position, left, right or keyword.")] = "position",
    sample: Annotated[int | None, typer.Option(metavar="N", help="Pick N occurrences at random.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed picks the same sample.")] = 0,
    top: Annotated[int | None, typer.Option(metavar="N", help="Only the first N. On screen: 100.")] = None,
) -> "Result":
    """Show a word or phrase in its contexts."""

    in_terminal = sys.stdout.isatty() and not invocation.params["output"]
    return corpus.kwic(
        word,
        pos=pos,
        lemma=lemma,
        exact=exact,
        width=width,
        sort=sort,
        sample=sample,
        seed=seed,
        top=_top(invocation, top, 100),
        terminal_width=shutil.get_terminal_size().columns if in_terminal else None,
    )


@command(app, example="collocates k.duckdb 信長 --context next --pos 動詞 --top 20", scoped=True)
def collocates(
    corpus: "Corpus",
    word: Word,
    context: Annotated[
        str, typer.Option(metavar="WHERE", help="window, sentence, or the next or previous sentence.")
    ] = "window",
    window: Annotated[int | None, typer.Option(metavar="N", help="Tokens to each side. Default: 5.")] = None,
    left: Annotated[int | None, typer.Option(metavar="N", help="Tokens before, if not --window.")] = None,
    right: Annotated[int | None, typer.Option(metavar="N", help="Tokens after, if not --window.")] = None,
    lemma: Lemma = False,
    exact: Exact = False,
    pos: Pos = None,
    include_all: All = False,
    min_count: MinCount = None,
    sort: Annotated[
        str, typer.Option(metavar="BY", help="log_likelihood, log_dice, pmi, npmi or count.")
    ] = "log_likelihood",
    top: Annotated[int | None, typer.Option(metavar="N", help="Only the first N.")] = None,
) -> "Result":
    """Rank the words that go with a word or phrase."""

    return corpus.collocates(
        word,
        context=context,
        window=window,
        left=left,
        right=right,
        lemma=lemma,
        exact=exact,
        pos=pos or (),
        include_all=include_all,
        min_count=min_count,
        sort=sort,
        top=top,
    )


@command(app, example="keyness k.duckdb --by category --pos 名詞", scoped=True)
def keyness(
    corpus: "Corpus",
    invocation: typer.Context,
    by: Annotated[
        str, typer.Option(metavar="COLUMN", help="A column of documents, or an expression: year(date).")
    ],
    pos: Pos = None,
    include_all: All = False,
    min_count: MinCount = None,
    sort: Annotated[
        str, typer.Option(metavar="BY", help="log_likelihood, log_ratio or jaccard.")
    ] = "log_likelihood",
    top: Annotated[int | None, typer.Option(metavar="N", help="Words for each group. On screen: 10.")] = None,
) -> "Result":
    """Find the characteristic words of each group."""

    top = _top(invocation, top, 10)
    return corpus.keyness(by, pos=pos or (), include_all=include_all, min_count=min_count, sort=sort, top=top)
