"""The second paper (Wellner 2005), whole: a gene normaliser, and the study of re-labelling its training data."""
