import csv
import datetime
import io
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kotodb.errors import KotodbError
from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import read_rows, stream


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def parquet(table):
    pq.write_table(table, buffer := io.BytesIO())
    return buffer.getvalue()


def delimited(rows, separator=","):
    csv.writer(buffer := io.StringIO(), delimiter=separator).writerows([rows[0], *map(dict.values, rows)])
    return buffer.getvalue()


WRITERS = {
    "a.jsonl": lambda rows: "".join(json.dumps(row, default=str) + "\n" for row in rows),
    "a.json": lambda rows: json.dumps(rows, default=str, indent=1, ensure_ascii=False),
    "wrapped.json": lambda rows: json.dumps({"message": "ok", "data": rows}, default=str),
    "a.csv": lambda rows: delimited(rows).encode("utf-8-sig"),
    "semicolons.csv": lambda rows: delimited(rows, ";"),
    "a.tsv": lambda rows: delimited(rows, "\t"),
    "unicode.txt": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "a.xlsx": lambda rows: workbook(Sheet1=[list(rows[0]), *(list(row.values()) for row in rows)]),
    "a.parquet": lambda rows: parquet(pa.Table.from_pylist(rows)),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_documents(read, name):
    day = datetime.date(2024, 1, 5)
    rows = [
        {"ID": "007", "Title": "猫", "本文": ' 猫は"鳴く", \n眠る。', "日付": day, "点": 3, "率": 0.1},
        {"ID": "8", "Title": None, "本文": None, "日付": None, "点": None, "率": 2.5},
    ]
    assert [(d.id, d.row, d.title, d.text, d.metadata) for d in read(name, WRITERS[name](rows))] == [
        ("007", 1, "猫", rows[0]["本文"], {"日付": "2024-01-05", "点": "3", "率": "0.1"}),
        ("8", 2, None, "", {"率": "2.5"}),
    ]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv", "a.tsv", "a.parquet"])
@settings(derandomize=True, max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('猫a ,;|\t"\r\n\\\0𠮷'), min_size=1, max_size=5))
def test_any_text_comes_back_exactly(texts, name, written):
    rows = [{"id": number, "text": text} for number, text in enumerate(written)]
    assert texts(name, WRITERS[name](rows), encoding="utf-8") == written


@pytest.mark.parametrize("name", WRITERS)
def test_read_rows_gives_every_row(write, name):
    rows = [{"id": 1, "First": "猫。", "second": None}, {"id": 2, "First": None, "second": "犬。"}]
    path = write(name, WRITERS[name](rows))
    found = list(read_rows(path, ["first", "second"], ReadOptions()))
    assert found == [{"first": "猫。", "second": ""}, {"first": "", "second": "犬。"}]
    with pytest.raises(KotodbError, match="no column named 'third'"):
        list(read_rows(path, ["first", "third"], ReadOptions()))


@pytest.mark.parametrize(
    "content",
    [
        "アンケート結果\n作成日,2024/1/5\n\nid,性別,text\n1,男,猫。\n,,\n2,女,犬。\n",
        "アンケート結果,,\n番号,性別,Q1\n1,男,猫。\n2,女,犬。\n",
        "sep=;\nid;text\n1;猫。\n2;犬。\n",
        'id, text\n1, "猫。"\n2, 犬。\n',
        "ID,ＴＥＸＴ \r1,猫。\r2,犬。",
        "id,text\n1,猫。\n\ufeffid,text\n2,犬。\n",
        "text" + "," * 3000 + "\n猫。\n犬。\n",
        ",text\n0,猫。\n1,犬。\n",
        "id,text,memo\n1,猫。\n2,犬。,a,,\n",
        "調査\n\ntext\n猫。\n犬。\n",
        "ご意見をお聞かせください。\n猫。\n犬。\n",
        "回答,理由\nはい,猫。\nいいえ,犬。\n",
        "url,氏名,Q1\nhttps://example.com/a/very/long/address/indeed,山田太郎,猫。\n,鈴木花子,犬。\n",
    ],
)
def test_tables_as_people_save_them(read, content):
    assert [(d.row, d.text) for d in read("a.csv", content)] == [(1, "猫。"), (2, "犬。")]


def test_a_value_that_is_a_usual_name_is_no_header(texts):
    assert texts("a.csv", "種別,Q1\n見出し,猫。\n本文,犬。\n") == ["猫。", "犬。"]


def test_a_single_column_keeps_its_commas(texts):
    assert texts("a.csv", 'text\n猫,犬\n"鳥,魚"\n') == ["猫,犬", "鳥,魚"]


def test_tsv_without_quoting(texts):
    assert texts("a.tsv", 'id\ttext\n1\t"猫"と言う。\n2\t"犬"\n') == ['"猫"と言う。', '"犬"']


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Q1,Q2\n猫です。,犬です。\n", "--text; the columns are Q1, Q2"),
        ("a.csv", "text,text\n猫,犬\n", "text, text_2 with --text"),
        ("a.csv", 'id,text\n1,猫\n2,"犬\n3,鳥\n', "line 3: a quoted cell is not closed"),
        ("a.tsv", 'id\ttext\n1\t"猫\n', "line 2: a quoted cell is not closed"),
        ("a.csv", "id,text\n1,猫,犬\n", "line 2: 3 cells under 2"),
        ("a.csv", "id,text,age\n1,猫,3\n2,犬", "line 3: the file stops after 2 of 3"),
        ("a.csv", "猫がいる。\n犬もいる。\n", "line 1: this row looks like data"),
        ("a.csv", "1,猫がいる\n2,犬もいる\n", "line 1: this row looks like data"),
        ("a.jsonl", '{"text": "猫"}\n\n{"text": "犬', "line 3: not valid JSON"),
        ("a.jsonl", '{"text": "猫"}\n{"body": "犬"}', "line 2: no 'text' field"),
        ("a.jsonl", '{"text": "猫"}\n7', "line 2: expected an object"),
        ("a.jsonl", '{"text": "猫", "text": "犬"}', "line 1: not valid JSON (a key appears twice"),
        ("a.jsonl", '{"text": {"ja": "猫"}}', "line 1: the text field holds nested data"),
        ("a.jsonl", '{"text": "\\ud842\\udfb7"}\n{"text": "a", "b": "\\ud842"}', "line 2: \\ud842 is a lone"),
        ("a.json", '[\n{"text": "猫"},\n{"text": "犬"}\n', "line 4: not valid JSON, or cut short"),
        ("a.json", '[\n{"text": "猫"},\n{"text": 犬}]', "line 3: not valid JSON"),
        ("a.jsonl", '{"text": "a", "b": ' + "[" * 200 + "]" * 200 + "}", "nested deeper"),
        ("a.csv", "text" + ",a" * 3000 + "\n猫\n", "line 1: over the limit of 2,000 columns"),
        ("a.json", "[" * 100_000, "nested deeper"),
        ("a.xlsx", workbook(a=[["text"], ["猫"]])[:-40], "cut short"),
        ("a.parquet", parquet(pa.table({"text": ["猫"]}))[:-4], "cut short"),
    ],
)
def test_bad_tables_are_refused_with_the_cause(refusal, name, content, message):
    found = refusal(name, content)
    assert found.startswith(name)
    assert message in found


def test_options_choose_the_columns(read):
    (document,) = read("a.csv", "No,id,Q1,Q2\n01,x,猫です。,犬です。\n", text="q2", id="no")
    assert (document.id, document.text) == ("01", "犬です。")
    assert document.metadata == {"id": "x", "Q1": "猫です。"}


def test_an_id_is_never_guessed(read):
    assert read("a.csv", "No,user_id,text\n1,2,猫\n")[0].id is None


def test_metadata_names_are_distinct(read):
    (document,) = read("a.csv", "text,key,doc_id,a,A,,a_2,title,TITLE\n猫,1,2,3,4,5,6,7,8\n", id="key")
    assert document.metadata == {
        "doc_id_2": "2",
        "a": "3",
        "A_3": "4",
        "column_6": "5",
        "a_2": "6",
        "TITLE_2": "8",
    }


def test_json_values_as_text(read):
    row = '{"id": 7, "text": ["猫", "犬"], "a": 3.0, "b": true, "c": {"d": ["猫"]}, "e": NaN, "f": %d}'
    (document,) = read("a.jsonl", row % 10**30)
    assert (document.id, document.text) == ("7", "猫\n犬")
    assert document.metadata == {"a": "3", "b": "true", "c": '{"d": ["猫"]}', "f": str(10**30)}


@pytest.mark.parametrize("size", [4, 7, 16])
def test_json_survives_any_chunk_boundary(read, monkeypatch, size):
    monkeypatch.setattr(stream, "CHUNK", size)
    rows = [{"text": "猫𠮷" * number, "a": False, "b": -1.5e-7} for number in range(1, 20)]
    documents = read("a.json", json.dumps(rows, indent=1), encoding="utf-8")
    assert [(d.text, d.line) for d in documents] == [(row["text"], 2 + 5 * n) for n, row in enumerate(rows)]


def test_parquet_values_as_text(read):
    table = pa.table(
        {
            "text": pa.array(["猫".encode()]),
            "a": pa.array([0.1], pa.float32()),
            "b": pa.array([datetime.datetime(2024, 1, 5, 9)], pa.timestamp("ns")),
        }
    )
    (document,) = read("a.parquet", parquet(table))
    assert (document.text, document.metadata) == ("猫", {"a": "0.1", "b": "2024-01-05 09:00:00"})


def test_a_sheet_is_found_beside_a_cover_and_its_rows_keep_their_numbers(read):
    rows = [[], [None, "調査"], [], [None, "id", "text"], [None, 1, "猫"]]
    (document,) = read("a.xlsx", workbook(表紙=[["調査報告"], ["総務課"]], 空=[], 回答=rows))
    assert (document.id, document.text, document.row, document.line) == ("1", "猫", 1, 5)


def test_two_tables_need_a_choice_and_are_two_sources(read, refusal):
    content = workbook(一月=[["text"], ["猫"]], 二月=[["text"], ["犬"]])
    assert "--sheet: 一月, 二月" in refusal("a.xlsx", content)
    assert "the sheets are 一月, 二月" in refusal("a.xlsx", content, sheet="三月")
    (first,), (second,) = (read("a.xlsx", content, sheet=sheet) for sheet in ("一月", "二月"))
    assert (first.text, second.text) == ("猫", "犬")
    assert first.source.path != second.source.path


def test_a_stray_far_cell_is_refused(refusal):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    book.save(buffer := io.BytesIO())
    assert "over the limit" in refusal("a.xlsx", buffer.getvalue())
