-- The documents that turned out to have text.
select doc, doc_id, source, digest, title, metadata
from _identified
where doc in (select doc from _sentences where sentence = 1)
