-- One row for each word, model and k from 0 to 10: how many documents should have k occurrences, and
-- how many do. The row for 10 holds the whole tail, so a model's probabilities sum to 1.
--
-- model: poisson, katz2, katz3, xu or pooled.
-- k: A number of occurrences in one document; 10 stands for 10 or more.
-- probability: The model's chance that a document has k occurrences; never NULL.
-- expected: The probability times N, the number of documents.
-- observed: Documents with k occurrences.
with counted as (
    select word_id, least(k, 10) as k, sum(ddf) as ddf
    from _ddf
    group by word_id, least(k, 10)
),

by_model as (
    select
        fit.word,
        fit.pos,
        fit.k,
        fit.documents,
        case when fit.k = 0 then fit.documents - fit.df1 else coalesce(counted.ddf, 0) end as observed,
        unnest(['poisson', 'katz2', 'katz3', 'xu', 'pooled']) as model,
        unnest([poisson, katz2, katz3, xu, pooled]) as ln_probability
    from _log_probabilities as fit
    left join counted on counted.word_id = fit.word_id and counted.k = fit.k
)

select
    word,
    pos,
    model,
    cast(k as integer) as k,
    coalesce(exp(ln_probability), 0) as probability,
    probability * documents as expected,
    cast(observed as bigint) as observed
from by_model
