"""Practice sheets in HTML, LaTeX and PDF."""
