-- What each of connect_used_forms adds to its sentence's bag. A key depends on the feature's text alone,
-- so it means the same after the corpus has changed.
with used as materialized (
    select *, word in (select word from _connect_stop_words) as is_stop_word
    from connect_forms
    inner join connect_words using (word_id)
    where form_id in (select form_id from connect_used_forms)
),

features as (
    select
        form_id, if(pos in ('名詞', '動詞', '形容詞'), 'content', 'other') as family, word as feature
    from used
    where not is_stop_word
    union
    select form_id, 'kanji', unnest(regexp_extract_all(surface, '\p{Han}')) from used where not is_stop_word
    union
    select form_id, 'tag', unnest([concat_ws(' ', pos, subpos, pos_detail), inflection]) from used
    union
    select form_id, 'surface', surface from used
    union
    select
        form_id,
        'shape',
        if(pos in ('助詞', '助動詞', '補助記号'), surface, concat_ws(' ', pos, subpos, pos_detail))
    from used
)

select form_id, family, feature, md5_number_lower(family || ' ' || feature) as key
from features
where feature is not null
