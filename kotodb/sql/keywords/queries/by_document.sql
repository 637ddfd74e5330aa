-- The best $top keywords of each document.
select *
from keywords
where rank <= $top
order by doc_id, rank
