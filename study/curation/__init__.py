"""Training sets made to measure."""
