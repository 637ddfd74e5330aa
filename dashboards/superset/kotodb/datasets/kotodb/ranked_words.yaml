table_name: ranked_words
sql: |
  select *, word in (select word from stop_words) as is_stop_word
  from words
columns:
- {column_name: word, type: VARCHAR, groupby: true, filterable: true}
- {column_name: pos, type: VARCHAR, groupby: true, filterable: true}
- {column_name: word_class, type: VARCHAR, groupby: true, filterable: true}
- {column_name: is_stop_word, type: BOOLEAN, groupby: true, filterable: true}
- {column_name: cf, type: BIGINT, groupby: true, filterable: true}
- {column_name: df, type: BIGINT, groupby: true, filterable: true}
- {column_name: adaptation, type: DOUBLE, groupby: true, filterable: true}
- {column_name: residual_idf, type: DOUBLE, groupby: true, filterable: true}
metrics:
- {metric_name: occurrences, expression: sum(cf)}
- {metric_name: words, expression: count(*)}
uuid: c241e6d4-7ed4-54cb-998a-317d24173fb2
database_uuid: f1e03a9a-140a-5b06-8ef5-2339a192fefd
version: 1.0.0
