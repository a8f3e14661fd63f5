"""A budget as sentences, as tables, as a figure and as records."""
