-- One row for each word, with Church's measures of adaptation. Each document's tokens are cut into two
-- halves, the history and the test; an odd middle token goes to the test.
--
-- in_both: Documents with the word in both halves (Church's a).
-- history_only: Documents with the word in the first half alone (b).
-- test_only: Documents with the word in the second half alone (c).
-- in_neither: Documents without the word (d).
-- positive: a/(a+b), the chance that the test has the word if the history does; NULL if no history does.
-- negative: c/(c+d), that chance if the history does not; NULL if every history has the word.
-- prior: (a+c)/N, that chance when nothing is known.
with lengths as (
    select doc, cast(sum(tf) as integer) as tokens
    from _term_frequency
    group by doc
),

spans as (
    -- Grouped by the word too, so that a filter on it applies first.
    select word, _words.word_id, doc, min(position) as first_position, max(position) as last_position
    from _tokens
    inner join _forms on _forms.form_id = _tokens.form_id
    inner join _words on _words.word_id = _forms.word_id
    group by word, _words.word_id, doc
),

halves as (
    select
        word,
        word_id,
        count(*) as df,
        count(case when 2 * last_position <= tokens then 1 end) as history_only,
        count(case when 2 * first_position > tokens then 1 end) as test_only
    from spans
    inner join lengths on lengths.doc = spans.doc
    group by word, word_id
)

select
    halves.word,
    _words.pos,
    df - history_only - test_only as in_both,
    history_only,
    test_only,
    documents - df as in_neither,
    cast(df - history_only - test_only as double) / nullif(df - test_only, 0) as positive,
    cast(test_only as double) / nullif(test_only + documents - df, 0) as negative,
    cast(df - history_only as double) / documents as prior
from halves
inner join _words on _words.word_id = halves.word_id
cross join _corpus_size
