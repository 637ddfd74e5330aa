# ddf(k) for every word with quanteda, which cuts Japanese with ICU and has no parts of speech.
# usage: Rscript benchmarks/quanteda.R CORPUS.jsonl
suppressMessages(library(quanteda))
texts <- jsonlite::stream_in(file(commandArgs(trailingOnly = TRUE)[1]), verbose = FALSE)$text
counts <- as(dfm(tokens(texts), tolower = FALSE), "TsparseMatrix")
ddf <- Matrix::sparseMatrix(i = counts@j + 1, j = counts@x, x = 1)
cat(Matrix::nnzero(ddf), "\n")
