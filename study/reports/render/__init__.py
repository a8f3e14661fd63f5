"""Tables, figures and pages as LaTeX, images, HTML and terminal text."""
