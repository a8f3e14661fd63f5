"""A study's page, sentences, figures and CSV files."""
