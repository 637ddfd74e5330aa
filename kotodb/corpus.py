"""The Python API, which the command line also uses."""

from kotodb import editing, inspection, word_list
from kotodb.database import Database


class Corpus(Database):
    """An open database. Its methods mirror the commands; each is a function that takes the database first."""

    load = editing.load
    remove = editing.remove
    set_vocabulary = editing.set_vocabulary

    info = inspection.info
    sql = inspection.sql

    words = word_list.words
