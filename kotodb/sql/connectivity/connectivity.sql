-- One row for each sentence that has another after it in its document, as scored by `kotodb connect corpus`
-- with a model that never saw the document. Documents added or replaced since then have no rows.
--
-- sentence_id: The earlier sentence's number in its document, from 1.
-- next_sentence_id: The later sentence's number.
-- same_paragraph: False when a paragraph ends between the two. The score does not know this.
-- method: The method that scored the pair.
-- score: For combined, the probability that the later sentence follows on from the earlier.
-- connected: Whether the score is above the threshold.
select
    _documents.doc_id,
    _connectivity.paragraph,
    _connectivity.sentence as sentence_id,
    _connectivity.sentence + 1 as next_sentence_id,
    _connectivity.same_paragraph,
    _connectivity.method,
    _connectivity.score,
    _connectivity.connected
from _connectivity
inner join _documents on _documents.doc = _connectivity.doc
