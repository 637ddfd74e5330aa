-- N, the number of documents.
select count(*) as documents
from _documents
