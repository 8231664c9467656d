"""One module for each format version."""
