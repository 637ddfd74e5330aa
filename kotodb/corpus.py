"""The Python API, which the command line also uses."""

from kotodb import (
    connectivity,
    editing,
    exploration,
    export,
    inspection,
    keywords,
    report,
    segmentation,
    substrings,
    word_list,
)
from kotodb.database import Database
from kotodb.repetition import compare, study, templates, word


class Corpus(Database):
    """An open database. Its methods mirror the commands; each is a function that takes the database first."""

    load = editing.load
    remove = editing.remove
    set_vocabulary = editing.set_vocabulary

    info = inspection.info
    sql = inspection.sql

    words = word_list.words
    kwic = exploration.kwic
    collocates = exploration.collocates
    keyness = exploration.keyness

    katz_word = word.katz_word
    katz_study = study.katz_study
    katz_compare = compare.katz_compare
    templates = templates.templates
    keywords = keywords.keywords
    count_strings = substrings.count_strings
    substring_keywords = substrings.substring_keywords
    substrings = substrings.substrings

    connect_train = connectivity.connect_train
    connect_evaluate = connectivity.connect_evaluate
    connect_score = connectivity.connect_score
    connect_explain = connectivity.connect_explain
    connect_corpus = connectivity.connect_corpus
    segment = segmentation.segment

    report = report.report
    export = export.export
