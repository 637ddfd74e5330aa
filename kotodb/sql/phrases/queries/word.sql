-- The occurrences of the word, or with $is_lemma the lemma, $text; of any part of speech if $text_pos is NULL.
select doc, paragraph, sentence, position as first_position, position as last_position
from _tokens
where form_id in (
    select _forms.form_id
    from _forms
    inner join _words on _words.word_id = _forms.word_id
    where case when $is_lemma then _forms.lemma else _words.word end = $text
        and ($text_pos is null or _words.pos = $text_pos)
)
