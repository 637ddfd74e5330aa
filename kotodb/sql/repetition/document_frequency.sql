-- One row for each word and each k from 1 to its highest term frequency, with no gaps.
--
-- k: A number of occurrences in one document.
-- ddf: Documents with exactly k occurrences.
-- df: Documents with at least k occurrences.
-- cdf: The sum of df from k upward; at k = 1 it is the collection frequency.
-- p_repeat: P(k+1|k) = df(k+1)/df(k), the chance of one more occurrence after k; 0 at the highest k.
with observed as (
    -- Partitioned by word and pos, so that a filter on the word applies before the window.
    select
        _words.word,
        _words.pos,
        _ddf.k as observed_k,
        _ddf.ddf,
        coalesce(lead(_ddf.k) over downward, 0) + 1 as first_k,
        sum(_ddf.ddf) over downward as df,
        sum(_ddf.k * _ddf.ddf) over downward as occurrences
    from _ddf
    inner join _words on _words.word_id = _ddf.word_id
    window downward as (partition by _words.word, _words.pos order by _ddf.k desc)
),

every_k as (
    -- df is constant from just above one observed k to the next.
    select word, pos, observed_k, ddf, df, occurrences, unnest(generate_series(first_k, observed_k)) as k
    from observed
)

select
    word,
    pos,
    cast(k as integer) as k,
    cast(case when every_k.k = observed_k then ddf else 0 end as bigint) as ddf,
    cast(df as bigint) as df,
    cast(occurrences - (every_k.k - 1) * every_k.df as bigint) as cdf,
    cast(every_k.df - case when every_k.k = observed_k then every_k.ddf else 0 end as double)
        / every_k.df as p_repeat
from every_k
