-- The tokens that a keyword can be made of. Neighbours in a sentence share a run: 本能 + 寺.
--
-- role: 3 for a noun, 2 for a numeral, 1 for a noun that can be a counter, and 0 for the rest.
with nominal as (
    select
        _forms.form_id,
        _words.word_id,
        _words.word,
        case
            when _words.pos <> '名詞' then 0
            when _forms.pos_detail = '助数詞可能' then 1
            when _forms.subpos = '数詞' then 2
            else 3
        end as role,
        case
            -- Most words begin with a kanji, and need no regular expression.
            when _words.word between '一' and '鿿' then 'other'
            when regexp_full_match(_words.word, '[ァ-ヺー]+') and _forms.pos_detail = '人名' then 'name'
            when regexp_full_match(_words.word, '[ァ-ヺー]+') then 'kana'
            when regexp_full_match(_words.word, '\p{Latin}+') then 'latin'
            when regexp_full_match(_words.word, '[0-9]+') then 'digits'
            when regexp_matches(_words.word, '[\p{L}\p{N}]') then 'other'
            else 'mark'
        end as script
    from _forms
    inner join _words on _words.word_id = _forms.word_id
    where _words.word in ('・', '=', '-', '.', ',')
        or (
            (
                _words.pos in ('名詞', '接頭辞')
                or (_words.pos = '接尾辞' and _forms.subpos in ('名詞的', '形状詞的'))
                or (_words.pos in ('形状詞', '記号') and _forms.subpos in ('一般', '文字'))
            )
            -- These stand beside a term without belonging to it: 当時, 以降, plurals, and grammar (こと).
            and _forms.pos_detail <> '副詞可能'
            and not (_words.pos = '接尾辞' and _words.word in ('ら', '等', 'たち', '達', 'ども', 'つ'))
            and _words.word not in (select word from stop_words where regexp_full_match(word, '[ぁ-ゖ]+'))
        )
),

placed as not materialized (
    -- Adding the sentence's number leaves a gap between two sentences.
    select _documents.doc_id, _tokens.doc, sentence, position + sentence as place, nominal.*
    from _tokens
    inner join _documents on _documents.doc = _tokens.doc
    inner join nominal on nominal.form_id = _tokens.form_id
),

neighboured as (
    -- Windows are partitioned by doc_id, so that a filter on it applies first.
    select
        *,
        case when lag(place) over in_text = place - 1 then lag(script) over in_text end as script_before,
        case when lead(place) over in_text = place + 1 then lead(script) over in_text end as script_after
    from placed
    where script <> 'other'
    window in_text as (partition by doc_id order by place)
),

parts as (
    select doc_id, doc, sentence, place, word_id, role, word as text
    from placed
    where script = 'other'
    union all
    select
        doc_id, doc, sentence, place, word_id, role,
        -- Tokens have lost the spaces between them.
        case when script = 'latin' and script_before = 'latin' then ' ' || word else word end as text
    from neighboured
    -- A mark belongs to a term only inside one: フランシスコ・ザビエル, COVID-19, 1,000円札.
    where script <> 'mark'
        or (word in ('・', '=') and script_before || script_after in ('namename', 'namekana', 'kananame'))
        or (word in ('-', '.') and script_before in ('latin', 'digits') and script_after in ('latin', 'digits'))
        or (word = ',' and script_before = 'digits' and script_after = 'digits')
)

select
    doc_id,
    sentence,
    place,
    place - row_number() over (partition by doc_id order by place) as run,
    parts.word_id,
    role,
    text,
    _term_frequency.tf
from parts
inner join _term_frequency on _term_frequency.doc = parts.doc and _term_frequency.word_id = parts.word_id
