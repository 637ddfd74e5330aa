-- What `connect train` stores for people to read. It creates its private tables itself.

create table if not exists connectivity_methods (
    method varchar,
    s double,
    t double,
    threshold double,
    tuning_mean_f double,
    negatives varchar,
    rules varchar
);
comment on table connectivity_methods is 'One row for each method that kotodb connect train has tuned.';
comment on column connectivity_methods.method is 'sum, mean, exp, tfidf or combined.';
comment on column connectivity_methods.s is
    'The weight added to each word''s count; NULL if the method has none.';
comment on column connectivity_methods.t is
    'The weight added to each word pair''s count; NULL if the method has none.';
comment on column connectivity_methods.threshold is 'A pair is connected when its score is above this.';
comment on column connectivity_methods.tuning_mean_f is
    'The mean of both F values on the tuning pairs; NULL for combined, whose threshold is not tuned.';
comment on column connectivity_methods.negatives is
    'How unconnected pairs were made: random, same-document or paper.';
comment on column connectivity_methods.rules is
    'plain, or paper for Suzuki''s rules on brackets and symbols.';

create table if not exists connectivity_parts (doc_id varchar, part varchar);
comment on table connectivity_parts is 'One row for each document that kotodb connect train used.';
comment on column connectivity_parts.doc_id is 'The document''s id at the time of training.';
comment on column connectivity_parts.part is 'counting, tuning or test.';

create table if not exists connectivity_test_scores (
    method varchar,
    first_doc_id varchar,
    first_sentence_id integer,
    second_doc_id varchar,
    second_sentence_id integer,
    label boolean,
    score double,
    connected boolean
);
comment on table connectivity_test_scores is
    'One row for each method and test pair, as scored by kotodb connect train.';
comment on column connectivity_test_scores.method is 'sum, mean, exp, tfidf or combined.';
comment on column connectivity_test_scores.first_doc_id is 'The document of the first sentence.';
comment on column connectivity_test_scores.first_sentence_id is
    'The first sentence''s number in its document.';
comment on column connectivity_test_scores.second_doc_id is 'The document of the second sentence.';
comment on column connectivity_test_scores.second_sentence_id is
    'The second sentence''s number in its document.';
comment on column connectivity_test_scores.label is 'The truth: whether they are adjacent in one paragraph.';
comment on column connectivity_test_scores.score is 'The method''s score.';
comment on column connectivity_test_scores.connected is
    'The verdict: whether the score is above the threshold.';

create table if not exists _connectivity (
    doc integer,
    paragraph integer,
    sentence integer,
    same_paragraph boolean,
    method varchar,
    score double,
    connected boolean
);
