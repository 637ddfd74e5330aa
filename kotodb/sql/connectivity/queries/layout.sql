-- Where each counted sentence below unit $units stands.
select
    unit,
    dense_rank() over (order by place) - 1 as document,
    place * 4294967296 + paragraph as paragraph,
    has_next
from connect_units
inner join connect_parts using (doc)
where part = 'counting' and unit < $units
order by unit
