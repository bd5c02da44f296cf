"""The `feuillet` command: a thin layer over the rules and the storage."""
