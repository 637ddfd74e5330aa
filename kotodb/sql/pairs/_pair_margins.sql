-- Each word's totals in pair_counts, worked out from sentence sizes without forming the pairs.
--
-- @stored as a sum of as_first, as_second
with sizes as (
    select slot, count(*) as size
    from _pair_words
    group by slot
),

neighbours as (
    select here.slot, coalesce(later.size, 0) as words_after, coalesce(earlier.size, 0) as words_before
    from sizes as here
    left join sizes as later on later.slot = here.slot + 1
    left join sizes as earlier on earlier.slot = here.slot - 1
)

select
    _pair_words.spelling_id,
    cast(sum(neighbours.words_after) as bigint) as as_first,
    cast(sum(neighbours.words_before) as bigint) as as_second
from _pair_words
inner join neighbours on neighbours.slot = _pair_words.slot
group by _pair_words.spelling_id
