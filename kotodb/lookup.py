"""From what the user typed to the corpus's words."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kotodb import models
from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.text.normalize import normalize

if TYPE_CHECKING:
    from kotodb.text.tokenizer import Form


@dataclass(frozen=True)
class Found:
    words: tuple[str, ...]
    """One base form, or several in a row if the dictionary splits what was typed."""
    note: str | None = None


def find_word(db: Database, typed: str) -> Found:
    """Finds a base form, an inflected form, a lemma or a synonym. A compound comes back in its parts."""
    if found := known_word(db, typed):
        return found
    raise absent(db, typed)


def known_word(db: Database, typed: str) -> Found | None:
    """As `find_word`, with None for a word that the corpus lacks."""
    text = normalize(typed)
    if not text:
        raise KotodbError("the word is empty")
    spelled = db.store.rows(models.query_text("corpus/spelled"), {"text": text})
    if spelled and spelled[0][1] == 1:
        return Found((text,))
    forms = [] if spelled and spelled[0][1] == 2 else _without_endings(db.tokenizer.analyze(text))
    if len(forms) > 1 and not spelled:
        return Found(tuple(form.word for form in forms))
    if len(forms) == 1 and db.store.value("select count(*) from words where word = ?", [forms[0].word]):
        word = forms[0].word
    elif spelled:
        word = spelled[0][0]
    else:
        return None
    return Found((word,), f"{typed} is counted as {word}.")


def find_single_word(db: Database, typed: str) -> Found:
    found = find_word(db, typed)
    if len(found.words) > 1:
        raise KotodbError(
            f"the dictionary splits {typed} into {' + '.join(found.words)}: ask for a part, or keep it whole "
            "with `kotodb vocabulary --keep`"
        )
    return found


def absent(db: Database, typed: str) -> KotodbError:
    similar = [word for (word,) in db.rows("corpus/similar", text=normalize(typed))]
    place = "this part of the corpus" if db.scope else "the corpus"
    return KotodbError(
        f"{typed} does not occur in {place}" + (f"; similar words: {', '.join(similar)}" if similar else "")
    )


def _without_endings(forms: "list[Form]") -> "list[Form]":
    """食べていました is 食べる."""
    inflecting = next(
        (place for place, form in enumerate(forms) if form.pos in ("動詞", "形容詞")), len(forms)
    )
    endings = forms[inflecting + 1 :]
    if all(
        form.pos == "助動詞" or form.subpos == "接続助詞" or form.word in ("いる", "ない") for form in endings
    ):
        return forms[: inflecting + 1]
    return forms
