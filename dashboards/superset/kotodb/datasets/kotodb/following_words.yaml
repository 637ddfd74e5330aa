table_name: following_words
sql: |
  select first_word as word, second_word as next_word, n, pmi
  from pair_pmi
  where n >= 5 and first_word <> second_word
columns:
- {column_name: word, type: VARCHAR, groupby: true, filterable: true}
- {column_name: next_word, type: VARCHAR, groupby: true, filterable: true}
- {column_name: n, type: BIGINT, groupby: true, filterable: true}
- {column_name: pmi, type: DOUBLE, groupby: true, filterable: true}
metrics: []
uuid: 130af883-be01-52fd-92da-cddb0e495137
database_uuid: f1e03a9a-140a-5b06-8ef5-2339a192fefd
version: 1.0.0
