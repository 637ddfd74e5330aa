-- What the word search shows of each of report_words, with its rows of report_lines.
with curves as (
    select word, pos, list(df order by k) as df_by_k, list(round(p_repeat, 3) order by k) as p_repeat
    from document_frequency
    where k <= 8 and word in (select word from report_words)
    group by word, pos
),

spellings as (
    select word_id, list(distinct surface order by surface)[:20] as forms
    from _forms
    inner join report_words using (word_id)
    where surface <> word and form_id in (select form_id from _form_frequency where n > 0)
    group by word_id
),

examples as (
    select word_id, list([earlier, left(keyword, 60), later, cited] order by doc_id, position) as lines
    from (
        -- The context stops with the sentence, or with an ellipsis where it reaches $width.
        select
            doc_id,
            position,
            regexp_extract("left", '[^。]*$') as opening,
            regexp_extract("right", '^[^。]*(。[」』）]?)?') as closing,
            if(length(opening) = $width, '…', '') || opening as earlier,
            keyword,
            closing || if(length(closing) = $width and not contains(closing, '。'), '…', '') as later,
            left(coalesce(nullif(title, ''), doc_id), 40) as cited
        from report_lines
        inner join (select doc_id, title from documents) using (doc_id)
    )
    inner join _documents using (doc_id)
    inner join report_examples using (doc, position)
    group by word_id
)

select
    word,
    pos,
    report_words.cf,
    df_by_k,
    p_repeat,
    round(decay2, 3) as decay2,
    round(decay3, 3) as decay3,
    coalesce(forms, []) as forms,
    coalesce(lines, []) as lines
from report_words
inner join curves using (word, pos)
inner join katz using (word, pos)
left join spellings using (word_id)
left join examples using (word_id)
order by is_charted desc, report_words.df desc, report_words.cf desc, word, pos
