"""Files to tables: readers, sentences, MeCab, Arrow batches, DuckDB."""
