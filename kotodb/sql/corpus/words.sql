-- One row for each word: a base form with its part of speech.
--
-- adaptation: df(2)/df(1), the chance that a document with the word repeats it (Church 2000).
-- burstiness: cf/df, the mean number of occurrences in a document that has the word.
-- idf: Inverse document frequency, log2(N/df), where N is the number of documents.
-- poisson_df: The df that cf occurrences would give if they fell at random: N (1 - exp(-cf/N)).
-- residual_idf: log2(poisson_df/df), high for words that cluster in few documents (Church and Gale 1995).
with counted as (
    select
        word,
        pos,
        word_class,
        cf,
        df1,
        df2,
        documents,
        documents * (1 - exp(-cast(cf as double) / documents)) as poisson_df
    from _word_classes
    inner join _word_counts on _word_counts.word_id = _word_classes.word_id
    cross join _corpus_size
)

select
    word,
    pos,
    word_class,
    cf,
    df1 as df,
    cast(df2 as double) / df1 as adaptation,
    cast(cf as double) / df1 as burstiness,
    log2(cast(documents as double) / df1) as idf,
    poisson_df,
    log2(poisson_df / df1) as residual_idf
from counted
