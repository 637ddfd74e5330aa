slice_name: Top 50 keywords of documents
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [word]
  metrics: [documents]
  order_desc: true
  row_limit: 50
uuid: 8eebbb45-594f-5c3d-9720-6d14ed970568
dataset_uuid: c77759b3-4deb-5e58-98ab-77429aea4148
version: 1.0.0
