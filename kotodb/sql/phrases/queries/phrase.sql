-- The runs of tokens, within a sentence, that spell $text, wherever the cuts between them fall. Unless
-- $is_exact, a final verb or adjective may be inflected, and synonyms stand for each other. Runs may overlap.
with recursive spellings as (
    select form_id, replace(surface, ' ', '') as spelling, false as only_last
    from _forms
    union all
    select _forms.form_id, _words.word, true
    from _forms
    inner join _words on _words.word_id = _forms.word_id
    where not $is_exact and _words.pos in ('動詞', '形容詞')
    union all
    select _forms.form_id, replace(unnest([_synonyms.word, _synonyms.variant]), ' ', ''), false
    from _forms
    inner join _words on _words.word_id = _forms.word_id
    inner join _synonyms on _synonyms.word = _words.word
    where not $is_exact
),

-- Each place in the text that a form could fill, in characters from 0.
pieces as materialized (
    select distinct form_id, start, start + length(spelling) as stop
    from (select * from spellings where contains($text, spelling))
    cross join range(length($text)) as offsets (start)
    where substr($text, start + 1, length(spelling)) = spelling
        and (not only_last or start + length(spelling) = length($text))
),

-- Every run covers every character, so the one with the fewest tokens picks the sentences to search.
rarest as (
    select list(pieces.form_id) as form_ids
    from (select form_id, unnest(range(start, stop)) as place from pieces) as pieces
    inner join main._form_frequency as frequency on frequency.form_id = pieces.form_id
    group by pieces.place
    order by sum(frequency.n)
    limit 1
),

candidates as materialized (
    select _tokens.doc, _tokens.paragraph, _tokens.sentence, _tokens.position, pieces.start, pieces.stop
    from _tokens
    semi join (
        select doc, sentence from _tokens where form_id in (select unnest(form_ids) from rarest)
    ) as searched on searched.doc = _tokens.doc and searched.sentence = _tokens.sentence
    inner join pieces on pieces.form_id = _tokens.form_id
),

runs as (
    select doc, paragraph, sentence, position as first_position, position as last_position, stop
    from candidates
    where start = 0
    union all
    select runs.doc, runs.paragraph, runs.sentence, runs.first_position, candidates.position, candidates.stop
    from runs
    inner join candidates
        on candidates.doc = runs.doc
        and candidates.sentence = runs.sentence
        and candidates.position = runs.last_position + 1
        and candidates.start = runs.stop
),

complete as (
    select doc, paragraph, sentence, first_position, min(last_position) as last_position
    from runs
    where stop = length($text)
    group by doc, paragraph, sentence, first_position
)

-- Passed through a list: the planner expects millions of rows from a recursion, and would hash all the
-- tokens to join them with these.
select unnest(found, recursive := true) from (select list(complete) as found from complete)
