-- Each document's half of the corpus, and its place in a seeded order. Both depend on its id alone.
select doc, doc_id, case when right(md5(doc_id), 1) < '8' then 0 else 1 end as fold, md5(doc_id) as draw
from _documents
