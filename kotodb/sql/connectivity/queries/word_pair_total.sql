-- How many word pairs connect_pairs hold.
with sizes as (
    select unit, count(*) as size
    from connect_unit_words
    group by unit
)

select coalesce(sum(earlier.size * later.size), 0)
from connect_pairs
inner join sizes as earlier on earlier.unit = first_unit
inner join sizes as later on later.unit = second_unit
