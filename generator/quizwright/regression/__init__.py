"""The exact mathematics of penalized regression, in sympy. Only templates import it."""
