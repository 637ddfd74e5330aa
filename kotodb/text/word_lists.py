"""The user's lists of words, as typed, made ready for the tokenizer."""

import re
from collections.abc import Iterable, Mapping, Sequence

from kotodb.errors import KotodbError
from kotodb.text.normalize import normalize
from kotodb.text.tokenizer import Tokenizer

_SEPARATOR = re.compile("[,，、;；\t]")


def entries(words: Iterable[str]) -> set[str]:
    return set(map(normalize, [words] if isinstance(words, str) else words)) - {""}


def synonym_group(line: str) -> list[str]:
    """The words of a line. Spaces separate them only where nothing else does, so a name may have one."""
    return [word.strip('" ') for word in _SEPARATOR.split(line)] if _SEPARATOR.search(line) else line.split()


def merge_synonyms(groups: Iterable[Sequence[str]], earlier: Mapping[str, str]) -> dict[str, str]:
    """Variant to the first word of its group, with chains followed to their end."""
    targets = dict(earlier)
    for group in groups:
        words = list(filter(None, map(normalize, group)))
        if len(words) == 1:
            raise KotodbError(
                f"the synonym {words[0]} stands alone; write a word and its variants: 子供,子ども"
            )
        for variant in words[1:]:
            if variant != words[0] and targets.setdefault(variant, words[0]) != words[0]:
                raise KotodbError(
                    f"{variant} is listed as a synonym of both {targets[variant]} and {words[0]}"
                )
    merged = {}
    for variant in sorted(targets):
        word, passed = variant, set()
        while word in targets:
            if word in passed:
                raise KotodbError(f"the synonyms {word} and {targets[word]} are merged into each other")
            passed.add(word)
            word = targets[word]
        merged[variant] = word
    return merged


def ineffective_stop_words(tokenizer: Tokenizer, words: Iterable[str]) -> list[str]:
    split = [word for word in sorted(words) if len(tokenizer.analyze(word)) > 1]
    if not split:
        return []
    return [
        f"{len(split):,} stop words are more than one word to the dictionary ({', '.join(split[:5])}); "
        "give base forms, or keep them whole with --keep."
    ]
