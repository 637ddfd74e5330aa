"""Checks of what the user chose, and the one filter on the words that rankings show."""

from collections.abc import Collection, Sequence
from typing import Any

from kotodb.database import Database
from kotodb.errors import KotodbError

_GRAMMAR = ("助詞", "助動詞", "接続詞", "代名詞", "連体詞", "補助記号", "記号", "空白")
_MEANINGFUL = ("名詞", "動詞", "形容詞", "形状詞", "副詞", "感動詞", "接頭辞", "接尾辞")
_STOP_WORDS_NAMED = 40


def require_choice(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise KotodbError(f"--{option} cannot be {value}; choose from {', '.join(choices)}")


def require_positive(**options: int | None) -> None:
    for name, value in options.items():
        if value is not None and value < 1:
            raise KotodbError(f"--{name.replace('_', '-')} must be at least 1")


def word_filter(db: Database, pos: Sequence[str], include_all: bool) -> tuple[dict[str, Any], list[str]]:
    """The values for the query `exploration/listed_words`, and notes on what it leaves out."""
    chosen = [pos] if isinstance(pos, str) else list(pos)
    for tag in chosen:
        require_choice("pos", tag, _MEANINGFUL + _GRAMMAR)
    hidden = [] if chosen or include_all else list(_GRAMMAR)
    notes = []
    if left_out := [tag for tag in _MEANINGFUL + _GRAMMAR if tag not in chosen] if chosen else hidden:
        notes.append(f"Parts of speech left out (--pos chooses): {' '.join(left_out)}")
    stop_words = [word for (word,) in db.store.rows("select word from stop_words order by word")]
    if stop_words and not include_all:
        more = len(stop_words) - _STOP_WORDS_NAMED
        rest = f" and {more:,} more in the table stop_words" if more > 0 else ""
        notes.append(
            f"Stop words left out (--all shows them): {' '.join(stop_words[:_STOP_WORDS_NAMED])}{rest}"
        )
    return {"pos": chosen, "hidden_pos": hidden, "include_all": include_all}, notes
