-- Documents by their number of tokens, in bands that double.
with lengths as (
    select cast(floor(log2(sum(tf))) as integer) as band from _term_frequency group by doc
),

bands as (
    select unnest(generate_series(min(band), max(band))) as band from lengths
)

select format('{:,}', cast(2 ** band as bigint)) as tokens_from, count(lengths.band) as documents
from bands
left join lengths using (band)
group by band
order by band
