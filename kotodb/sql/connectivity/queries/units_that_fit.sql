-- How many units it takes to reach $tokens counted tokens.
with counted as (
    select doc, sum(tokens) over (order by place) - tokens as tokens_before
    from connect_documents
    inner join connect_parts using (doc)
    where part = 'counting'
)

select max(unit) + 1
from connect_units
inner join counted using (doc)
where tokens_before < $tokens
