"""From a search-space file to a validated study and its cells."""
