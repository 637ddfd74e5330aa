-- Each run of nouns in each document, with the evidence that it is a keyword there.
with corpus as (
    select greatest(count(*), 1) as n from _documents
),

rarity as (
    select word_id, sum(ddf) as df
    from _ddf
    group by word_id
),

weighted as (
    -- A word that only new text has is as rare as a word can be.
    select _keyword_parts.*, ln((corpus.n + 1) / coalesce(rarity.df, 1)) as idf, ln(corpus.n + 1) as highest_idf
    from _keyword_parts
    cross join corpus
    left join rarity on rarity.word_id = _keyword_parts.word_id
),

runs as (
    select
        doc_id,
        string_agg(text, '' order by place) as keyword,
        min(sentence) as sentence,
        exp(sum(idf * ln(tf)) / sum(idf)) as word_tf,
        least(sum(idf), max(highest_idf)) as idf
    from weighted
    group by doc_id, run
    -- 年 can be a keyword, but not 三年. A very long run is a list without commas.
    having max(role) in (1, 3) and count(*) <= 10
),

terms as (
    -- MeCab may cut one spelling in two ways; the stronger reading counts.
    select
        doc_id,
        keyword,
        count(*) as tf,
        min(sentence) as first_sentence,
        sqrt(count(*)) * max(word_tf * pow(idf, 1.5)) as weight
    from runs
    where keyword not in (select word from stop_words)
    group by doc_id, keyword
)

select
    doc_id,
    keyword,
    tf,
    first_sentence,
    weight * case
        -- Dates and amounts, but not model numbers.
        when regexp_matches(keyword, '(^|[^A-Za-z0-9.-])[0-9]') then 0.2
        -- Readings and scraps of grammar, or a lone character.
        when regexp_full_match(keyword, '[ぁ-ゖー]+|.') then 0.5
        else 1
    end as weight
from terms
