-- The content words whose counts look prescribed by a form, each at the k where the evidence is strongest.
--
-- Text that people write freely mixes documents that are more and less about a word, so P(k+1|k) rises and
-- ddf(k) lies under the geometric mean of its neighbours. An exception must be five standard errors wide,
-- and well past what random placement gives, since a large corpus makes any small one count.
with neighbours as (
    select
        word,
        pos,
        k,
        ddf,
        df,
        df - ddf as df_after,
        p_repeat,
        coalesce(lag(df) over upward, documents) as df_before,
        coalesce(lag(ddf) over upward, documents - df) + 0.5e0 as ddf_before,
        coalesce(lead(ddf) over upward, 0) + 0.5e0 as ddf_after
    from document_frequency
    cross join _corpus_size
    window upward as (partition by word, pos order by k)
),

measured as (
    select
        *,
        cast(df as double) / df_before as p_before,
        -- Katz's assumption: one chance for both steps.
        cast(df + df_after as double) / (df_before + df) as p_level,
        sqrt(ddf_before * ddf_after) as ddf_between,
        -- No mixture of Poisson distributions exceeds the root, whatever the documents' lengths.
        ddf > 1.25 * sqrt(ddf_before * ddf_after * (k + 1) / k) as stands_out
    from neighbours
    where ddf >= 5
),

tested as (
    select
        *,
        -- The root of the likelihood ratio statistic for two proportions.
        case when stands_out and p_repeat < p_before then sqrt(2 * (
            df * ln(p_before / p_level)
            + coalesce((df_before - df) * ln(nullif(1 - p_before, 0) / (1 - p_level)), 0)
            + coalesce(df_after * ln(nullif(p_repeat, 0) / p_level), 0)
            + ddf * ln((1 - p_repeat) / (1 - p_level))
        )) else 0 end as fall,
        -- A word in few documents has little room to fall, but it should rise as other rare words do.
        case when p_repeat <= least(p_before, rare_gamma / 2) then sqrt(2 * (
            coalesce(df_after * ln(nullif(p_repeat, 0) / rare_gamma), 0)
            + ddf * ln((1 - p_repeat) / (1 - rare_gamma))
        )) else 0 end as stall,
        case
            when stands_out
                then ln(ddf / ddf_between) / sqrt(1e0 / ddf + 0.25 / ddf_before + 0.25 / ddf_after)
            else 0
        end as pile
    from measured
    cross join (select max(rare_gamma) as rare_gamma from _pooled_steps)
)

select
    _word_classes.word_id,
    tested.word,
    tested.pos,
    k,
    ddf,
    p_before,
    p_repeat,
    case when k > 1 and pile > 0 then 'piles up' else 'falls' end as pattern,
    greatest(fall, stall, pile) as z
from tested
inner join _word_classes on _word_classes.word = tested.word and _word_classes.pos = tested.pos
where word_class = 'content' and greatest(fall, stall, pile) >= 5
qualify row_number() over (partition by tested.word, tested.pos order by z desc, k) = 1
