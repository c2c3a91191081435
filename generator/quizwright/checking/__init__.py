"""The `check` command's tests of a template over many variants."""
