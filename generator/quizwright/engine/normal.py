"""The standard normal distribution function, which sympy knows only through erf."""

from typing import Any

import sympy

from quizwright.exact import exact_tex


class Phi(sympy.Function):  # type: ignore[misc]
    """`Phi(z)` is P(Z ≤ z). It stays exact, and prints as a student would write it."""

    is_real = True

    @classmethod
    def eval(cls, z: Any) -> Any:
        return sympy.S.Half if z.is_zero else None

    def _through_erfc(self) -> Any:
        # Unlike 1 + erf, this loses no digits far out in the lower tail.
        return sympy.erfc(-self.args[0] / sympy.sqrt(2), evaluate=False) / 2

    def _eval_evalf(self, prec: int) -> Any:
        return self._through_erfc()._eval_evalf(prec)

    def _sympystr(self, printer: Any) -> str:
        # Exported keys stay readable by sympy alone.
        return f"({printer._print(self._through_erfc())})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        (z,) = self.args
        tex = exact_tex(z) if z.is_Rational else printer._print(z)
        call = rf"\Phi\left({tex}\right)" if "\\" in tex else rf"\Phi({tex})"
        return f"{call}^{{{exp}}}" if exp else call
