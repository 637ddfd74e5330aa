"""Options of the commands that read text files."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from kotodb.cli.command import declare

Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp932. Default: detected.")]
InputFormat = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Such as csv, or lines for a document a line. Default: detected."),
]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The worksheet to read.")]
DictionaryFolder = Annotated[
    str | None, typer.Option(metavar="FOLDER", help="Another UniDic build; unidic-lite is the bundled one.")
]
UserDictionary = Annotated[
    str | None, typer.Option(metavar="FILE", help="A compiled MeCab user dictionary, or none to drop it.")
]
_DOCUMENT_OPTIONS = {
    "text": Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column with the text, if it is not plain.")
    ],
    "id": Annotated[str | None, typer.Option(metavar="COLUMN", help="The column with each document's id.")],
    "encoding": Encoding,
    "input_format": InputFormat,
    "sheet": Sheet,
}


def reads_documents(function: Callable[..., Any]) -> Callable[..., Any]:
    """Declares the options that a command takes as `**reading`, to pass on to the library."""

    @wraps(function)
    def run(*arguments: Any, input_format: str | None, **options: Any) -> Any:
        return function(*arguments, format=input_format, **options)

    *own, _ = inspect.signature(function).parameters.values()
    shared = (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _DOCUMENT_OPTIONS.items()
    )
    declare(run, [*own, *shared])
    return run
