"""Which cell is next."""
