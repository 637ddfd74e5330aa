dashboard_title: kotodb corpus
slug: kotodb
published: true
position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID:
    type: ROOT
    id: ROOT_ID
    children: [GRID_ID]
  GRID_ID:
    type: GRID
    id: GRID_ID
    children: [ROW-1, ROW-2, ROW-3]
    parents: [ROOT_ID]
  ROW-1:
    type: ROW
    id: ROW-1
    children: [CHART-documents, CHART-tokens, CHART-words]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-documents:
    type: CHART
    id: CHART-documents
    children: []
    meta: {chartId: 1, uuid: 84f6b6b1-9312-5e71-8f01-e5ebbded491c, width: 4, height: 20}
  CHART-tokens:
    type: CHART
    id: CHART-tokens
    children: []
    meta: {chartId: 2, uuid: bdf313a7-cb6e-56f5-8015-8ff0685cc3a8, width: 4, height: 20}
  CHART-words:
    type: CHART
    id: CHART-words
    children: []
    meta: {chartId: 3, uuid: 58247167-a434-5ea7-9958-149da6fd5556, width: 4, height: 20}
  ROW-2:
    type: ROW
    id: ROW-2
    children: [CHART-top_words, CHART-repetition, CHART-model_fit]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-top_words:
    type: CHART
    id: CHART-top_words
    children: []
    meta: {chartId: 4, uuid: e223142d-f1df-5a2c-8b0a-74d70dc5f202, width: 4, height: 52}
  CHART-repetition:
    type: CHART
    id: CHART-repetition
    children: []
    meta: {chartId: 5, uuid: b1971985-e38b-5074-80e3-8b7f9124be79, width: 4, height: 52}
  CHART-model_fit:
    type: CHART
    id: CHART-model_fit
    children: []
    meta: {chartId: 6, uuid: b0748243-6250-5b8d-87f1-d0246ca4d1f7, width: 4, height: 52}
  ROW-3:
    type: ROW
    id: ROW-3
    children: [CHART-bursty_words, CHART-following_words, CHART-keywords]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-bursty_words:
    type: CHART
    id: CHART-bursty_words
    children: []
    meta: {chartId: 7, uuid: 0ec8e838-c9d5-5d85-aaac-88a0a3979616, width: 4, height: 52}
  CHART-following_words:
    type: CHART
    id: CHART-following_words
    children: []
    meta: {chartId: 8, uuid: f474d09c-6847-5471-ab8d-3f32d51b1722, width: 4, height: 52}
  CHART-keywords:
    type: CHART
    id: CHART-keywords
    children: []
    meta: {chartId: 9, uuid: 8eebbb45-594f-5c3d-9720-6d14ed970568, width: 4, height: 52}
metadata:
  native_filter_configuration:
  - id: NATIVE_FILTER-word
    name: Word
    type: NATIVE_FILTER
    filterType: filter_select
    targets:
    - datasetUuid: c241e6d4-7ed4-54cb-998a-317d24173fb2
      column: {name: word}
    controlValues: {multiSelect: true, searchAllOptions: true, sortAscending: false}
    sortMetric: occurrences
    defaultDataMask:
      extraFormData: {}
      filterState: {}
    cascadeParentIds: []
    scope:
      rootPath: [ROOT_ID]
      excluded: []
uuid: 6119d95c-03bc-59b2-b031-9fefafd734d3
version: 1.0.0
