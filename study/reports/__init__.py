"""The files and text that present a study: CSV, LaTeX, figures and the page."""
