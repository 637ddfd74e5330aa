"""A narrated tour of both analyses on the bundled sample."""

import hashlib
import shlex
import textwrap
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import typer

from kotodb.corpus import Corpus
from kotodb.errors import KotodbError
from kotodb.output.table import printable, text_table
from kotodb.repetition import MODELS

_SAMPLE = Path(__file__).parent / "sample"
_DATABASE, _PAGE, _RECEIPT = "demo.duckdb", "report.html", ".kotodb-demo"
_RECEIPT_HEADER = "Checksums of the files that kotodb demo made here, and may replace."
_CAUTION = (
    "The sample's articles are model-written, and composed so that the analyses show something. "
    "This is a demonstration, and no evidence about Japanese."
)
_WORD = "信長"
_FIRST = "信長は本能寺に泊まった。"
_SECONDS = ("光秀の軍が京都に入り、寺を囲んだ。", "生地をこねて発酵させ、窯で焼く。")


def run_demo(folder: Path | None = None) -> None:
    if folder is None:
        names = (Path("kotodb-demo" if number == 1 else f"kotodb-demo-{number}") for number in count(1))
        folder = next(name for name in names if not _in_the_way(name))
    elif obstacle := _in_the_way(folder := folder.expanduser()):
        raise KotodbError(f"{obstacle} is not the demo's own, or has been changed; name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    made = [folder / _DATABASE, folder / _PAGE]
    for path in made:
        path.unlink(missing_ok=True)
    try:
        with Corpus(made[0], create=True) as corpus:
            _tour(corpus, made[1])
    finally:
        checksums = [_checksum(path) for path in made if path.is_file()]
        (folder / _RECEIPT).write_text("\n".join([_RECEIPT_HEADER, *checksums, ""]), encoding="utf-8")


def _in_the_way(folder: Path) -> Path | None:
    """A file that the demo would replace, but did not leave as it is now."""
    if not folder.is_dir():
        return folder if folder.exists() or folder.is_symlink() else None
    receipt = folder / _RECEIPT
    listed = receipt.read_text(encoding="utf-8", errors="replace").splitlines() if receipt.is_file() else []
    for path in (receipt, folder / _DATABASE, folder / f"{_DATABASE}.wal", folder / _PAGE):
        is_own = path.is_file() and (_RECEIPT_HEADER if path == receipt else _checksum(path)) in listed
        if path.is_symlink() or (path.exists() and not is_own):
            return path
    return None


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}"


def _tour(corpus: Corpus, page: Path) -> None:
    database = corpus.store.name
    _say(_CAUTION)
    _step("1. Load the text into a database", "load", database, _SAMPLE)
    loaded = corpus.load(_SAMPLE)
    _say(f"{loaded.added:,} articles became {loaded.tokens:,} tokens. Every statistic is a view on them.")
    _repetition(corpus, database)
    _connectivity(corpus, database)
    _step("7. Put it all on one page", "report", database, page)
    corpus.report(page, title="Sample articles", remark=_CAUTION)
    typer.echo(f"Open it in a browser: {page.resolve().as_uri()}")
    typer.echo("\nFor your own text: kotodb load my.duckdb FILE, then kotodb report my.duckdb my.html")


def _repetition(corpus: Corpus, database: str) -> None:
    _step("2. See how one word repeats", "katz", "word", database, _WORD)
    fit = {(row["model"], row["k"]): row for row in corpus.katz_word(_WORD)}
    _say("Articles with k occurrences. Chance (poisson) would scatter the word; in fact it gathers in a few.")
    counts = (0, 1, 2, 3, 10)
    _table(
        ["k", "0", "1", "2", "3", "10+"],
        [
            ["observed", *(str(fit["xu", k]["observed"]) for k in counts)],
            *([name, *(f"{fit[name, k]['expected']:.1f}" for k in counts)] for name in ("poisson", "katz3")),
        ],
    )

    _step("3. Repeat Hattori's study", "katz", "study", database)
    _say("The median chance of one more occurrence after k. A noun that comes twice is likely the topic.")
    medians = {(row["word_class"], row["k"]): row["median"] for row in corpus.katz_study()}
    _table(
        ["words", *(f"P({k + 1}|{k})" for k in range(1, 6))],
        ([name, *(f"{medians[name, k]:.2f}" for k in range(1, 6))] for name in ("function", "content")),
    )

    _step("4. Compare the models on held-out articles", "katz", "compare", database)
    _say("The bits needed for the count of a repeated noun. Fewer is better.")
    bits = {(row["word_class"], row["band"], row["model"]): row["bits"] for row in corpus.katz_compare()}
    _table(
        ["repeated in", *MODELS],
        (
            [f"{band} articles", *(f"{bits['content', band, name]:.2f}" for name in MODELS)]
            for band in ("1-4", "5+")
        ),
    )


def _connectivity(corpus: Corpus, database: str) -> None:
    _step("5. Learn which sentences follow on (Suzuki's PMI method)", "connect", "train", database)
    _say("Each method tells adjacent sentences from random pairs, in articles that it has not seen.")
    methods = list(corpus.connect_train())
    _table(
        ["method", *(row["method"] for row in methods)],
        [["accuracy", *(f"{row['accuracy']:.2f}" for row in methods)]],
    )

    _step("6. Judge new sentences", "connect", "explain", database, _FIRST, _SECONDS[0])
    _say("The verdict, and the probability that the second sentence follows on from the first.")
    for second in _SECONDS:
        verdict = next(row for row in corpus.connect_explain(_FIRST, second) if row["kind"] == "verdict")
        judged = "connected" if verdict["connected"] else "not connected"
        typer.echo(f"  {_FIRST} → {second}  {judged} ({verdict['score']:.2f})")


def _step(title: str, *command: str | Path) -> None:
    typer.secho(f"\n{title}", bold=True)
    words = (word if word in (_WORD, _FIRST, *_SECONDS) else shlex.quote(word) for word in map(str, command))
    typer.secho(printable(f"$ kotodb {' '.join(words)}"), fg="cyan")


def _say(text: str) -> None:
    typer.echo(textwrap.fill(text, 100))


def _table(columns: list[str], rows: Iterable[list[Any]]) -> None:
    typer.echo(textwrap.indent(text_table(columns, list(rows), right_aligned=columns[1:]), "  "))
