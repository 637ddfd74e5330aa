"""Fits the segmenter to a corpus, without labels."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np

from kotodb.database import Database
from kotodb.segmentation import examples, storage
from kotodb.segmentation.chain import fit_weights
from kotodb.segmentation.examples import Spliced
from kotodb.segmentation.features import Features, measure
from kotodb.segmentation.model import Weights, gate_features
from kotodb.segmentation.sentences import Sentences
from kotodb.segmentation.word_model import WordModel, fit_cues, fit_logistic, fit_words
from kotodb.text.tokenizer import Form

SAMPLE_TOKENS = 10_000_000
SAMPLE_TOKENS_A_DOCUMENT = 50_000
_TEXTS_A_FOLD = 200
_GATE_RIDGE = 0.3

# Where the fit starts, and what a corpus too small to splice is left with. In the order of features.NAMES.
_PRIOR = Weights(
    topics=np.array([3, 1.5, 0.5, 3, 0, -3.5, -6.5, 0, -2, -1, -1, 0, 0, 0]),
    sections=np.array([0, 1, 0.5, 0.3, -1, -2, -2, 0, -1, -1, -1, 1, 1, 0.5]),
    gate=np.array([-1.5, -5, 2, 3, -1, 2]),
)


@dataclass(frozen=True)
class _Sample:
    sentences: Sentences
    starts_paragraph: np.ndarray
    is_prose: np.ndarray
    """Ends like a sentence, unlike a heading or an item of a list."""
    folds: list[list[np.ndarray]]
    """The documents of each half, in a seeded order, as rows of `sentences`."""


def fit_segmenter(db: Database) -> None:
    """Stores word models of the whole corpus and of each half, and the weights of the evidence.

    The weights are fitted on texts spliced from each half, as seen by the other half's word model.
    """
    sample = _read_sample(db)
    first, second = sample.folds
    with ThreadPoolExecutor(db.store.resources.jobs) as pool:
        models = pool.map(partial(fit_words, sample.sentences), (first + second, first, second))
        cues = list(pool.map(partial(_cues, sample), sample.folds))
    whole, of_first, of_second = models
    whole = replace(whole, cues=(cues[0] + cues[1]) / 2)
    excluding = {0: replace(of_second, cues=cues[1]), 1: replace(of_first, cues=cues[0])}
    with db.writing():
        storage.save(db.store, {**excluding, storage.NEW_TEXT: whole}, _fit_weights(sample, excluding))


def _read_sample(db: Database) -> _Sample:
    db.materialize("_sampled", "segmentation/sample", total=SAMPLE_TOKENS, each=SAMPLE_TOKENS_A_DOCUMENT)
    rows, forms = db.arrow("segmentation/sample_sentences"), db.arrow("segmentation/sample_forms")
    tokens = db.arrow("segmentation/sample_tokens", each=SAMPLE_TOKENS_A_DOCUMENT)
    db.store.execute("drop table _sampled")
    number, sentence, position, form_id = (column.to_numpy() for column in tokens.columns)
    # The models are as wide as their vocabulary, which must not grow with the rest of the corpus.
    forms = forms.filter(np.isin(forms["form_id"].to_numpy(), form_id, kind="table"))
    document, fold, paragraph, is_prose = (column.to_numpy() for column in rows.columns)
    starts = np.flatnonzero(np.diff(document, prepend=-1))
    # Placing the tokens here is several times faster than sorting them in SQL.
    token_counts = np.bincount(number, minlength=len(starts))
    place_of = np.zeros(forms["form_id"].to_numpy().max(initial=0) + 1, np.int32)
    place_of[forms["form_id"].to_numpy()] = np.arange(len(forms))
    in_order = np.empty(len(tokens), np.int32)
    in_order[(np.cumsum(token_counts) - token_counts - 1)[number] + position] = place_of[form_id]
    sizes = np.bincount((starts - 1)[number] + sentence, minlength=len(rows))
    known = list(map(Form, *(forms[name].to_pylist() for name in Form._fields)))
    documents = np.split(np.arange(len(rows)), starts)[1:]
    return _Sample(
        Sentences.of(known, in_order, sizes, storage.stop_words(db.store)),
        np.diff(paragraph, prepend=0) != 0,
        is_prose,
        [[rows for rows in documents if fold[rows[0]] == half] for half in (0, 1)],
    )


def _cues(sample: _Sample, documents: list[np.ndarray]) -> np.ndarray:
    rows = np.concatenate([np.zeros(0, int), *(document[1:] for document in documents)])
    rows = rows[sample.is_prose[rows] & sample.is_prose[rows - 1]]
    return fit_cues(sample.sentences, rows, sample.starts_paragraph)


def _fit_weights(sample: _Sample, excluding: dict[int, WordModel]) -> Weights:
    random = np.random.default_rng(0)
    prose = [[rows[sample.is_prose[rows]] for rows in fold] for fold in sample.folds]

    def spliced(make: Callable[[list[np.ndarray]], Iterator[Spliced]]) -> tuple[Features, np.ndarray] | None:
        parts, runs = [], []
        for fold, model in excluding.items():
            if texts := list(islice(make(prose[fold]), _TEXTS_A_FOLD)):
                rows = [np.concatenate(text) for text in texts]
                parts.append(
                    measure(sample.sentences[np.concatenate(rows)], np.array(list(map(len, rows))), model)
                )
                runs += [len(run) for text in texts for run in text]
        return (Features.joined(parts), np.array(runs)) if parts else None

    mixed = spliced(lambda documents: examples.unrelated_runs(documents, random))
    shuffled = spliced(
        lambda documents: examples.shuffled_sections(documents, sample.starts_paragraph, random)
    )
    whole = spliced(lambda documents: examples.untouched(documents, random))
    topics = fit_weights(*mixed, _PRIOR.topics) if mixed else _PRIOR.topics
    sections = fit_weights(*shuffled, _PRIOR.sections) if shuffled else _PRIOR.sections
    gate = _PRIOR.gate
    if mixed and whole:
        design = np.vstack([gate_features(features, topics) for features, _ in (mixed, whole)])
        gate = fit_logistic(design, np.arange(len(design)) < len(mixed[0].sizes), _GATE_RIDGE, steps=10)
    return Weights(topics, sections, gate)
