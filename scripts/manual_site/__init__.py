"""Builds the manual: its generated reference, and the hooks that MkDocs runs."""
