"""Markdown with LaTeX math, converted for each output format."""
