-- Each stored document's half and length.
select doc, doc_id, fold, sum(length(text)) as characters
from _document_halves
inner join _sentences using (doc)
group by doc, doc_id, fold
order by doc
