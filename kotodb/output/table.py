"""Aligned tables for people."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len, chop_cells

# Control characters could move the cursor or recolour the terminal, and direction marks reorder a row.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_GAP = "  "
_NARROWEST = 12


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def text_table(
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    width: int | None = None,
    right_aligned: Sequence[str] = (),
) -> str:
    """Numbers are rounded and aligned right. Text wraps to fit `width`; nothing is cut."""
    by_column = [[row[place] for row in rows] for place in range(len(columns))]
    numeric = [any(_is_number(value) for value in values) for values in by_column]
    cells = [[printable(name), *_shown(values)] for name, values in zip(columns, by_column, strict=True)]
    widths = [max(map(cell_len, texts)) for texts in cells]
    wrappable = [place for place in range(len(columns)) if not numeric[place]]
    while width and wrappable and (excess := sum(widths) + len(_GAP) * (len(widths) - 1) - width) > 0:
        widest = max(wrappable, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST:
            break
        widths[widest] = max(_NARROWEST, widths[widest] - max(1, min(excess, widths[widest]) // 4))
    right = [is_number or name in right_aligned for name, is_number in zip(columns, numeric, strict=True)]

    def lines(texts: Sequence[str]) -> list[str]:
        pieces = [
            [text] if cell_len(text) <= size else chop_cells(text, size)
            for text, size in zip(texts, widths, strict=True)
        ]
        return [
            _GAP.join(map(_padded, line, widths, right)).rstrip()
            for line in zip_longest(*pieces, fillvalue="")
        ]

    header, *body = map(lines, zip(*cells, strict=True))
    rule = _GAP.join("-" * size for size in widths)
    return "\n".join([*header, rule, *(line for row in body for line in row)])


def _padded(text: str, width: int, right: bool) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _shown(values: Sequence[Any]) -> list[str]:
    largest = max((abs(value) for value in values if isinstance(value, float)), default=0)
    decimals = 1 if largest >= 1000 else 2 if largest >= 100 else 3

    def shown(value: Any) -> str:
        if isinstance(value, float):
            too_small = 0 < abs(value) < 0.01 and largest < 100
            return (
                f"{value:.2g}"
                if too_small
                else f"{value:.6g}"
                if abs(value) >= 1e12
                else f"{value:.{decimals}f}"
            )
        if isinstance(value, bool):
            return str(value).lower()
        return "" if value is None else printable(str(value))

    return list(map(shown, values))
