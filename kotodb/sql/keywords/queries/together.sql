-- The best $top keywords of all documents as one. Each document has one vote, which it shares among its
-- keywords by their scores, so that a long or repetitive text cannot dominate.
with votes as (
    select keyword, tf, score / nullif(sum(score) over (partition by doc_id), 0) as vote
    from keywords
),

totals as (
    select keyword, round(sum(vote), 6) as score, cast(sum(tf) as bigint) as tf, count(*) as df
    from votes
    group by keyword
)

select cast(row_number() over (order by score desc, keyword) as integer) as rank, keyword, score, tf, df
from totals
qualify rank <= $top
order by rank
