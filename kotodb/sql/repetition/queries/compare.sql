-- Each model on held-out documents, by word class and by df(2) in the fitted half.
--
-- The caller fits the models to one half, and supplies _halves, the counts of both.
with fitted as materialized (
    select word_id, k, or_more, poisson, katz2, katz3, xu, pooled from _log_probabilities
),

held_out as (
    select word_id, k, ddf from _halves where is_held_out
),

grouped as materialized (
    select word_id, word_class, case when df2 < 5 then 1 when df2 < 30 then 2 else 3 end as band
    from _word_counts
    inner join _word_classes using (word_id)
    where df2 > 0 and word_class <> 'symbol'
),

bands (band, label, place) as (
    values (1, '1-4', 1), (2, '5-29', 2), (3, '30+', 3), (2, '5+', 4), (3, '5+', 4)
),

-- The cost of tf given tf >= 2, in billionths of a bit: sums of integers do not depend on their order.
costs as materialized (
    select
        grouped.*,
        exactly.k,
        ddf,
        cast((repeated.poisson - exactly.poisson) / ln(2) * 1e9 as bigint) as poisson,
        cast((repeated.katz2 - exactly.katz2) / ln(2) * 1e9 as bigint) as katz2,
        cast((repeated.katz3 - exactly.katz3) / ln(2) * 1e9 as bigint) as katz3,
        cast((repeated.xu - exactly.xu) / ln(2) * 1e9 as bigint) as xu,
        cast((repeated.pooled - exactly.pooled) / ln(2) * 1e9 as bigint) as pooled
    from (select * from fitted where not or_more and k >= 2) as exactly
    inner join held_out using (word_id, k)
    inner join (select * from fitted where or_more and k = 2) as repeated using (word_id)
    inner join grouped using (word_id)
),

cases as (
    select word_class, band, 'word' as unit, word_id as id, ddf as n, poisson, katz2, katz3, xu, pooled
    from costs
    union all
    select word_class, band, 'document', doc, 1, poisson, katz2, katz3, xu, pooled
    from _term_frequency
    inner join costs on costs.word_id = _term_frequency.word_id and costs.k = _term_frequency.tf
    where tf >= 2 and doc in (select doc from _held_out_documents)
),

clusters as (
    select
        word_class,
        place,
        unit,
        cast(sum(n) as bigint) as n,
        cast([sum(n * poisson), sum(n * katz2), sum(n * katz3), sum(n * xu), sum(n * pooled)] as double[])
            as cost
    from cases
    inner join bands using (band)
    group by word_class, place, unit, id
),

savings as materialized (
    select
        word_class,
        place,
        unit,
        n,
        unnest(range(1, 6)) as model,
        cast(unnest(cost) as hugeint) as bits,
        cast(cost[list_position($models, $baseline)] - unnest(cost) as hugeint) as saved
    from clusters
),

means as (
    select
        word_class,
        place,
        model,
        count(*) as words,
        cast(sum(n) as bigint) as cases,
        sum(bits) / sum(n) / 1e9 as bits,
        sum(saved) / sum(n) / 1e9 as bits_saved
    from savings
    where unit = 'word'
    group by all
),

-- Cases that share a word or a document are not independent: each kind of cluster adds its variance.
variances as (
    select
        word_class,
        place,
        model,
        sum(cast(power((saved / 1e9 - n * bits_saved) / cases, 2) * 1e20 as hugeint)) / 1e20
            * count(*) / nullif(count(*) - 1, 0) as variance
    from savings
    inner join means using (word_class, place, model)
    group by word_class, place, model, unit
),

margins as (
    select
        word_class,
        place,
        model,
        case when count(variance) = 2 then 1.96 * sqrt(sum(variance)) end as margin
    from variances
    group by all
),

misses as (
    select
        word_class,
        band,
        sum(observed) as observed,
        [
            sum(cast(abs(exp(poisson) * documents - observed) * 1e9 as bigint)),
            sum(cast(abs(exp(katz2) * documents - observed) * 1e9 as bigint)),
            sum(cast(abs(exp(katz3) * documents - observed) * 1e9 as bigint)),
            sum(cast(abs(exp(xu) * documents - observed) * 1e9 as bigint)),
            sum(cast(abs(exp(pooled) * documents - observed) * 1e9 as bigint))
        ] as missed
    from (
        select *, coalesce(ddf, 0) as observed
        from (select * from fitted where k <= 10 and or_more = (k = 10))
        left join (
            select word_id, least(k, 10) as k, cast(sum(ddf) as bigint) as ddf from held_out group by all
        ) using (word_id, k)
    )
    inner join grouped using (word_id)
    cross join (select count(*) as documents from _held_out_documents)
    group by word_class, band
)

select
    word_class,
    any_value(label) as band,
    words,
    cases,
    list_extract($models, means.model) as model,
    bits,
    bits_saved,
    bits_saved - margin as saved_low,
    bits_saved + margin as saved_high,
    sum(missed[means.model]) / sum(observed) / 1e9 as ddf_error
from means
inner join margins using (word_class, place, model)
inner join bands using (place)
inner join misses using (word_class, band)
group by word_class, place, means.model, words, cases, bits, bits_saved, margin
order by word_class, place, means.model
