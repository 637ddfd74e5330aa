-- The words that a ranking shows. The caller adds its bounds and order.
select word, pos, word_class, cf, df, adaptation, burstiness, idf, residual_idf
from words
where (len(cast($pos as varchar[])) = 0 or list_contains($pos, pos))
    and ($word_class is null or word_class = $word_class)
    and ($include_all or word not in (select word from stop_words))
    and ($include_all or word_class <> 'symbol' or $word_class is not null or len($pos) > 0)
