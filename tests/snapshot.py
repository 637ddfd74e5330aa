"""Everything that a user can read from a corpus, for comparing two of them."""

VIEWS = (
    *("documents", "sentences", "tokens", "words", "term_frequency", "document_frequency"),
    *("katz", "model_fit", "pair_counts", "pair_pmi"),
)


def snapshot(corpus):
    def rows(view):
        columns = sorted(corpus.store.columns(view))
        found = corpus.rows(
            f"select {', '.join(f'{view}.{column}' for column in columns)} from {view} order by all"
        )
        return columns, [
            tuple(round(x, 9) + 0.0 if isinstance(x, float) else x for x in row) for row in found
        ]

    return {view: rows(view) for view in VIEWS}
