"""Whether one sentence follows on from another."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from kotodb.cli.command import command, group
from kotodb.cli.reading import Encoding, InputFormat, Sheet

if TYPE_CHECKING:
    from kotodb.corpus import Corpus
    from kotodb.result import Result

app = group("Judge whether a sentence follows on from another.", name="connect")


class Negatives(StrEnum):
    random = "random"
    same_document = "same-document"
    paper = "paper"


class Rules(StrEnum):
    plain = "plain"
    paper = "paper"


class Method(StrEnum):
    sum = "sum"
    mean = "mean"
    exp = "exp"
    tfidf = "tfidf"
    combined = "combined"


MethodOption = Annotated[
    Method | None, typer.Option(case_sensitive=False, help="Default: combined, or exp after --paper-only.")
]


@command(app, example="connect train k.duckdb --negatives same-document", plot="connect_evaluate")
def train(
    corpus: "Corpus",
    negatives: Annotated[
        Negatives,
        typer.Option(
            case_sensitive=False,
            help="Unconnected pairs join two documents, two paragraphs of one, or follow Suzuki's recipe.",
        ),
    ] = Negatives.random,
    rules: Annotated[
        Rules,
        typer.Option(case_sensitive=False, help="paper drops bracketed text, then sentences with symbols."),
    ] = Rules.plain,
    paper_only: Annotated[
        bool, typer.Option("--paper-only", help="Quicker: only sum, mean and exp, and no segmenter.")
    ] = False,
) -> "Result":
    """Tune and store every method."""

    return corpus.connect_train(negatives=negatives.value, rules=rules.value, paper_only=paper_only)


@command(app, example="connect evaluate k.duckdb", plot="connect_evaluate")
def evaluate(corpus: "Corpus") -> "Result":
    """Show each method's results on the test documents."""

    return corpus.connect_evaluate()


@command(app, example="connect score k.duckdb pairs.csv --output scored.csv", plot="connect_score")
def score(
    corpus: "Corpus",
    pairs: Annotated[
        str,
        typer.Argument(
            metavar="PAIRS", help="A table with the columns first and second; - is standard input."
        ),
    ],
    method: MethodOption = None,
    encoding: Encoding = None,
    input_format: InputFormat = None,
    sheet: Sheet = None,
) -> "Result":
    """Score each pair of sentences in a file."""

    return corpus.connect_score(
        pairs, method=method and method.value, encoding=encoding, format=input_format, sheet=sheet
    )


@command(
    app,
    example="connect explain k.duckdb 信長は本能寺に泊まった。 光秀が謀反を起こした。",
    plot="connect_explain",
)
def explain(
    corpus: "Corpus",
    first: Annotated[str, typer.Argument(metavar="FIRST", help="The earlier sentence.")],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="The later sentence.")],
    method: MethodOption = None,
) -> "Result":
    """Judge one pair, and show why."""

    return corpus.connect_explain(first, second, method=method and method.value)


@command(app, "corpus", example="connect corpus k.duckdb", plot="connect_corpus")
def whole_corpus(
    corpus: "Corpus",
    method: MethodOption = None,
    folds: Annotated[
        int, typer.Option(metavar="N", help="Models to train; each scores the documents that it never saw.")
    ] = 3,
) -> "Result":
    """Store a score for every adjacent pair, for SQL."""

    return corpus.connect_corpus(method=method and method.value, folds=folds)
