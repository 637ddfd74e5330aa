slice_name: Documents
viz_type: big_number_total
params: {viz_type: big_number_total, metric: documents, y_axis_format: ',d'}
uuid: 84f6b6b1-9312-5e71-8f01-e5ebbded491c
dataset_uuid: b8fd85fd-b637-58d0-af1e-f60ccd459e67
version: 1.0.0
