"""Running a study, and reading it, from Python. The commands call the same functions."""
