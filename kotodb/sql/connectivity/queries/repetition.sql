-- What it says that each feature of connect_columns recurs in the next sentence, or does not: the log
-- ratios of those chances for an adjacent sentence and for any sentence. The chance of recurring is shrunk
-- toward what the feature's adaptation, df(2) / df(1), suggests, which is all there is for a rare one.
with chances as (
    select
        place,
        (coalesce(df2, 0) + 0.3) / (coalesce(df, 0) + 1) as adaptation,
        ln((all_documents + 1) / (coalesce(df, 0) + 0.5)) as idf,
        least((coalesce(sentences, 0) + 0.5) / all_sentences, 0.99) as anywhere,
        least((coalesce(repeats, 0) + 5 * (anywhere + 0.15 * adaptation))
            / (coalesce(firsts, 0) + 5), 0.99) as again
    from connect_columns
    left join _connect_features using (key)
    cross join _connect_sizes
)

select
    greatest(ln(again / anywhere), 0) as gain,
    ln((1 - again) / (1 - anywhere)) as loss,
    idf * adaptation as burstiness
from chances
order by place
