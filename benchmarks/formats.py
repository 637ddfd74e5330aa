"""Times `kotodb load` on one corpus saved in every format, against JSON Lines.

    python benchmarks/formats.py CORPUS [--documents N] [--formats csv xlsx ...] [--dump DUMP]

With --dump, it also times that MediaWiki dump against WikiExtractor, which must be installed.
"""

import argparse
import csv
import html
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import read_documents

Rows = list[dict[str, str]]
EXCEL_CELL = 32_767


def write_joined(render: Callable[[dict[str, str]], str], rows: Rows, path: Path) -> None:
    path.write_text("".join(map(render, rows)), encoding="utf-8")


def write_folder(suffix: str, render: Callable[[dict[str, str]], str], rows: Rows, path: Path) -> None:
    path.mkdir()
    for number, row in enumerate(rows):
        write_joined(render, [row], path / f"{number}{suffix}")


def write_delimited(separator: str, encoding: str, rows: Rows, path: Path) -> None:
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([list(rows[0]), *(row.values() for row in rows)])


def write_excel(rows: Rows, path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for cells in [list(rows[0]), *(list(row.values()) for row in rows)]:
        sheet.append(cells)
    book.save(path)


def as_doc(row: dict[str, str]) -> str:
    return (
        '<doc id="{id}" title="{title}">\n{title}\n\n'.format(**row) + html.escape(row["text"]) + "\n</doc>\n"
    )


def as_markdown(row: dict[str, str]) -> str:
    return f"# {row['title']}\n\n" + row["text"].replace("\n", "\n\n")


WRITERS: dict[str, Callable[[Rows, Path], object]] = {
    "jsonl": partial(write_joined, lambda row: json.dumps(row, ensure_ascii=False) + "\n"),
    "json": lambda rows, path: path.write_text(json.dumps(rows, ensure_ascii=False), encoding="utf-8"),
    "csv": partial(write_delimited, ",", "cp932"),
    "tsv": partial(write_delimited, "\t", "utf-16"),
    "xlsx": write_excel,
    "parquet": lambda rows, path: pq.write_table(pa.Table.from_pylist(rows), path),
    "wikiextractor": partial(write_joined, as_doc),
    "khcoder": partial(write_joined, "<H1>{title}</H1>\n{text}\n".format_map),
    "text": partial(write_folder, ".txt", "{text}".format_map),
    "aozora": partial(write_folder, ".txt", "{title}\n著者\n\n{text}\n\n底本：「全集」\n".format_map),
    "markdown": partial(write_folder, ".md", as_markdown),
}


def seconds(command: Callable[[Path], list[str | Path]], repeats: int) -> float:
    """The best wall time of a command that writes to the path that it is given."""
    times = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            subprocess.run(command(Path(folder, "out")), check=True, capture_output=True)
            times.append(time.perf_counter() - start)
    return min(times)


def load_seconds(path: Path, repeats: int) -> float:
    return seconds(lambda out: [sys.executable, "-m", "kotodb", "load", f"{out}.duckdb", path], repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--documents", type=int)
    parser.add_argument("--formats", nargs="*", choices=list(WRITERS), default=list(WRITERS))
    parser.add_argument("--dump", type=Path)
    parser.add_argument("--wikiextractor", default="wikiextractor", help="its command")
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()

    documents = islice(read_documents([given.corpus], ReadOptions()), given.documents)
    rows = [
        {"id": str(number), "title": document.title or "無題", "text": document.text[:EXCEL_CELL]}
        for number, document in enumerate(documents, 1)
    ]
    times: dict[str, float] = {}
    for name in dict.fromkeys(["jsonl", *given.formats] if given.formats else []):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"corpus.{name}")
            WRITERS[name](rows, path)
            times[name] = load_seconds(path, given.repeats)
        print(f"{name:14} {times[name]:6.2f} s  {times[name] / times['jsonl']:.2f} x jsonl", flush=True)
    if given.dump:
        peer = seconds(lambda out: [given.wikiextractor, "-q", "-o", out, given.dump], given.repeats)
        own = load_seconds(given.dump, given.repeats)
        print(f"{'mediawiki':14} {own:6.2f} s  {own / peer:.2f} x WikiExtractor's {peer:.2f} s")


if __name__ == "__main__":
    main()
