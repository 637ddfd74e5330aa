"""The occurrences of whatever a user types: a word, an inflected form, a compound or a phrase."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kotodb import lookup, models
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.text.normalize import normalize

LONGEST = 200


@dataclass(frozen=True)
class Phrase:
    text: str
    """What is searched for: a base form or a lemma if `is_word`, else the normalized text."""
    is_word: bool
    parameters: Mapping[str, Any]
    """The values to bind in a query made by `before`."""
    note: str | None = None

    def before(self, sql: str) -> str:
        """A query, given as text or by its file's name, with `occurrences` defined for it to read.

        That has `doc`, `paragraph`, `sentence`, `first_position` and `last_position`. For example:
        `db.rows(phrase.before("select count(*) from occurrences"), **phrase.parameters)`.
        """
        search = models.query_text("phrases/word" if self.is_word else "phrases/phrase")
        text = sql if " " in sql else models.query_text(sql)
        return f"with occurrences as materialized (\n{search}\n)\n\nselect * from (\n{text}\n)"

    def count(self, db: Database) -> int:
        """How often it occurs in the scope. Fails, naming similar words, if it never does."""
        if count := db.value(self.before("select count(*) from occurrences"), **self.parameters):
            return count
        raise lookup.absent(db, self.text)


def find_phrase(
    db: Database, typed: str, *, pos: str | None = None, lemma: bool = False, exact: bool = False
) -> Phrase:
    """Decides what to search for; `Phrase.count` tells whether it occurs.

    A word of the corpus, or an inflected form of one, finds all its forms, as the views count them.
    Other text is found wherever whole tokens spell it, with a final verb or adjective in any form if it
    was typed in its base form. `exact` finds only the text as typed; `lemma` every spelling of a word.
    """
    text = normalize(typed)
    if len(text) > LONGEST:
        raise KotodbError(f"a phrase can have at most {LONGEST} characters")
    if exact and (lemma or pos):
        raise KotodbError("--exact finds the text as it is typed, so it takes no lemma or part of speech")
    found = lookup.known_word(db, typed)
    if lemma:
        base = lookup.find_single_word(db, typed).words[0]
        name = db.store.value(models.query_text("phrases/lemma"), {"text": text, "word": base})
        note = None if name == text else f"The lemma of {typed} is {name}."
        return Phrase(name, True, {"text": name, "text_pos": pos, "is_lemma": True}, note)
    if found and len(found.words) == 1 and not exact:
        [word] = found.words
        return Phrase(word, True, {"text": word, "text_pos": pos, "is_lemma": False}, found.note)
    if pos:
        lookup.find_single_word(db, typed)  # says why it has no part of speech
    return Phrase(text, False, {"text": text.replace(" ", ""), "is_exact": exact})
