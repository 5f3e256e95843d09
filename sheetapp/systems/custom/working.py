"""Working out a game's formulas on a character's sheet."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from msgspec import Struct, field
from msgspec.structs import replace

from ...dice import Dice
from ...engine import Character, Scope, Sheet, Term, because, get
from ...engine.formulas import LookUp, dice_of, evaluate, read_formula
from ...engine.formulas.arithmetic import number_or_text
from ...engine.formulas.operands import Column, LookupTable, Meaning, constant
from ...engine.formulas.syntax import Expression, parse
from ...engine.rules.dice_text import worked_dice
from ...engine.rules.field_terms import field_term
from ...engine.rules.sheet import Ledger
from ...errors import InputError, quoted
from ...numbers import Number, exact, read_number
from .definition import GameDefinition, Lookup
from .effort import Effort, steps_for_formula
from .links import row_names
from .names import ROLL, TARGET, TARGET_ROLL, Names, Symbol, Symbols

T = TypeVar("T")
_STEPS_TO_START = 10


class NoValueError(InputError):
    """A formula names a value that could not be worked out, and that says why itself."""


def read_dice_formula(text: str) -> Expression:
    """Raises `InputError`. Unlike a player's dice, these may be a name or a number alone."""
    return parse(text, "is not dice")


def scalar(text: str) -> Number | str:
    """A look-up's cell: a number if it reads as one, else its text."""
    try:
        number = exact(read_number(text or "0"))
    except InputError:
        return text
    return text if text.rstrip().endswith("%") else number


def lookup_table(lookup: Lookup) -> LookupTable:
    rows = [(constant(scalar(row.name)), constant(scalar(row.value))) for row in lookup.rows]
    return LookupTable(lookup.title, rows)


class Rulebook:
    """A definition without faults, and what all its formulas share."""

    def __init__(self, definition: GameDefinition) -> None:
        self.definition = definition
        self.names = Names(definition)
        self.row_names = row_names(definition)
        self.lookups = {lookup.word: lookup_table(lookup) for lookup in definition.lookups}
        self.chances: dict[object, tuple[Fraction, int]] = {}
        """Each roll's chance and the steps that it took, by all that decides it."""
        self.steps = WeakKeyDictionary[Ledger, int]()
        """The work that each sheet took."""

    def recalculated(self, sheet: Sheet[Any], character: Character, effort: Effort) -> Sheet[Any]:
        """For what makes many sheets. Each counts for a share of the work that the last took."""
        effort.spend(len(sheet.ledger.values) + self.steps.get(sheet.ledger, 0) // 2)
        return sheet.recalculated(character)

    def on(self, sheet: Sheet[Any], table: str = "", row: Scope[Any] | None = None) -> "Context":
        return Context(self, self.names.within(table), sheet, row)


class Context(Struct, frozen=True):
    """Where a formula is worked out. All its methods raise `InputError`."""

    rulebook: Rulebook
    symbols: Symbols
    sheet: Sheet[Any]
    row: Scope[Any] | None = None
    given: Mapping[str, Term] = {}
    """A move's inputs, and the totals of its dice."""
    target: Sheet[Any] | None = None
    effort: Effort = field(default_factory=Effort)

    @property
    def scope(self) -> Scope[Any]:
        """Where its values go."""
        return self.row or self.sheet

    def term(self, formula: str) -> Term:
        """A number or text."""
        return self._worked_out(number_or_text, read_formula(formula))

    def number(self, formula: str) -> Term:
        return self._worked_out(evaluate, read_formula(formula))

    def holds(self, test: str) -> bool:
        """An empty test holds."""
        return not test or bool(self.number(test).number)

    def dice(self, formula: str) -> Dice:
        return self._worked_out(dice_of, read_dice_formula(formula))

    def cited(self, formula: str) -> Term:
        """The formula as it is written, and what it names: “d20 + might, with Might 2”."""
        names = (n for n in read_dice_formula(formula).names if n not in (ROLL, TARGET_ROLL))
        values = [each for each in map(self.meaning, names) if isinstance(each, Term)]
        template = "{}" + ", with {}" * bool(values) + " and {}" * (len(values) - 1)
        return because(template, formula, *values)

    def with_total(self, name: str, total: Number) -> "Context":
        return replace(self, given={**self.given, name: constant(total, "the roll")})

    def scope_of(self, symbol: Symbol) -> Scope[Any]:
        """The row or character that has the value."""
        scope = (
            self.target if symbol.of_target else self.row if symbol.place == "row" else self.sheet
        )
        if scope is None:
            raise NoValueError("Choose a target.")
        return scope

    def meaning(self, name: str) -> Meaning:
        symbol = self.symbols[name]
        if symbol.place == "lookup":
            return self.rulebook.lookups[symbol.key]
        if symbol.place == "given":
            if name not in self.given:
                raise NoValueError("It depends on the roll.")
            return self.given[name]
        scope = self.scope_of(symbol)
        if symbol.place == "column":
            rows = scope.rows(symbol.table)
            table = f"{TARGET}.{symbol.table}" if symbol.of_target else symbol.table
            cells = [_value_in(row, symbol, row.name) for row in rows]
            return Column(table, cells, [row.name for row in rows])
        return _value_in(scope, symbol)

    def _worked_out(self, work: Callable[[Expression, LookUp], T], formula: Expression) -> T:
        """Counts the formula's work: once, and again for each row of what it names."""
        steps = steps_for_formula(formula)

        def meaning(name: str) -> Meaning:
            found = self.meaning(name)
            if not isinstance(found, Term):
                rows = found.cells if isinstance(found, Column) else found.rows[::8]
                self.effort.spend(len(rows) * steps)
            return found

        self.effort.spend(steps + _STEPS_TO_START)
        return work(formula, meaning)


def _value_in(scope: Scope[Any], symbol: Symbol, owner: str = "") -> Term:
    value = scope.find(symbol.key)
    if value and not value.fact:
        return value
    if symbol.key == "name":
        return constant(scope.name)
    if symbol.field and symbol.field.kind == "dice":
        return constant(worked_dice(scope, symbol.key) or get(scope.record, symbol.key))
    if value and value.result is not None:
        return value
    if not value and (term := field_term(scope.record, symbol.key, owner)):
        return term
    raise NoValueError(f"{quoted(symbol.label)} has no value.")
