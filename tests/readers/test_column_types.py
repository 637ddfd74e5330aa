from datetime import date, datetime

import duckdb
import pyarrow as pa
import pytest

from kotodb.loader.column_types import typed_columns

DAY = date(2024, 1, 5)


def typed(values, name='a "b"'):
    connection = duckdb.connect()
    connection.register("t", pa.table({name: pa.array(values, pa.string())}))
    expression = typed_columns(connection, "t", [name])[name]
    return [value for (value,) in connection.execute(f"select {expression} from t").fetchall()]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["0", "-12", None, "3.0"], [0, -12, None, 3]),
        (["1,234", "１２", " 5 ", "−3"], [1234, 12, 5, -3]),
        (["1", "2.50", "1e-05", "0.30000000000000004", "1,234.5"], [1.0, 2.5, 1e-5, 0.1 + 0.2, 1234.5]),
        (["1.5", "NA", "NaN", "#DIV/0!"], [1.5, None, None, None]),
        (["TRUE", "false"], [True, False]),
        (["2024-01-05", "2024-01-05 00:00:00"], [DAY, DAY]),
        (
            ["2024/1/5", "2024.1.5", "２０２４年１月５日（金）", "令和6年1月5日", "R6.1.5", "2024/1/5 0:00"],
            [DAY] * 6,
        ),
        (["平成元年1月8日", "昭和64年1月7日", "N/A"], [date(1989, 1, 8), date(1989, 1, 7), None]),
        (["5 Jan 2024", "January 5, 2024"], [DAY, DAY]),
        (["1/5/2024", "1/25/2024"], [DAY, date(2024, 1, 25)]),
        (["05.01.2024", "25.01.2024"], [DAY, date(2024, 1, 25)]),
        (["2024-01-05", "2024-01-05T09:30:00"], [datetime(2024, 1, 5), datetime(2024, 1, 5, 9, 30)]),
        (["2024/1/5 9:30", "2024年1月5日9時30分", "2024/01/05 09:30:00"], [datetime(2024, 1, 5, 9, 30)] * 3),
        (["2024年1月5日 9時30分7秒"], [datetime(2024, 1, 5, 9, 30, 7)]),
        (["2024-01-05T09:30:07Z", "2024-01-05 09:30:07+00:00"], [datetime(2024, 1, 5, 9, 30, 7)] * 2),
    ],
    ids=ascii,
)
def test_values_get_their_type(values, expected):
    found = typed(values)
    assert found == expected
    assert list(map(type, found)) == list(map(type, expected))


@pytest.mark.parametrize(
    "values",
    [
        ["7", "007"],
        ["+81"],
        ["1234567890123456789"],
        ["0.12345678901234567890123"],
        ["1,2", "1,234"],
        ["1", "約2"],
        ["1", "true"],
        ["1E5"],
        ["NA"],
        ["01/02/2024"],
        ["1/25/2024", "25/1/2024"],
        ["2024-02-30"],
        ["1-2-3"],
        ["2024-01-05T09:30:00+09:00"],
        ["2024-01-05T09:30:00Z", "2024-01-05T09:30:00"],
        ["1" + " " * 60 + "猫"],
    ],
    ids=ascii,
)
def test_what_a_type_would_change_stays_text(values):
    assert typed(values) == values


@pytest.mark.parametrize("name", ["ID", "user_id", "userId", "回答者ＩＤ", "商品コード", "郵便番号", "zip"])
def test_codes_stay_text(name):
    assert typed(["123"], name) == ["123"]


@pytest.mark.parametrize("name", ["paid", "width", "レコード数"])
def test_other_names_do_not(name):
    assert typed(["123"], name) == [123]


def test_columns_without_values_are_left_out():
    connection = duckdb.connect()
    connection.execute("create table t as select null::varchar as a, '1' as value, 'x' as position")
    assert list(typed_columns(connection, "t", ["a", "value", "position"])) == ["value", "position"]
    assert typed_columns(connection, "t", []) == {}
