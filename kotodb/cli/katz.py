"""The models of repetition."""

from typing import TYPE_CHECKING, Annotated

import typer

from kotodb.cli.command import command, group

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = group("Model how words repeat within a document.", name="katz")


@command(app, example="katz word k.duckdb 信長 の", scoped=True, plot="katz_word")
def word(
    corpus: "Corpus",
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Words or compounds.")],
    pos: Annotated[str | None, typer.Option(metavar="TAG", help="Only this part of speech.")] = None,
) -> "Result":
    """Show a word's parameters and each model's fit."""

    return corpus.katz_word(*words, pos=pos)


@command(app, example="katz study k.duckdb --max-paragraphs 4", scoped=True, plot="katz_study")
def study(
    corpus: "Corpus",
    by_word: Annotated[bool, typer.Option("--by-word", help="List each selected word's curve.")] = False,
) -> "Result":
    """Run Hattori's study of P(k+1|k).

    It selects the content and function words with df(9) >= 2 whose df(k) falls at every k from 1 to 8.
    """

    return corpus.katz_study(by_word=by_word)


@command(app, example="katz compare k.duckdb --baseline xu", scoped=True, plot="katz_compare")
def compare(
    corpus: "Corpus",
    baseline: Annotated[
        str, typer.Option(metavar="MODEL", help="The model to count savings from.")
    ] = "katz3",
) -> "Result":
    """Compare the models on held-out documents.

    Each is fitted to half of the documents. On the other half, bits is the mean cost of a word's count in a
    document that repeats it, and ddf_error the relative error of ddf(k) for k from 1. Lower is better.
    """

    return corpus.katz_compare(baseline=baseline)
