table_name: repetition
sql: |
  select word, word_class, k, p_repeat
  from document_frequency
  inner join words using (word, pos)
  where k <= 8 and document_frequency.df >= 3 and word_class in ('content', 'function')
columns:
- {column_name: word, type: VARCHAR, groupby: true, filterable: true}
- {column_name: word_class, type: VARCHAR, groupby: true, filterable: true}
- {column_name: k, type: BIGINT, groupby: true, filterable: true}
- {column_name: p_repeat, type: DOUBLE, groupby: true, filterable: true}
metrics:
- {metric_name: mean P(k+1|k), expression: avg(p_repeat)}
uuid: b51c8a5a-30b9-5376-92de-d411c82d40ea
database_uuid: f1e03a9a-140a-5b06-8ef5-2339a192fefd
version: 1.0.0
