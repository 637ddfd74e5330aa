"""Concordances, collocates and the characteristic words of groups."""

from kotodb.exploration.association import collocates, keyness
from kotodb.exploration.concordance import kwic

__all__ = ["collocates", "keyness", "kwic"]
