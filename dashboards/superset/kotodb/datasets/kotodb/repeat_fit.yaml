table_name: repeat_fit
sql: |
  select word, k, model as series, expected as n
  from model_fit
  where k between 2 and 9
  union all
  select word, k, 'observed', observed
  from model_fit
  where k between 2 and 9 and model = 'poisson'
columns:
- {column_name: word, type: VARCHAR, groupby: true, filterable: true}
- {column_name: series, type: VARCHAR, groupby: true, filterable: true}
- {column_name: k, type: BIGINT, groupby: true, filterable: true}
- {column_name: n, type: DOUBLE, groupby: true, filterable: true}
metrics:
- {metric_name: documents, expression: sum(n)}
uuid: ffccb4c9-05c2-58b9-b6a7-5563c24bb6fc
database_uuid: f1e03a9a-140a-5b06-8ef5-2339a192fefd
version: 1.0.0
