-- One row for each document and each word that occurs in it.
--
-- tf: Term frequency: occurrences in this document.
select _documents.doc_id, _words.word, _words.pos, _term_frequency.tf
from _term_frequency
inner join _words on _words.word_id = _term_frequency.word_id
inner join _documents on _documents.doc = _term_frequency.doc
