"""Quoting for the places where DuckDB takes no bound value: names, ATTACH, COMMENT ON and COPY."""


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"
