"""Options of the commands that read text files."""

from typing import Annotated

import typer

TextColumn = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The column with the text, if it is not plain.")
]
IdColumn = Annotated[str | None, typer.Option(metavar="COLUMN", help="The column with each document's id.")]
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
