-- Each word's counts, and the parameters that the katz view describes.
select
    _words.word,
    _words.pos,
    _word_counts.*,
    documents,
    cast(cf as double) / documents as poisson_rate,
    (df1 + prior) / (documents + 2 * prior) as alpha,
    (df2 + prior) / (df1 + 2 * prior) as gamma,
    cast(cdf3 as double) / nullif(df2, 0) as beta,
    (cdf2 + prior) / (cf + 2 * prior) as decay2,
    (cdf3 + prior) / nullif(cdf2 + 2 * prior, 0) as decay3,
    (df3 + prior) / nullif(df2 + 2 * prior, 0) as xu_head,
    (cdf4 + prior) / nullif(cdf3 + 2 * prior, 0) as xu_tail,
    -- Below 1 even for a word that every document has.
    (df1 + prior) / (documents + 1) as pooled_alpha
from _word_counts
inner join _words on _words.word_id = _word_counts.word_id
cross join _corpus_size
cross join _smoothing
