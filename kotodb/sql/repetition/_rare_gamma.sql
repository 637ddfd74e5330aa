-- P(2|1) over all the words that at most ten documents have: what to expect of a word of which little is known.
select (coalesce(sum(case when k >= 2 then ddf end), 0) + 0.5e0) / (coalesce(sum(ddf), 0) + 1) as rare_gamma
from _pooled_counts
where is_rare
