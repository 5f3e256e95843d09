"""Players' formulas: exact arithmetic over the sheet's values, and nothing else."""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

import simpleeval

from ..errors import InputError, quoted
from ..numbers import Number, ascii_signs, exact, half_up, read_number

LARGEST = 10**9
DEEPEST = 60
_FINEST = 10**60

_FUNCTIONS: dict[str, Callable[..., Number]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": half_up,
    "abs": abs,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
}
_ARITHMETIC: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_ALLOWED: tuple[type[ast.AST], ...] = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, *_ARITHMETIC)
_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/"})
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
_NUMBER_START = r"(?<![\w.])"
_RESPELLINGS = [
    (re.compile(_NUMBER_START + r"([0-9]+) ([0-9]+)⁄([0-9]+)"), r"(\1+\2/\3)"),
    (re.compile(_NUMBER_START + r"([0-9]+)⁄([0-9]+)"), r"(\1/\2)"),
    (re.compile(_NUMBER_START + r"([0-9.]+) ?%"), r"(\1/100)"),
    (re.compile(r"(?<![\w.,])0+(?=[0-9])"), ""),
]
"""Ways of writing a number that Python lacks: 1½, ½, 50%, 07."""


def bounded(number: Number) -> Number:
    if not -LARGEST <= number <= LARGEST:
        raise InputError(f"The result is too large: the limit is {LARGEST:,}.")
    if number.denominator > _FINEST:
        raise InputError("The result is too fine a fraction: round it.")
    return number.numerator if number.denominator == 1 else number


def _bounding(operation: Callable[..., Number]) -> Callable[..., Number]:
    return lambda *numbers: bounded(operation(*numbers))


_OPERATORS = {kind: _bounding(operation) for kind, operation in _ARITHMETIC.items()}


class Formula:
    """Raises `InputError` if the text is not a formula."""

    def __init__(self, text: str) -> None:
        self.names: list[str] = []
        self._literals: dict[str, Number] = {}
        self._source = ascii_signs(text).translate(_SIGNS).casefold().strip().lstrip("= ")
        if _is_number(self._source):
            scale = 100 if self._source.endswith("%") else 1
            self._tree = self._literal(read_number(self._source) / scale)
            return
        self._source = _as_python(self._source)
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self._source, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise InputError(f"{quoted(text)} is neither a number nor a formula.") from None
        self._tree = self._checked(tree, 0)

    def evaluate(self, look_up: Callable[[str], Number]) -> Number:
        names = self._literals | {name: bounded(look_up(name)) for name in self.names}
        evaluator = simpleeval.SimpleEval(_OPERATORS, _FUNCTIONS, names)
        try:
            return bounded(evaluator.eval(self._source, previously_parsed=self._tree))
        except ZeroDivisionError:
            raise InputError("The formula divides by zero.") from None

    def _checked(self, node: Any, depth: int) -> Any:
        """The node with each dotted path and exact literal as one name. Refuses other Python."""
        if depth > DEEPEST:
            raise InputError(f"The formula is too long: it goes more than {DEEPEST} steps deep.")
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            written = self._source.encode()[node.col_offset : node.end_col_offset]
            return self._literal(read_number(written.decode()))
        if path := _path(node):
            self.names.append(path)
            return ast.Name(path)
        if isinstance(node, ast.Call):
            name = _path(node.func)
            if name not in _FUNCTIONS or node.keywords:
                raise InputError(f"A formula can use only {', '.join(_FUNCTIONS)}.")
            if not node.args or (len(node.args) > 1 and name not in ("min", "max")):
                raise InputError(f"{name} has the wrong number of values in its brackets.")
            node.args = [self._checked(argument, depth + 1) for argument in node.args]
            return node
        if isinstance(node, ast.Tuple):
            raise InputError("Inside a formula, write decimals with a point: 1.5.")
        if not isinstance(node, _ALLOWED):
            raise InputError("A formula can hold only numbers, names, + − * / and brackets.")
        for key, child in ast.iter_fields(node):
            if isinstance(child, list):
                setattr(node, key, [self._checked(item, depth + 1) for item in child])
            else:
                setattr(node, key, self._checked(child, depth + 1))
        return node

    def _literal(self, number: Decimal) -> ast.expr:
        name = f"#{len(self._literals)}"
        self._literals[name] = bounded(exact(number))
        return ast.Name(name)


def _as_python(formula: str) -> str:
    if ";" in formula:  # Whoever puts ; between values writes decimals with a comma.
        formula = _DECIMAL_COMMA.sub(".", formula).replace(";", ",")
    if re.search(r"[0-9],0[0-9]", formula):
        raise InputError("Inside a formula, write numbers without commas: 1000 or 1.05.")
    for pattern, spelling in _RESPELLINGS:
        formula = pattern.sub(spelling, formula)
    # Python would drop all that follows a #; it refuses a $.
    return " ".join(formula.split()).replace("#", "$")


def _is_number(text: str) -> bool:
    return bool(text) and not text.lstrip("+- ").rstrip("\"'”′% ").strip("0123456789., ")


def _path(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute) and (start := _path(node.value)):
        return f"{start}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


@lru_cache(maxsize=4096)
def read_formula(text: str) -> Formula:
    return Formula(text)
