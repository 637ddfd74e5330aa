select form_id, word_id, surface, subpos, pos_detail, inflection, lemma
from _lexicon
