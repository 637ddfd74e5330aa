-- The listed words with their association scores, from the highest $sort down; ties go by spelling.
select
    word,
    pos,
    n_xy,
    n_x,
    n_y,
    n,
    ln(n_xy / n_x * n / n_y) as pmi,
    pmi / nullif(ln(n / n_xy), 0) as npmi,
    14 + log2(2 * n_xy / (n_x + n_y)) as log_dice,
    log_likelihood
from tested
inner join listed_words using (word_id)
where n_xy >= $min_count
order by
    case $sort
        when 'pmi' then pmi when 'npmi' then npmi when 'log_dice' then log_dice when 'count' then n_xy
        else log_likelihood
    end desc,
    n_xy desc,
    word,
    pos
limit $top
