-- The tables that the loader writes. Names with a leading underscore are private: the views are the
-- interface. A change to an existing table needs a new format version and a migration.
-- There are no keys or indexes, which would slow every load: the loader keeps ids unique.

create table if not exists _settings (name varchar, value varchar);

-- Files whose rows have no id of their own. relative_path recognizes one that moved with the database.
create table if not exists _sources (source integer, label varchar, path varchar, relative_path varchar);

-- doc grows with every load and is never reused. source is NULL where the user gave the id.
create table if not exists _documents (doc integer, doc_id varchar, source integer, digest bigint);

-- Gains a text column for each metadata field; the documents view gives them their types.
create table if not exists _metadata (doc_id varchar, title varchar);

-- text keeps the white space around the sentence, so a document's sentences joined are the document.
-- paragraph, sentence and position count from 1 in each document.
create table if not exists _sentences (
    doc integer, paragraph integer, sentence integer, text varchar using compression fsst
);

-- Naming the compression spares each load a trial of every method. position is stored in two parts that
-- compress to almost nothing: serial counts on across documents, and serial_before is constant in each.
create table if not exists _tokens (
    doc integer using compression rle,
    paragraph integer using compression rle,
    sentence integer using compression rle,
    form_id integer using compression bitpacking,
    serial integer using compression bitpacking,
    serial_before integer using compression rle,
    position integer generated always as (serial - serial_before)
);

create table if not exists _forms (
    form_id integer,
    word_id integer,
    surface varchar,
    subpos varchar,
    pos_detail varchar,
    inflection varchar,
    lemma varchar
);

-- spelling_id is the word_id of the first word with this spelling, whatever its part of speech.
create table if not exists _words (word_id integer, word varchar, pos varchar, spelling_id integer);

create table if not exists _whole_words (word varchar);

create table if not exists _synonyms (variant varchar, word varchar);

create table if not exists stop_words (word varchar);
comment on table stop_words is
    'Words left out of pairs, connectivity, keywords and rankings. Edit it with kotodb vocabulary or kotodb sql --write.';
comment on column stop_words.word is 'A base form, of any part of speech.';

-- The stop words that stored statistics were counted with.
create table if not exists _counted_stop_words (word varchar);

-- What explicit commands have built, and from which revision of the corpus.
create table if not exists _builds (name varchar, revision bigint);
