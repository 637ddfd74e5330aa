import csv
import io
import json

import pytest
from conftest import run, run_json
from rich.cells import cell_len

from kotodb.output.table import text_table

TRICKY = ["=1+1", "@SUM(A1)", "-猫", 'a,"b"\nc', "\x1b[31m[bold]<b>|", "007"]
QUERY = f"select unnest([{', '.join(f'$v{n}' for n in range(len(TRICKY)))}]) as cell, -1 / 3 as number"
VALUES = [part for n, value in enumerate(TRICKY) for part in ("-p", f"v{n}", value)]


@pytest.mark.parametrize("format", ["csv", "tsv", "json", "jsonl"])
def test_machine_formats_are_exact(sample_path, format):
    text = run("sql", sample_path, QUERY, *VALUES, "--format", format).stdout
    rows = {
        "csv": lambda: csv.DictReader(io.StringIO(text)),
        "tsv": lambda: csv.DictReader(io.StringIO(text), delimiter="\t"),
        "json": lambda: json.loads(text),
        "jsonl": lambda: map(json.loads, text.splitlines()),
    }[format]()
    assert [(row["cell"], float(row["number"])) for row in rows] == [(value, -1 / 3) for value in TRICKY]


def test_a_csv_file_is_safe_in_excel(sample_path, tmp_path):
    run("sql", sample_path, QUERY, *VALUES, "--output", tmp_path / "rows.CSV")
    assert (tmp_path / "rows.CSV").read_bytes().startswith(b"\xef\xbb\xbfcell,number")
    with (tmp_path / "rows.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["cell"] for row in rows] == ["'=1+1", "'@SUM(A1)", "'-猫", *TRICKY[3:]]
    assert float(rows[0]["number"]) == -1 / 3


def test_text_stays_text_for_people(sample_path):
    assert r"\x1b[31m[bold]<b>|" in run("sql", sample_path, QUERY, *VALUES).stdout
    markdown = run("sql", sample_path, QUERY, *VALUES, "--format", "markdown").stdout
    assert r"\[bold\]\<b\>\|" in markdown
    assert markdown.count("\n") == 2 + len(TRICKY)


def test_tables_align_and_wrap_full_width_text():
    lines = text_table(["word", "n"], [("信長" * 20, 1), ("a", 200)], width=30).split("\n")
    assert max(map(cell_len, lines)) <= 30
    assert cell_len(lines[2]) == cell_len(lines[-1])
    assert "".join(lines).count("信") == 20


def test_only_the_table_is_shortened(sample_path):
    outcome = run("sql", sample_path, "from range(500)")
    assert (outcome.stdout.count("\n"), "first 100 rows" in outcome.stderr) == (102, True)
    assert len(run_json("sql", sample_path, "from range(500); -- all")) == 500
    assert run_json("sql", sample_path, "from range(0)") == []


def test_a_long_fetched_result_is_shortened_too(sample_path):
    assert "first 100 rows" in run("sql", sample_path, "call range(50000)").stderr


def test_printed_sql_runs_by_itself(sample_path):
    arguments = [
        "words",
        sample_path,
        "--top",
        3,
        "--pos",
        "名詞",
        "--where",
        "category = '歴史'",
        "--max-paragraphs",
        1,
    ]
    assert run_json("sql", sample_path, run(*arguments, "--sql").stdout) == run_json(*arguments)
    query = run("sql", sample_path, "select $a as a, '$a' as b", "-p", "a", "it's", "--sql").stdout
    assert run_json("sql", sample_path, query) == [{"a": "it's", "b": "$a"}]


def test_a_failed_query_keeps_the_earlier_output_and_never_overwrites_the_database(sample_copy, tmp_path):
    (tmp_path / "rows.csv").write_text("earlier")
    assert run("sql", sample_copy, "from nothing", "-o", tmp_path / "rows.csv").exit_code == 1
    assert (tmp_path / "rows.csv").read_text() == "earlier"
    database = sample_copy.rename(tmp_path / "corpus.db")
    assert "database itself" in run("words", database, "-o", database).stderr


def test_printing_sql_never_trains(sample_copy):
    assert "changes nothing" in run("connect", "train", sample_copy, "--sql").stderr
    assert run_json("sql", sample_copy, "from builds") == []


def test_sql_writes_only_when_allowed_and_all_or_nothing(sample_copy):
    create = "create table mine as select 1 as a"
    assert "--write" in run("sql", sample_copy, create).stderr
    assert run("sql", sample_copy, f"{create}; from nothing", "--write").exit_code == 1
    assert run("sql", sample_copy, create, "--write", "--sql").stdout.strip() == create
    assert run_json("sql", sample_copy, f"{create}; from mine", "--write") == [{"a": 1}]
    assert run_json("sql", sample_copy, "describe mine")[0]["column_name"] == "a"
