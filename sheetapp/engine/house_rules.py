"""Applies a character's house rules and modifiers to each value as a game defines it.

Rules are plain top-to-bottom code, but a formula may name a value that is defined further down.
Such a name is read from the pass before, and passes repeat until those values stop changing.
"""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from ..errors import InputError, quoted, suggestion
from ..numbers import Number
from .character import Character
from .names import tidy_path
from .records import Address
from .values import Adjustment, Value

MOST_PASSES = 12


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
        self._passes = 0
        self.begin_pass()

    def begin_pass(self) -> None:
        self._passes += 1
        self._earlier, self.names = self.names, {}
        self.faults: dict[Address, str] = {}
        self._read_ahead: list[tuple[Rule, str, str]] = []
        self._uses: dict[str, list[str]] = defaultdict(list)

    def apply(self, value: Value, alias: str) -> None:
        for name in (value.path, alias):
            rule = self.overrides.get(name)
            if rule and (number := self.evaluate(rule, value.path)) is not None:
                value.house_rule = Adjustment("", rule.formula, number)
                value.number, value.fact = number, None
        if value.fact:
            return
        for rule in (*self.modifiers.get(value.path, ()), *self.modifiers.get(alias, ())):
            if (number := self.evaluate(rule, value.path)) is not None:
                value.modifiers += (Adjustment(rule.name, rule.formula, number),)
                value.number += number

    def evaluate(self, rule: Rule, path: str) -> Number | None:
        """The formula's result; or None, with the reason in `faults`."""
        from .formulas import read_formula

        try:
            if rule.address in self._circular:
                raise InputError(self._circular[rule.address])
            formula = read_formula(rule.formula)
            self._uses[path] += formula.names
            self._read_ahead += [(rule, path, n) for n in formula.names if n not in self.names]
            return formula.evaluate(self._look_up)
        except InputError as error:
            self.faults[rule.address] = str(error)
            return None

    def settled(self) -> bool:
        """Whether this pass's values are final. If not, the next pass leaves out any circle."""
        unsettled = False
        for rule, path, name in self._read_ahead:
            if name not in self.names:
                self.faults[rule.address] = self.no_such_name(name)
            elif path in self._depends_on(name):
                hint = " To add to it, use a modifier." if self.names[name].path == path else ""
                self._circular[rule.address] = f"{quoted(name)} depends on this value.{hint}"
                unsettled = True
            elif _result(self._earlier, name) != _result(self.names, name):
                unsettled = True
        if unsettled and self._passes >= MOST_PASSES:
            for rule, _, _ in self._read_ahead:
                self._circular[rule.address] = "Too many formulas wait on one another."
        return not unsettled

    def no_such_name(self, name: str) -> str:
        # Searching for a near name is slow, and pointless on a sheet that is wrong throughout.
        near = suggestion(name, self.names) if len(self.faults) < 4 else ""
        return f"There is no value called {quoted(name)}.{near}"

    def _look_up(self, name: str) -> Number:
        value = self.names.get(name) or self._earlier.get(name)
        if value is None:
            raise InputError(f"There is no value called {quoted(name)}.")
        if value.fact:
            state = "has no value yet" if value.origin == "asked" else "is not a number"
            raise InputError(f"{quoted(name)} {state}.")
        return value.number

    def _depends_on(self, name: str) -> set[str]:
        """The paths of the named value and of all that it is worked out from."""
        found: set[str] = set()
        waiting = [name]
        while waiting:
            value = self.names.get(waiting.pop())
            if value and value.path not in found:
                found.add(value.path)
                waiting += self._uses.get(value.path, ())
                if not value.house_rule:
                    waiting += (source.path for source in value.working.sources())
        return found


def _result(names: Mapping[str, Value], name: str) -> object:
    return names[name].result if name in names else ...
