"""The one filter on the words that rankings show."""

from collections.abc import Sequence
from typing import Any

from kotodb.database import Database
from kotodb.text.parts_of_speech import GRAMMAR, TAGS, chosen_tags

_STOP_WORDS_NAMED = 40


def word_filter(db: Database, pos: Sequence[str], include_all: bool) -> tuple[dict[str, Any], list[str]]:
    """The values for the query `exploration/listed_words`, and notes on what it leaves out."""
    chosen = chosen_tags(pos)
    hidden = [] if chosen or include_all else list(GRAMMAR)
    notes = []
    if left_out := [tag for tag in TAGS if tag not in chosen] if chosen else hidden:
        notes.append(f"Parts of speech left out (--pos chooses): {' '.join(left_out)}")
    stop_words = [word for (word,) in db.store.rows("select word from stop_words order by word")]
    if stop_words and not include_all:
        more = len(stop_words) - _STOP_WORDS_NAMED
        rest = f" and {more:,} more in the table stop_words" if more > 0 else ""
        notes.append(
            f"Stop words left out (--all shows them): {' '.join(stop_words[:_STOP_WORDS_NAMED])}{rest}"
        )
    return {"pos": chosen, "hidden_pos": hidden, "include_all": include_all}, notes
