select doc, doc_id, source, digest
from _kept
