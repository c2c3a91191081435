"""A template's typed inputs: read from pins, checked after a draw, and written as text."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from inspect import formatannotation
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeAlias,
    get_args,
    get_origin,
    get_type_hints,
)

from sympy import Rational

from quizwright import limits
from quizwright.engine.draws import exact
from quizwright.errors import InputError, suggestion
from quizwright.exact import exact_text
from quizwright.model import InputValue

# Rational(0.1) is a fraction over 2**55; no number that a person means comes close.
_FLOAT_DENOMINATOR = 2**40
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Rule(NamedTuple):
    wording: str
    holds: Callable[[Any], Any]


_ABOVE_ZERO = Rule("greater than 0", lambda value: value.numerator > 0)
Positive: TypeAlias = Annotated[Rational, _ABOVE_ZERO]
NonNegative: TypeAlias = Annotated[Rational, Rule("0 or more", lambda value: value.numerator >= 0)]
NonZero: TypeAlias = Annotated[Rational, Rule("other than 0", bool)]
Count: TypeAlias = Annotated[int, _ABOVE_ZERO]


def require(condition: object, message: str) -> None:
    """Refuse pinned inputs with `message`; drawn ones are drawn again."""
    if not condition:
        raise InputError(message)


class _Scalar:
    def __init__(self, name: str, annotation: Any) -> None:
        self.name = name
        self.rules: list[Rule] = []
        self.type = annotation
        if get_origin(annotation) is Annotated:
            self.type, *self.rules = get_args(annotation)
        self.words: tuple[str, ...] = ()
        if get_origin(self.type) is Literal:
            self.type, self.words = str, get_args(self.type)
        if self.type not in (Rational, int, bool, str):
            raise TypeError(
                f"the input '{name}' must be declared as Rational, int, bool, str, a Literal of "
                f"strings or tuple[one of those, ...], not {formatannotation(annotation)}"
            )

    def read(self, pin: object) -> Any:
        text = str(pin).strip()
        if self.type is str:
            return self.clean(text.lower() if text.lower() in self.words else text)
        if self.type is bool:
            require(text.lower() in _TRUTH, f"{self.name} must be true or false, not '{text}'.")
            return _TRUTH[text.lower()]
        try:
            number = exact(text)
        except ValueError as error:
            raise InputError(f"{self.name}: {error}.") from None
        require(self.type is Rational or number.q == 1, f"{self.name} must be a whole number.")
        require(not _came_from_float(number), f"{self.name} has too many digits.")
        return self.clean(number)

    def clean(self, value: Any) -> Any:
        if self.type is Rational:
            if isinstance(value, int | Fraction):
                value = Rational(value.numerator, value.denominator)
            elif isinstance(value, Rational) and _came_from_float(value):
                value = float(value)
        elif self.type is int and isinstance(value, Rational) and value.q == 1:
            value = value.p
        elif self.type is bool and value in (True, False):
            value = bool(value)
        if not isinstance(value, self.type):
            wanted = "an exact number" if self.type is Rational else self.type.__name__
            found = type(value).__name__.lower()
            raise TypeError(f"the input '{self.name}' must be {wanted}, not the {found} {value!r}")
        if self.words and value not in self.words:
            raise InputError(f"{self.name} cannot be '{value}'.{suggestion(value, self.words)}")
        for rule in self.rules:
            if not rule.holds(value):
                raise InputError(f"{self.name} must be {rule.wording}, not {exact_text(value)}.")
        return value


class _List:
    def __init__(self, name: str, annotation: Any) -> None:
        self.name = name
        self.item = _kind(name, get_args(annotation)[0])
        self.separator = ";" if isinstance(self.item, _List) else ","

    def read(self, pin: object) -> tuple[Any, ...]:
        items = pin if isinstance(pin, list | tuple) else str(pin).split(self.separator)
        longest = limits.LIST_INPUT_LENGTH
        require(len(items) <= longest, f"{self.name} can have at most {longest} entries.")
        return tuple(map(self.item.read, items))

    def clean(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            raise TypeError(f"the input '{self.name}' must be a tuple, not {value!r}")
        return tuple(map(self.item.clean, value))


def _kind(name: str, annotation: Any) -> "_Scalar | _List":
    return (_List if get_origin(annotation) is tuple else _Scalar)(name, annotation)


def _came_from_float(number: Rational) -> bool:
    return bool(number.q > _FLOAT_DENOMINATOR and number.q.bit_count() == 1)


class InputSchema:
    """What a template's `Inputs` class declares."""

    def __init__(self, inputs: Any, namespace: dict[str, Any]) -> None:
        if not hasattr(inputs, "_field_defaults"):
            raise TypeError("Inputs must be declared as 'class Inputs(NamedTuple):'")
        hints = get_type_hints(inputs, namespace, include_extras=True)
        self._class = inputs
        self._kinds = {name: _kind(name, hint) for name, hint in hints.items()}
        self.names = tuple(hints)
        self._required = {name for name in hints if name not in inputs._field_defaults}

    def read(self, pins: Mapping[str, object]) -> dict[str, Any]:
        for name in pins:
            if name not in self._kinds:
                raise InputError(f"There is no input '{name}'.{suggestion(name, self._kinds)}")
        return {name: self._kinds[name].read(pin) for name, pin in pins.items()}

    def complete(self, pinned: Mapping[str, Any]) -> Any:
        """The inputs, if the pins and the defaults leave nothing to draw."""
        if not pinned or not self._required <= pinned.keys():
            return None
        return self.clean(self._class(**pinned), {})

    def clean(self, drawn: Any, pinned: Mapping[str, Any]) -> Any:
        if not isinstance(drawn, self._class):
            raise TypeError(f"draw must return Inputs(...), or None to try again, not {drawn!r}")
        values = zip(self._kinds.items(), drawn, strict=True)
        return self._class._make(
            [pinned[name] if name in pinned else kind.clean(v) for (name, kind), v in values]
        )

    def write(self, given: Any) -> dict[str, InputValue]:
        return dict(zip(self.names, map(as_text, given), strict=True))


def as_text(value: Any) -> Any:
    """A value as strings in lists, the same under every version of sympy."""
    if isinstance(value, Rational):
        return str(value.p) if value.q == 1 else f"{value.p}/{value.q}"
    if isinstance(value, list | tuple):
        return [as_text(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(as_text, value), key=ascii)
    return str(value).lower() if isinstance(value, bool) else str(value)
