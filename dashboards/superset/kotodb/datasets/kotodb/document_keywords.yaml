table_name: document_keywords
sql: |
  select doc_id, keyword as word
  from keywords
  where rank <= 5
columns:
- {column_name: word, type: VARCHAR, groupby: true, filterable: true}
- {column_name: doc_id, type: VARCHAR, groupby: true, filterable: true}
metrics:
- {metric_name: documents, expression: count(*)}
uuid: c77759b3-4deb-5e58-98ab-77429aea4148
database_uuid: f1e03a9a-140a-5b06-8ef5-2339a192fefd
version: 1.0.0
