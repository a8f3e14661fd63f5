"""One reader for each file of a gene corpus."""
