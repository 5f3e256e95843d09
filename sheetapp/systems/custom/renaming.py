"""Changing a key or a label, so that whatever in the definition names it follows."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ...engine import Address, get, identifier, put
from ...engine.formulas.comparisons import QUOTES
from ...engine.formulas.syntax import with_names_changed
from ...errors import InputError, quoted
from .checking import key_faults
from .definition import FieldDefinition, GameDefinition, Input, Keyed, TableDefinition, keyed_rows
from .names import FormulaSite, Names
from .notations import Formula, Words


def relabelled(definition: GameDefinition, row: Address, label: str) -> GameDefinition:
    """The definition with a new label for a row, whose key stays if it is a good one."""
    old: Keyed = get(definition, row)
    key = old.key if (*row, "key") in key_faults(definition) else old.word
    new = replace(old, name=label, key=key)
    changed = put(definition, row, new)
    if isinstance(old, TableDefinition):
        return _with_card_retitled(changed, old.title, new.title)
    return changed


def with_options_relabelled(game: GameDefinition, old: Keyed, label: str) -> GameDefinition:
    """A choice of numbers, such as a skill's stat, names them by their labels. It follows one."""
    is_number = isinstance(old, FieldDefinition) and old.kind in ("number", "value")
    if not (is_number and label) or set(label) & set(QUOTES):  # A formula could not quote it.
        return game
    fields = [(at, row) for at, row in keyed_rows(game) if isinstance(row, Input)]
    was = identifier(old.title)
    labels = {identifier(row.title) for _, row in fields if row.kind in ("number", "value")}
    for at, choice in fields if was not in labels else ():
        words = list(map(identifier, choice.options))
        if was in words and identifier(label) not in words and {*words} <= {was, *labels}:
            options = [label if identifier(each) == was else each for each in choice.options]
            with suppress(InputError):  # Not every label can be an option.
                game = put(game, (*at, "options"), Words("Options").read(options))
    return game


def renamed(definition: GameDefinition, row: Address, key: str) -> GameDefinition:
    """The definition with a new key for a field, table, look-up or input, in its formulas too.

    Raises `InputError` if the key cannot be used, or if a formula would mean something else.
    """
    old: Keyed = get(definition, row)
    changed = put(definition, (*row, "key"), key)
    new: str = get(changed, row).word
    if new == old.word:
        return changed
    before, after = key_faults(definition), key_faults(changed)
    for address, fault in after.items():
        if address not in before or address[:-1] == row:
            raise InputError(fault)
    if not old.word or (*row, "key") in before:
        return changed
    if not new:
        raise InputError("It needs a key or a label.")
    changed = put(changed, (*row, "first_key"), "" if new == old.identity else old.identity)
    for address in _mentions(definition, row, old.word):
        changed = put(changed, address, new)
    changed = _with_column_renamed(changed, row, old.word, new)
    sites = list(Names(definition).sites())
    for site in sites:
        text = with_names_changed(site.text, partial(_following, site, row, new))
        if text != site.text:
            changed = put(changed, site.address, Formula("A formula").read(text))
    for was, now in zip(sites, Names(changed).sites(), strict=True):
        if any(a and a != b for a, b in zip(_meanings(was), _meanings(now), strict=True)):
            raise InputError(f"{quoted(new)} would mean something else in {quoted(was.text)}.")
    return changed


def _following(site: FormulaSite, row: Address, key: str, name: str) -> str | None:
    symbol = site.symbols.get(name)
    if not symbol or row not in symbol.declared_at:
        return None
    steps = zip(name.split("."), symbol.declared_at, strict=True)
    return ".".join(key if declared_at == row else step for step, declared_at in steps)


def _meanings(site: FormulaSite) -> list[object]:
    """What each name in the formula means, in order."""
    names: list[str] = []
    with_names_changed(site.text, names.append)
    return [name in site.symbols and site.symbols[name].declared_at for name in names]


def _mentions(definition: GameDefinition, row: Address, key: str) -> Iterator[Address]:
    """The cells that hold the key alone."""
    cells: list[tuple[Address, str]] = []
    if row[-2] == "fields":
        cells = [(row[:-1], "under"), *[(("attacks",), "pool")] * (len(row) == 2)]
    elif row[-2] == "tables":
        cells = [((table,), "table") for table in ("warnings", "rolls", "actions", "attacks")]
    for table, column in cells:
        rows = get(definition, table)
        yield from ((*table, each.id, column) for each in rows if get(each, column) == key)


def _with_column_renamed(game: GameDefinition, row: Address, old: str, new: str) -> GameDefinition:
    if row[0] != "tables" or len(row) == 2:
        return game
    entries = tuple(
        replace(entry, values={new if k == old else k: text for k, text in entry.values.items()})
        for entry in get(game, row[:2]).catalogue
    )
    return put(game, (*row[:2], "catalogue"), entries)


def _with_card_retitled(game: GameDefinition, old: str, new: str) -> GameDefinition:
    def title(text: str) -> str:
        return new if text and new and identifier(text) == identifier(old) else text

    pages = tuple(replace(page, cards=tuple(map(title, page.cards))) for page in game.pages)
    fields = tuple(replace(field, card=title(field.card)) for field in game.fields)
    return replace(game, pages=pages, fields=fields)
