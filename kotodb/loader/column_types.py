"""Useful types for metadata, which is stored as text.

A column gets a type only if every value in it has that type. Nothing turns into NULL but the marks
that other tools write for a missing value.
"""

import re
import unicodedata

import duckdb

from kotodb.quoting import identifier

_CODE_WORDS = {"id", "ids", "code", "zip", "zipcode", "postcode", "tel", "phone", "fax", "isbn", "sku"}
_CODE_WORDS |= {"revid", "userid", "docid", "version"}
_CODE_NAME = re.compile(r"コード(?!数)|番号|電話$|〒|型番|品番|バージョン|識別子")

_WIDE = "０１２３４５６７８９，．－−／：（）\u3000"
_NARROW = "0123456789,.--/:() "
_YEAR_BEFORE_ERA = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867}
_YEAR_BEFORE_ERA |= {"R": 2018, "H": 1988, "S": 1925}
_ERA = "|".join(_YEAR_BEFORE_ERA)

# 15 digits are what a double, and so a BI tool, holds exactly.
_INTEGER = r"(0|-?[1-9]\d{0,14}|-?[1-9]\d{0,2}(,\d{3}){1,4})(\.0+)?"
_DECIMAL = r"-?(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)\.\d+|-?[1-9](\.\d+)?[eE][-+]\d\d"
_DATE = rf"([12]\d{{3}}|({_ERA})([1-9]\d?|0[1-9]|元))[-/.年]\d\d?[-/.月]\d\d?日?( ?\([月火水木金土日]\))?"
_TIME = r"[ T]?(\d\d?:\d\d(:\d\d(\.\d{1,6})?)?|\d\d?時\d\d?分(\d\d?秒)?)"
_YEAR_LAST = r"\d\d?[-/.]\d\d?[-/.][12]\d{3}"
_NAMED_MONTH = r"\d\d?[- ][A-Za-z]{3,9}[- ][12]\d{3}|[A-Za-z]{3,9} \d\d?, [12]\d{3}"
_MISSING = r"(?i)n/?a|nan|nat|null|#(n/a|div/0!|value!|ref!|num!|name[?])"
_ORDERS = {"month first": "%m/%d", "day first": "%d/%m"}
# What a bare cast reads, which is many times quicker.
_PLAIN = r"-?\d+(\.\d+)?|(?i:true|false)|\d{4}(-\d\d?-|/\d\d?/)\d\d?([ T]\d\d?:\d\d(:\d\d(\.\d+)?)?)?"
_TYPED_START = rf"^[ \x{{3000}}]*([-−－#\d０-９]|{_ERA}|[A-Za-z/]{{1,9}}([ \x{{3000}}]|$))"


def typed_columns(connection: duckdb.DuckDBPyConnection, table: str, columns: list[str]) -> dict[str, str]:
    """For each VARCHAR column of `table` that has a value, SQL that gives it in its useful type."""
    if not columns:
        return {}
    values = ", ".join(map(identifier, columns))
    rows = connection.execute(f"""
        with cells as (
            select unnest(range({len(columns)})) as position, unnest([{values}]) as value from {table}
        ), spellings as (
            -- Names, addresses and prose collapse into one row, and are spared the patterns below.
            select distinct position,
                if(strlen(value) <= 80 and regexp_matches(value, '{_TYPED_START}'), value, 'text') as value
            from cells where cells.value is not null
        ), narrowed as (
            select position, regexp_full_match(value, '{_PLAIN}') as plain,
                case when plain then value else {_narrow("value")} end as narrow
            from spellings
        )
        select position, list(distinct {_kind("narrow", "plain")}), bool_and(plain)
        from narrowed group by position order by position
    """).fetchall()
    return {
        columns[position]: _typed(columns[position], set(kinds), plain) for position, kinds, plain in rows
    }


def _names_a_code(name: str) -> bool:
    name = unicodedata.normalize("NFKC", name)
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)
    return bool(_CODE_NAME.search(name)) or any(word.lower() in _CODE_WORDS for word in words)


def _narrow(value: str) -> str:
    return f"trim(translate({value}, '{_WIDE}', '{_NARROW}'))"


def _number(value: str) -> str:
    return f"replace({value}, ',', '')"


def _iso(value: str) -> str:
    """A year-first date or time, respelled for a cast."""
    eras = " ".join(f"when '{era}' then {year}" for era, year in _YEAR_BEFORE_ERA.items())
    offset = f"case regexp_extract({value}, '^({_ERA})') {eras} else 0 end"
    year = rf"try_cast(regexp_extract(replace({value}, '元', '1'), '\d+') as integer) + {offset}"
    rest = rf"regexp_replace({value}, '^[^-/.年]+.(\d+).(\d+)日?( ?\(.\))?[ T]?', '-\1-\2 ')"
    clock = rf"regexp_replace(translate({rest}, '時分秒Z', '::'), ' (\d+:\d+):?(\+00:00)?$', ' \1:00')"
    return f"trim(cast({year} as varchar) || replace({clock}, '+00:00', ''))"


def _year_last(value: str, order: str) -> str:
    return f"cast(try_strptime(translate({value}, '-.', '//'), '{order}/%Y') as date)"


def _named_month(value: str) -> str:
    spellings = "['%d %b %Y', '%d %B %Y', '%b %d, %Y', '%B %d, %Y']"
    return f"cast(try_strptime(replace({value}, '-', ' '), {spellings}) as date)"


def _kind(value: str, plain: str) -> str:
    def matches(pattern: str) -> str:
        return f"regexp_full_match({value}, '{pattern}')"

    digits = rf"length(regexp_replace({value}, '[eE].*|\D', '', 'g'))"
    exact = f"{digits} <= 15 or cast(try_cast({value} as double) as varchar) = {value}"
    month_first, day_first = (f"{_year_last(value, order)} is not null" for order in _ORDERS.values())
    return rf"""case
        when {matches(_INTEGER)} then 'integer'
        when {matches(_DECIMAL)} then case when {exact} then 'decimal' else 'text' end
        when {matches("(?i)true|false")} then 'boolean'
        when {matches(rf"{_DATE}({_TIME}(Z|[+]00:00)?)?")} then case
            when try_cast(case when {plain} then {value} else {_iso(value)} end as timestamp) is null
                then 'text'
            when {matches(f"{_DATE}([ T]0?0:00(:00([.]0+)?)?)?")} then 'date'
            when {matches(".*(Z|[+]00:00)")} then 'utc'
            else 'time' end
        when {matches(_YEAR_LAST)} then case
            when {month_first} and {day_first} then 'either order'
            when {month_first} then 'month first'
            when {day_first} then 'day first'
            else 'text' end
        when {matches(_NAMED_MONTH)} then
            case when {_named_month(value)} is null then 'text' else 'named month' end
        when {matches(_MISSING)} then 'missing'
        else 'text' end"""


def _typed(name: str, kinds: set[str], plain: bool) -> str:
    column = identifier(name)
    if _names_a_code(name) or kinds == {"missing"}:
        return column
    value = column if plain else _narrow(column)
    if "missing" in kinds:
        # A cast would turn the text NaN into the number.
        value, kinds = f"regexp_replace({value}, '^(?i)nan$', '')", kinds - {"missing"}
    number, moment = (column, column) if plain else (_number(value), _iso(value))
    for allowed, sql_type, respelled in [
        ({"boolean"}, "boolean", value),
        ({"integer"}, "bigint", number),
        ({"integer", "decimal"}, "double", number),
        ({"date"}, "date", moment),
        ({"date", "time"}, "timestamp", moment),
        ({"utc"}, "timestamp", moment),
    ]:
        if kinds <= allowed:
            return f"try_cast({respelled} as {sql_type})"
    if kinds == {"named month"}:
        return _named_month(value)
    # 01/02/2024 is a date only beside one, such as 01/25/2024, that settles the order.
    for kind, order in _ORDERS.items():
        if kinds - {"either order"} == {kind}:
            return _year_last(value, order)
    return column
