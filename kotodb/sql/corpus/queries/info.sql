-- The corpus in one row.
select
    (select count(*) from _documents) as documents,
    (select count(*) from (select distinct doc, paragraph from _sentences)) as paragraphs,
    (select count(*) from _sentences) as sentences,
    (select cast(coalesce(sum(n), 0) as bigint) from _form_frequency) as tokens,
    (select count(*) from words) as words,
    cast($metadata as varchar) as metadata,
    (select count(*) from _whole_words) as kept_words,
    (select count(*) from _synonyms) as synonyms,
    (select count(*) from stop_words) as stop_words,
    (select value from _settings where name = 'dictionary') as dictionary,
    (select cast(value as integer) from _settings where name = 'format_version') as format_version
