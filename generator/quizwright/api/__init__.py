"""The jobs that the command line and Python callers share, one module each."""
