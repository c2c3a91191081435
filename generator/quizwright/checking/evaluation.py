"""The value of a printed expression, by the usual rules of precedence. No text is ever run."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import sympy

from quizwright.checking.tex_tree import LABEL, NUMBER, WORDS, Group, Node
from quizwright.engine.answers import to_fraction

Value: TypeAlias = Fraction | tuple[Fraction, ...]

_MOST_BITS = 200_000
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    r"\ln": sympy.log,
    r"\log": sympy.log,
    r"\exp": sympy.exp,
    r"\sin": sympy.sin,
    r"\cos": sympy.cos,
    r"\tan": sympy.tan,
    r"\arcsin": sympy.asin,
    r"\arccos": sympy.acos,
    r"\arctan": sympy.atan,
    r"\Phi": lambda z: (1 + sympy.erf(z / sympy.sqrt(2))) / 2,
}
_EXACT_FUNCTIONS: dict[str, Callable[..., Any]] = {
    r"\max": max,
    r"\min": min,
    r"\sign": lambda x: (x > 0) - (x < 0),
}
_CONSTANTS: dict[str, Callable[[], Any]] = {"e": lambda: sympy.E, r"\pi": lambda: sympy.pi}
GREEK = re.compile(
    r"\\(var)?(alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho"
    r"|sigma|tau|upsilon|phi|chi|psi|omega|ell)",
    re.IGNORECASE,
)
# These leave an expression without one definite value.
_OPEN_ENDED = re.compile(r"\\([lcv]?dots[bc]?|infty|pm|mp|partial|nabla|emptyset|square)")


class UnreadableError(Exception):
    """The expression holds no symbol, yet its notation is not known here."""


class UndefinedError(Exception):
    """The expression has no real value."""


class Reading(NamedTuple):
    r"""How to take notation that has two meanings.

    `variables` are constants that this text uses as symbols. With `second`, `\log` has base 10,
    `2\frac{1}{2}` is a mixed number and `1/2(3)` divides by the whole product.
    """

    variables: frozenset[str] = frozenset()
    second: bool = False


def is_symbolic(nodes: list[Node], reading: Reading) -> bool:
    for index, node in enumerate(nodes):
        following = nodes[index + 1] if index + 1 < len(nodes) else ""
        if isinstance(node, Group):
            if node.opener == "cases" or is_symbolic(node.items, reading):
                return True
        elif node in _CONSTANTS:
            # Only a power such as e^{-0.5} marks e as Euler's number; e and e^2 may be residuals.
            is_residual = node == "e" and (
                following != "^" or nodes[index + 2 : index + 3] == ["2"]
            )
            if node in reading.variables or following == "_" or is_residual:
                return True
        elif node == r"\Phi" and isinstance(following, Group):
            continue
        elif (
            node.isalpha()
            or node.startswith((WORDS, LABEL))
            or GREEK.fullmatch(node)
            or _OPEN_ENDED.fullmatch(node)
        ):
            return True
    return False


def number_value(token: str) -> Fraction:
    # Unlike int, Decimal reads any number of digits.
    return Fraction(Decimal(token.replace("{,}", "").replace(",", "")))


class Evaluator:
    """`is_exact` turns false once an irrational value, held to 30 digits, has been used."""

    def __init__(self, reading: Reading) -> None:
        self._second = reading.second
        self._rest: list[Node] = []
        self._open_bars = 0
        self.is_exact = True

    def value(self, nodes: list[Node]) -> Value:
        outer = self._rest, self._open_bars
        self._rest, self._open_bars = [node for node in reversed(nodes) if node != r"\$"], 0
        values = [self._sum()]
        while self._take(",", "\\\\"):
            values.append(self._sum())
        if self._rest:
            raise UnreadableError
        self._rest, self._open_bars = outer
        return values[0] if len(values) == 1 else tuple(map(_scalar, values))

    def _take(self, *tokens: str) -> Node | None:
        return self._rest.pop() if self._rest and self._rest[-1] in tokens else None

    def _sum(self) -> Value:
        total = self._product()
        while sign := self._take("+", "-"):
            term = self._product()
            total = _add(total, term if sign == "+" else _times(Fraction(-1), term))
        return total

    def _product(self) -> Value:
        total = self._signed(self._run)
        while operator := self._take(r"\times", "/"):
            if operator != "/":
                total = _times(total, self._signed(self._run))
                continue
            total = _divide(total, self._signed(self._run if self._second else self._power))
            total = self._juxtaposed(total)
        return total

    def _signed(self, operand: Callable[[], Value]) -> Value:
        if sign := self._take("+", "-"):
            return _times(Fraction(-1 if sign == "-" else 1), self._signed(operand))
        return operand()

    def _run(self) -> Value:
        """Factors side by side, as in `2(3)(4)`."""
        is_whole = bool(self._rest) and str(self._rest[-1]).isdigit()
        first = self._power()
        if self._second and is_whole and self._rest[-1:] == [r"\frac"]:
            return _add(first, self._power())
        return self._juxtaposed(first)

    def _juxtaposed(self, total: Value) -> Value:
        stops = ("+", "-", r"\times", "/", ",", "\\\\", *(("|", r"\|") if self._open_bars else ()))
        while self._rest and self._rest[-1] not in stops:
            total = _times(total, self._power())
        return total

    def _power(self) -> Value:
        base = self._atom()
        while suffix := self._take("^", "_", "!", r"\%"):
            if suffix == r"\%":
                base = _times(base, Fraction(1, 100))
            elif suffix == "!":
                base = Fraction(math.factorial(_count(base)))
            elif self._take_script("+"):
                base = max(_scalar(base), Fraction(0))
            elif suffix == "_":
                raise UnreadableError
            elif self._take_script(r"\circ"):
                base = _times(base, self._atom_of(r"\pi") / 180)
            elif not (isinstance(base, tuple) and self._take_script(r"\top")):
                base = self._raised(_scalar(base), self._argument())
        return base

    def _take_script(self, token: str) -> bool:
        found = bool(self._rest) and self._rest[-1] in (token, Group("{", [token], "}"))
        if found:
            self._rest.pop()
        return found

    def _argument(self) -> Fraction:
        """As in TeX, an argument without braces is one character: `2^10` prints as 2¹0."""
        if self._rest and isinstance(token := self._rest[-1], str) and NUMBER.fullmatch(token):
            self._rest[-1:] = filter(None, (token[1:], token[0]))
        return _scalar(self._atom())

    def _atom(self) -> Value:
        if not self._rest:
            raise UnreadableError
        node = self._rest.pop()
        if isinstance(node, Group):
            inside = self.value(node.items)
            if whole := {r"\lfloor": math.floor, r"\lceil": math.ceil}.get(node.opener):
                return Fraction(whole(_scalar(inside)))
            return inside
        return self._between_bars(node) if node in ("|", r"\|") else self._atom_of(node)

    def _atom_of(self, token: str) -> Fraction:
        if NUMBER.fullmatch(token):
            return number_value(token)
        if token == r"\frac":
            return _scalar(_divide(self._argument(), self._argument()))
        if token == r"\binom":
            return Fraction(math.comb(_count(self._argument()), _count(self._argument())))
        if token == r"\sqrt":
            has_index = self._rest and getattr(self._rest[-1], "opener", "") == "["
            index = self._argument() if has_index else Fraction(2)
            return self._raised(self._argument(), _scalar(_divide(Fraction(1), index)))
        if token in _CONSTANTS:
            return self._real(_CONSTANTS[token])
        if token in _FUNCTIONS or token in _EXACT_FUNCTIONS:
            return self._call(token)
        raise UnreadableError

    def _between_bars(self, bar: str) -> Fraction:
        self._open_bars += 1
        inside = self._sum()
        self._open_bars -= 1
        if not self._take(bar):
            raise UnreadableError
        if bar == "|":
            return abs(_scalar(inside))
        order = self._argument() if self._take("_") else Fraction(2)
        total = sum((self._raised(abs(entry), order) for entry in entries(inside)), Fraction(0))
        return self._raised(total, _scalar(_divide(Fraction(1), order)))

    def _call(self, name: str) -> Fraction:
        base = self._argument() if name == r"\log" and self._take("_") else None
        power = self._argument() if self._take("^") else Fraction(1)
        if power < 0:
            raise UnreadableError
        is_bracketed = self._rest and isinstance(self._rest[-1], Group)
        operands = entries(self._atom() if is_bracketed else self._power())
        if name in (r"\max", r"\min"):
            return Fraction(_EXACT_FUNCTIONS[name](operands))
        operand = _scalar(operands[0] if len(operands) == 1 else operands)
        if name in _EXACT_FUNCTIONS:
            return Fraction(_EXACT_FUNCTIONS[name](operand))
        if name == r"\exp" and abs(operand) > _MOST_BITS:
            raise UnreadableError
        if name == r"\log" and (base or self._second):
            return self._raised(self._real(sympy.log, operand, base or Fraction(10)), power)
        return self._raised(self._real(_FUNCTIONS[name], operand), power)

    def _raised(self, base: Fraction, exponent: Fraction) -> Fraction:
        if abs(exponent) * (base.numerator * base.denominator).bit_length() > _MOST_BITS:
            raise UnreadableError
        if not base and exponent < 0:
            raise UndefinedError
        if exponent.denominator == 1:
            return base**exponent.numerator
        if base < 0 and exponent.denominator % 2:
            return self._raised(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
        return self._real(_root, base, exponent)

    def _real(self, function: Callable[..., Any], *operands: Fraction) -> Fraction:
        value, is_exact = _applied(function, operands)
        if value is None:
            raise UndefinedError
        self.is_exact &= is_exact
        return value


def entries(value: Value) -> tuple[Fraction, ...]:
    return value if isinstance(value, tuple) else (value,)


@lru_cache(maxsize=4096)
def _applied(
    function: Callable[..., Any], operands: tuple[Fraction, ...]
) -> tuple[Fraction | None, bool]:
    result = function(*(sympy.Rational(x.numerator, x.denominator) for x in operands))
    return to_fraction(result, "a printed value"), bool(result.is_Rational)


def _root(base: Any, exponent: Any) -> Any:
    # sympy would factor the base to simplify the root, which takes long when it has many digits.
    return sympy.Pow(base, exponent, evaluate=abs(base.p * base.q) < 10**24 and exponent.q < 5)


def _scalar(value: Value) -> Fraction:
    if isinstance(value, tuple):
        raise UnreadableError
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > _MOST_BITS:
        raise UnreadableError
    return value


def _count(value: Value) -> int:
    number = _scalar(value)
    if number.denominator != 1 or not 0 <= number <= 5_000:
        raise UnreadableError
    return number.numerator


def _add(left: Value, right: Value) -> Value:
    if isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
        return tuple(a + b for a, b in zip(left, right, strict=True))
    return _scalar(left) + _scalar(right)


def _times(left: Value, right: Value) -> Value:
    if isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
        return sum((a * b for a, b in zip(left, right, strict=True)), Fraction(0))
    if isinstance(right, tuple):
        left, right = right, left
    factor = _scalar(right)
    products = tuple(_scalar(entry) * factor for entry in entries(left))
    return products if isinstance(left, tuple) else products[0]


def _divide(top: Value, bottom: Value) -> Value:
    if not _scalar(bottom):
        raise UndefinedError
    return _times(top, 1 / _scalar(bottom))
