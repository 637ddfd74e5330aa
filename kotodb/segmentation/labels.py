"""A few characteristic words for each segment."""

from collections.abc import Collection, Sequence

import numpy as np

from kotodb.segmentation.sentences import is_content, places_within
from kotodb.segmentation.word_model import WordModel
from kotodb.text.tokenizer import Form

_SHOWN, _CANDIDATES = 3, 6
_LONGEST_COMPOUND = 4
_LONGEST_WORD = 30


def label_segments(
    forms: Sequence[Form],
    tokens: np.ndarray,
    sizes: np.ndarray,
    texts: np.ndarray,
    model: WordModel,
    stop_words: Collection[str],
) -> list[str]:
    """`sizes` has each segment's number of tokens, and `texts` the number of the text that it is part of.

    A noun scores by tf-idf and by the segment's share of its uses in the text. UniDic's words are short
    (本能 + 寺), so each is shown in the compound that it most often stands in there.
    """
    places = {word: place for place, word in enumerate(model.vocabulary)}
    word_of = np.array([places[form.word] for form in forms], int)
    is_noun = np.array([_is_label(form, stop_words) for form in forms], bool)
    segment_of = np.arange(len(sizes)).repeat(sizes)
    nouns = np.flatnonzero(is_noun[tokens])
    keys = segment_of[nouns] * len(places) + word_of[tokens[nouns]]
    order = np.argsort(keys, kind="stable")
    nouns = nouns[order]
    pairs, first, tf = np.unique(keys[order], return_index=True, return_counts=True)
    segment, word = np.divmod(pairs, len(places))
    in_text = np.unique(texts[segment] * len(places) + word, return_inverse=True)[1]
    scores = tf * model.idf[word] * np.sqrt(tf / np.bincount(in_text, tf)[in_text])
    ranked = np.lexsort((nouns[first], -scores, segment))
    ranked = ranked[places_within(np.bincount(segment)) < _CANDIDATES]

    starts, ends = _compounds(forms, tokens, segment_of)
    spellings = [form.word for form in forms]
    labels: list[list[str]] = [[] for _ in sizes]
    for pair in ranked.tolist():
        label = labels[segment[pair]]
        if len(label) < _SHOWN and not any(model.vocabulary[word[pair]] in shown for shown in label):
            uses = nouns[first[pair] : first[pair] + min(tf[pair], 10)].tolist()
            compounds = [
                "".join([spellings[form] for form in tokens[starts[use] : ends[use]]]) for use in uses
            ]
            label.append(max(compounds, key=compounds.count))
    return ["、".join(label) for label in labels]


def _is_label(form: Form, stop_words: Collection[str]) -> bool:
    is_unit = form.pos_detail.startswith("助数詞")
    return (
        form.pos == "名詞"
        and is_content(form, stop_words)
        and not is_unit
        and len(form.word) <= _LONGEST_WORD
    )


def _compounds(
    forms: Sequence[Form], tokens: np.ndarray, segment_of: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each token, where its run of nouns starts and ends."""
    # Tokens do not record the spaces between Latin words, so those are never joined.
    is_stem = np.array(
        [
            form.pos == "名詞"
            and form.subpos != "数詞"
            and not form.word.isascii()
            and "詞可能" not in form.pos_detail
            for form in forms
        ],
        bool,
    )
    leads = is_stem | np.array([form.pos == "接頭辞" for form in forms], bool)
    is_suffix = np.array([(form.pos, form.subpos) == ("接尾辞", "名詞的") for form in forms], bool)
    joined = leads[tokens[:-1]] & (is_stem | is_suffix)[tokens[1:]] & (np.diff(segment_of) == 0)
    edges = np.flatnonzero(np.r_[True, ~joined, True])[: len(tokens) + 1]
    sizes = np.diff(edges)
    own, is_short = np.arange(len(tokens)), (sizes <= _LONGEST_COMPOUND).repeat(sizes)
    return np.where(is_short, edges[:-1].repeat(sizes), own), np.where(
        is_short, edges[1:].repeat(sizes), own + 1
    )
