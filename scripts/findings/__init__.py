"""The studies behind docs/results.md, and its tables."""
