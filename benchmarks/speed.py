"""Times every command and public view beside its peers, and prints the figures as Markdown.

usage: python -m benchmarks.speed CORPUS... [--sizes small full ...] [--only PATTERN] [--skip PATTERN]
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb

import kotodb
from benchmarks.inputs import SIZES, Inputs
from benchmarks.measure import Measurement, best, run_here, run_process
from benchmarks.targets import targets
from kotodb.corpus import Corpus

KOTODB = [sys.executable, "-m", "kotodb"]
SENTENCES = "信長は本能寺に泊まった。", "光秀が謀反を起こした。"
SUBSET = "category < 'c5'"
WORD_COLUMNS = ("word", "first_word", "keyword", "substring")
TYPICAL_NOUN = "select word from words where word_class = 'content' order by df desc, word offset 200 limit 1"
PUBLIC_COLUMNS = """
select table_name, list(column_name order by column_index), list(data_type order by column_index)
from duckdb_columns() where not internal and not starts_with(table_name, '_') group by all order by all"""

Figures = dict[str, dict[str, Measurement]]


class Benchmark:
    def __init__(self, inputs: Inputs, size: str, figures: Figures, is_wanted: Callable[[str], bool]) -> None:
        self.inputs, self.size, self.figures, self.is_wanted = inputs, size, figures, is_wanted
        self.source = inputs.corpus(size)
        self.database = inputs.folder / f"{size}.duckdb"
        self.served = inputs.folder / f"{size}-served.duckdb"
        self.scratch = inputs.folder / "scratch"

    def record(self, name: str, run: Callable[[], Measurement], *, always: bool = False) -> None:
        if always or self.is_wanted(f"{self.size}: {name}"):
            self.figures[name][self.size] = found = run()
            print(f"{self.size}: {name}: {found} {found.error or ''}", file=sys.stderr)

    def command(self, name: str, *arguments: object, label: str = "", once: bool = False) -> None:
        run = partial(run_process, [*KOTODB, *name.split(), self.database, *arguments])
        is_first_load = name == "load" and not label
        self.record(f"CLI: {name} {label}".strip(), run if once else partial(best, run), always=is_first_load)

    def question(
        self, name: str, arguments: list[object], call: Callable[[Corpus], object], label: str = ""
    ) -> None:
        """Through the command line as a whole process, then in an open corpus."""

        def in_python() -> Measurement:
            with kotodb.open(self.database) as corpus:
                try:
                    return best(partial(run_here, partial(call, corpus)))
                except kotodb.KotodbError as error:
                    return Measurement(0, error=str(error))

        self.command(name, *arguments, label=label)
        self.record(f"Python: {name} {label}".strip(), in_python)

    def run(self) -> dict[str, float]:
        """Returns the sizes of the text and of the file."""
        self.record("CLI: --help", partial(best, partial(run_process, [*KOTODB, "--help"])))
        self.peers("mecab")
        self.command("load", self.source, once=True)
        self.peers("tuned")
        with kotodb.open(self.database) as corpus:
            word, text = corpus.value(TYPICAL_NOUN), corpus.value("select sum(strlen(text)) from _sentences")
        sizes = {"text": text, "file": self.database.stat().st_size}
        self.command("sql", "from document_frequency", "--format", "csv", label="(every df(k))")
        self.command("sql", "select count(*), max(n) from pair_counts", label="(every pair)")
        self.peers("usual", "pairs", "quanteda")
        self.questions(word)
        self.builds()
        self.views(word)
        self.changes()
        for path in (self.source, self.database, self.served):
            path.unlink(missing_ok=True)
        return sizes

    def peers(self, *names: str) -> None:
        for name in names:
            arguments: list[object] = [sys.executable, "-m", "benchmarks.peers", name]
            if name == "quanteda":
                if not _has_quanteda():
                    continue
                arguments = ["Rscript", Path(__file__).with_name("quanteda.R")]
            self.record(f"Peer: {name}", partial(run_process, [*arguments, self.source]))

    def questions(self, word: str) -> None:
        ask = self.question
        ask("info", [], lambda c: c.info())
        ask("words", ["--top", 50], lambda c: c.words(top=50))
        halves = ["--sort", "positive", "--top", 50]
        ask("words", halves, lambda c: c.words(sort="positive", top=50), "--sort positive")
        ask("katz word", [word], lambda c: c.katz_word(word))
        ask("kwic", [word, "--top", 50], lambda c: c.kwic(word, top=50))
        ask("collocates", [word], lambda c: c.collocates(word))
        ask("substrings", [word], lambda c: c.count_strings(word), "(one string)")
        ask("katz study", [], lambda c: c.katz_study())
        ask("katz study", ["--where", SUBSET], lambda c: c.subset(SUBSET).katz_study(), "--where")
        ask(
            "katz study",
            ["--max-paragraphs", 4],
            lambda c: c.subset(None, 4).katz_study(),
            "--max-paragraphs",
        )
        ask("katz compare", [], lambda c: c.katz_compare())
        ask("templates", [], lambda c: c.templates())
        ask("keyness", ["--by", "category"], lambda c: c.keyness("category"))
        ask("keywords", ["--format", "csv"], lambda c: c.keywords())

    def builds(self) -> None:
        pairs, addition = self.inputs.pairs, self.inputs.addition
        self.command("connect train", "--paper-only", label="--paper-only", once=True)
        self.command("connect train", once=True)
        self.question("connect evaluate", [], lambda c: c.connect_evaluate())
        self.question("connect explain", [*SENTENCES], lambda c: c.connect_explain(*SENTENCES))
        self.question(
            "connect score", [pairs, "--format", "csv"], lambda c: c.connect_score(pairs), "(10,000)"
        )
        self.question("segment", [addition, "--format", "csv"], lambda c: c.segment(addition), "(1% of full)")
        self.command("connect corpus", once=True)
        self.command("segment", "--store", label="--store", once=True)
        self.command("substrings", label="(all)", once=True)
        self.command("report", self.scratch.with_suffix(".html"), once=True)
        self.command("export", self.served, once=True)

    def views(self, word: str) -> None:
        """One word in the working database, and a dashboard's top 50 in the published copy."""
        for path in filter(Path.exists, (self.database, self.served)):
            with duckdb.connect(path, read_only=True) as connection:
                for view, columns, types in connection.execute(PUBLIC_COLUMNS).fetchall():
                    key = next((column for column in WORD_COLUMNS if column in columns), None)
                    numbers = [
                        c for c, kind in zip(columns, types, strict=True) if kind in ("BIGINT", "DOUBLE")
                    ]
                    if path == self.served:
                        order = numbers[-1] if numbers else columns[0]
                        name, query = (
                            f"SQL: top 50 of {view}",
                            (f'from {view} order by "{order}" desc limit 50',),
                        )
                    elif key:
                        name, query = f"SQL: one word in {view}", (f'from {view} where "{key}" = ?', [word])
                    else:
                        continue
                    fetch = partial(_fetch, connection, *query)
                    self.record(name, partial(best, partial(run_here, fetch)))

    def changes(self) -> None:
        self.command("load", self.inputs.addition, label="(add 1% of full)", once=True)
        self.command("remove", "addition-0", once=True)
        self.scratch.with_suffix(".txt").write_text("厚労省\n本能寺\n", encoding="utf-8")
        self.command("vocabulary", "--keep", self.scratch.with_suffix(".txt"), once=True)


def _fetch(connection: duckdb.DuckDBPyConnection, sql: str, parameters: list[str] | None = None) -> None:
    connection.execute(sql, parameters).fetchall()


def _has_quanteda() -> bool:
    probe = ["Rscript", "-e", "stopifnot(nzchar(system.file(package = 'quanteda')))"]
    return (
        bool(shutil.which("Rscript"))
        and subprocess.run(probe, capture_output=True, check=False).returncode == 0
    )


def print_table(header: list[str], rows: list[list[object]]) -> None:
    for cells in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print("|", " | ".join(map(str, cells)), "|")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES)[:-1], help=str(SIZES))
    parser.add_argument("--only", default="", help="time only where this pattern is found in `SIZE: ROW`")
    parser.add_argument("--skip", default="^$", help="and not these")
    options = parser.parse_args()

    def is_wanted(name: str) -> bool:
        return bool(re.search(options.only, name)) and not re.search(options.skip, name)

    figures: Figures = defaultdict(dict)
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(options.corpus, Path(folder))
        sizes = {size: Benchmark(inputs, size, figures, is_wanted).run() for size in options.sizes}
    rows = [[name, *(found.get(size, "") for size in sizes)] for name, found in sorted(figures.items())]
    megabytes = [
        [f"MB of {kind}", *(f"{each[kind] / 1e6:.0f}" for each in sizes.values())]
        for kind in ("text", "file")
    ]
    print_table(["Seconds (peak GB)", *sizes], [*megabytes, *rows])
    print_table(["Ratio", "Aim", *sizes], targets(figures, sizes))


if __name__ == "__main__":
    main()
