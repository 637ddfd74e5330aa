-- The half of the documents on which models are tested. MD5, unlike hash(), is the same in every release.
select doc
from _documents
where md5(doc_id) >= '8'
