"""Japanese text to sentences and words. Nothing here knows about files or the database."""
