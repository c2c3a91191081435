"""Draws a `Plot` for every format."""
