-- The texts of the documents $docs. The range lets DuckDB skip most of the table.
select doc, string_agg(text, '' order by sentence) as text
from _sentences
where doc between $first and $last and doc in (select unnest($docs))
group by doc
