-- For each group, the listed words that more of its documents have than chance would give, from the
-- highest $sort down; ties go by spelling.
with scored as (
    select
        value as "group",
        word,
        pos,
        n_xy as df,
        n_x as documents,
        n_y - n_xy as df_rest,
        n - n_x as documents_rest,
        log_likelihood,
        log2(df / documents * documents_rest / greatest(df_rest, 0.5)) as log_ratio,
        n_xy / (n_x + n_y - n_xy) as jaccard
    from tested
    inner join listed_words using (word_id)
    where log_likelihood > 0 and n_xy >= $min_count
)

select
    "group",
    row_number() over (
        partition by "group"
        order by
            case $sort when 'log_ratio' then log_ratio when 'jaccard' then jaccard else log_likelihood end desc,
            df desc,
            word,
            pos
    ) as rank,
    * exclude ("group")
from scored
qualify $top is null or rank <= $top
order by "group", rank
