"""Typed values as text, spelled the same whichever format they came from."""

import datetime
import json
import math
from decimal import Decimal


def cell_text(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case int():
            return str(value)
        case float():
            # NaN is how pandas writes an empty cell.
            if math.isnan(value):
                return ""
            return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)
        case Decimal():
            digits = f"{value:f}"
            return digits.rstrip("0").rstrip(".") if "." in digits else digits
        case datetime.datetime():
            return str(value).removesuffix(" 00:00:00")
        case bytes():
            # Older Parquet writers do not mark their strings as text.
            try:
                return value.decode()
            except UnicodeDecodeError:
                return value.hex()
        case list() | tuple() | dict():
            return json.dumps(value, ensure_ascii=False, default=cell_text)
    return str(value)
