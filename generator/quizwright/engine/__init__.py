"""Turns a template and a seed into a `Problem`. It knows nothing about any subject."""
