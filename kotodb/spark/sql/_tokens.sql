select doc, paragraph, sentence, position, form_id
from _keyed_tokens
inner join _lexicon using (form_key)
