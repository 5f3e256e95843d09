"""Applies a character's house rules and modifiers to each value as a game defines it.

Rules are plain top-to-bottom code, but a formula may name a value that is defined further down.
Such a name is read from the pass before, and passes repeat until those values stop changing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec import Struct

from ..errors import InputError, quoted, suggestion
from ..numbers import Number
from .character import Character
from .circles import circles
from .names import tidy_path
from .records import Address
from .values import Adjustment, Value

MOST_PASSES = 12
MOST_FORMULA_TEXT = 20_000
"""Characters in all of a sheet's formulas. With `MOST_PASSES`, this bounds the work."""
_MOST_VALUES_WORKED = 100_000
_MOST_SUGGESTIONS = 3


class Rule(Struct, frozen=True):
    address: Address
    formula: str
    name: str = ""


class HouseRules:
    def __init__(self, character: Character) -> None:
        self.overrides = {
            path: Rule(("overrides", path), formula)
            for path, formula in character.overrides.items()
        }
        self.modifiers: dict[str, list[Rule]] = defaultdict(list)
        for row in character.modifiers:
            if row.active and row.target and row.amount:
                rule = Rule(("modifiers", row.id, "amount"), row.amount, row.name or "a modifier")
                self.modifiers[tidy_path(row.target)].append(rule)
        self.targets = self.overrides.keys() | self.modifiers.keys()
        self.names: dict[str, Value] = {}
        self._circular: dict[Address, str] = {}
        self._passes = self._suggestions = 0
        self.begin_pass()

    def begin_pass(self) -> None:
        self._passes += 1
        self._earlier, self.names = self.names, {}
        self.faults: dict[Address, str] = {}
        self._read_ahead: list[tuple[Rule, str, str]] = []
        self._uses: dict[str, list[str]] = defaultdict(list)
        self._text_read = 0

    def apply(self, value: Value, alias: str) -> None:
        for name in (value.path, alias):
            rule = self.overrides.get(name)
            if rule and (number := self.evaluate(rule, value.path)) is not None:
                value.house_rule = Adjustment("", rule.formula, number)
                value.number, value.fact = number, None
        if value.fact:
            return
        for rule in (*self.modifiers.get(value.path, ()), *self.modifiers.get(alias, ())):
            if (number := self.evaluate(rule, value.path, value.number)) is not None:
                value.adjust(rule.name, number, rule.formula)

    def evaluate(self, rule: Rule, path: str, added_to: Number = 0) -> Number | None:
        """The formula's result; or None, with the reason in `faults`."""
        from .formulas import bounded, read_formula

        self._text_read += len(rule.formula)
        try:
            if self._text_read > MOST_FORMULA_TEXT:
                raise InputError(f"Formulas can hold {MOST_FORMULA_TEXT:,} characters in all.")
            if rule.address in self._circular:
                raise InputError(self._circular[rule.address])
            formula = read_formula(rule.formula)
            self._uses[path] += formula.names
            self._read_ahead += [(rule, path, n) for n in formula.names if n not in self.names]
            number = formula.evaluate(self._look_up)
            bounded(added_to + number)
        except InputError as error:
            self.faults[rule.address] = str(error)
            return None
        return number

    def settled(self) -> bool:
        """Whether this pass's values are final. If not, the next pass leaves out any circle."""
        stale = [
            (rule, path)
            for rule, path, name in self._read_ahead
            if _result(self._earlier, name) != _result(self.names, name)
        ]
        waiting = {path for rule, path in stale if rule.address[0] == "overrides"}
        if self._break_circles(waiting) or stale:
            for rule, _, _ in self._read_ahead if self._out_of_passes() else ():
                self._circular.setdefault(rule.address, "Too many formulas wait on one another.")
            return False
        unknown = {rule.address: n for rule, _, n in self._read_ahead[::-1] if n not in self.names}
        for address, name in reversed(unknown.items()):
            self.faults[address] = self.no_such_name(name)
        return True

    def no_such_name(self, name: str) -> str:
        # Searching for a near name is slow, and pointless on a sheet that is wrong throughout.
        self._suggestions += 1
        known = self.names if self._suggestions <= _MOST_SUGGESTIONS else ()
        alike = [other for other in known if abs(len(other) - len(name)) <= 3]
        return f"There is no value called {quoted(name)}.{suggestion(name, alike[:300])}"

    def _out_of_passes(self) -> bool:
        """A vast sheet gets fewer passes, as each takes longer."""
        return self._passes >= min(max(_MOST_VALUES_WORKED // len(self.names), 3), MOST_PASSES)

    def _look_up(self, name: str) -> Number:
        value = self.names.get(name) or self._earlier.get(name)
        if value is None:
            raise InputError(f"There is no value called {quoted(name)}.")
        if value.fact:
            state = "has no value yet" if value.origin == "asked" else "is not a number"
            raise InputError(f"{quoted(name)} {state}.")
        return value.number

    def _break_circles(self, waiting: set[str]) -> bool:
        """Set aside each formula that depends on its own result, and say if there were any.

        A value whose house rule is `waiting` for the next pass may yet be free of its working.
        """

        def sources(path: str) -> Iterator[str]:
            yield from (self.names[n].path for n in self._uses.get(path, ()) if n in self.names)
            value = self.names.get(path)
            if value and not value.house_rule and path not in waiting:
                yield from (source.path for source in value.working.sources())

        ahead = [(rule, path, n) for rule, path, n in self._read_ahead if n in self.names]
        circle = circles((path for _, path, _ in ahead), sources)
        before = len(self._circular)
        for rule, path, name in ahead:
            if circle[path] == circle[self.names[name].path]:
                hint = " To add to it, use a modifier." if self.names[name].path == path else ""
                self._circular[rule.address] = f"{quoted(name)} depends on this value.{hint}"
        return len(self._circular) > before


def _result(names: Mapping[str, Value], name: str) -> object:
    return names[name].result if name in names else ...
