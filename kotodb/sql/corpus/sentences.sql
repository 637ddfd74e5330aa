-- One row for each sentence.
--
-- text: The sentence as written, without the white space around it.
select
    _documents.doc_id,
    _sentences.paragraph,
    _sentences.sentence as sentence_id,
    regexp_replace(_sentences.text, '^[\p{Z}\p{Cc}\p{Cf}]+|[\p{Z}\p{Cc}\p{Cf}]+$', '', 'g') as text
from _sentences
inner join _documents on _documents.doc = _sentences.doc
