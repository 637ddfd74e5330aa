-- The word model of fold 0 or 1 was counted without that fold's documents; that of fold -1 with all.
create table if not exists _segment_folds (fold integer, passages bigint, occurrences bigint);

create table if not exists _segment_words (
    fold integer, word varchar, df integer, vector tinyint[], cues float[]
);

create table if not exists _segment_weights (name varchar, weights double[]);

-- The text stays in _sentences: a segment starts skipped characters into its first sentence.
create table if not exists _segments (
    doc integer,
    segment integer,
    start_offset integer,
    end_offset integer,
    label varchar,
    first_sentence integer,
    last_sentence integer,
    skipped integer
);
