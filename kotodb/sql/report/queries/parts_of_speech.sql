-- The commonest parts of speech.
select pos, cast(sum(cf) as bigint) as tokens, count(*) as words
from words
group by pos
order by tokens desc, pos
limit 10
