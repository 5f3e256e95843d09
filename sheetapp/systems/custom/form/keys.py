"""Keys from labels, so that nobody has to invent one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from ....engine import Address, Character, get, put
from ....engine.model.records import declared_fields
from ....errors import InputError
from ..character import COUNT
from ..checking import key_fault
from ..definition import FieldDefinition, GameDefinition, Keyed, keyed_rows
from ..listed_names import with_names_followed
from ..notations import LONGEST_KEY
from ..renaming import relabelled, renamed, with_options_relabelled
from ..versions import unused


def with_keys(
    before: GameDefinition, after: GameDefinition, settled: Sequence[GameDefinition]
) -> GameDefinition:
    """`after`, in which keys follow labels, and formulas follow keys. Raises `InputError`.

    Characters may hold values by the keys of the `settled` versions, so a change to one is noted.
    """
    after = _with_new_rows_filled_in(before, after)
    if settled and after.title != before.title and after.key == before.key:
        after = replace(after, key=before.word)
    for address, old, new in _changed_rows(before, after):
        if not (old and old.word):
            continue
        after = put(after, address, replace(get(after, address), name=old.name, key=old.key))
        if new.name != old.name:
            after = with_options_relabelled(relabelled(after, address, new.name), old, new.name)
        if new.key != old.key:
            after = renamed(after, address, new.key)
        elif _follows_label(old):
            with suppress(InputError):  # The label gives no key that can be used.
                after = renamed(after, address, "")
            if not (old.first_key or any(_holds(each, address, old) for each in settled)):
                after = put(after, (*address, "first_key"), "")
    return _with_identities_apart(before, with_names_followed(before, after))


def _with_identities_apart(before: GameDefinition, game: GameDefinition) -> GameDefinition:
    """A new row may be a copy, or have the key that another began with."""
    earlier = dict(keyed_rows(before))
    rows = {at: row for at, row in keyed_rows(game) if row.word}
    fresh = [at for at, row in rows.items() if earlier.get(at, Keyed()).identity != row.identity]
    for at in fresh:
        taken = {
            row.identity for other, row in rows.items() if other[:-1] == at[:-1] and other != at
        }
        if rows[at].identity in taken:
            first = unused(rows[at].word, taken)
            rows[at] = replace(rows[at], first_key="" if first == rows[at].word else first)
            game = put(game, (*at, "first_key"), rows[at].first_key)
    return game


def with_keys_held(before: GameDefinition, after: GameDefinition) -> GameDefinition:
    """`after` with the keys as they were. It is quick, for showing a label as it is typed."""
    after = replace(_with_new_rows_filled_in(before, after), key=before.word or after.key)
    for address, old, _ in _changed_rows(before, after):
        if old and old.word:
            after = put(after, (*address, "key"), old.word)
    return after


def _with_new_rows_filled_in(before: GameDefinition, after: GameDefinition) -> GameDefinition:
    """A row that has just been labelled gets a free key, and the card of the field above it."""
    named = [(at, new) for at, old, new in _changed_rows(before, after) if not (old and old.word)]
    if not (named := [(at, new) for at, new in named if new.word]):
        return after
    fresh = {address for address, _ in named}
    taken = {(*_shares(at), row.word) for at, row in keyed_rows(after) if at not in fresh}
    taken |= {("", key) for key in declared_fields(Character)}
    for address, row in named:
        scope = _shares(address)
        if (*scope, row.word) in taken or key_fault(row.word, ("id", "name")):
            stem = row.word.strip("_")[: LONGEST_KEY - 6]
            stem = stem if stem.isidentifier() else f"n{stem}"
            words = (f"{stem}_{number}" for number in count(2))
            row = replace(row, key=next(word for word in words if (*scope, word) not in taken))
        taken.add((*scope, row.word))
        if len(address) == 2 and len(named) == 1 and isinstance(row, FieldDefinition):
            above = after.fields[: [each.id for each in after.fields].index(row.id)]
            row = replace(row, card=row.card or (above[-1].card if above else ""))
        after = put(after, address, row)
    return after


def _shares(address: Address) -> Address:
    """Rows for which this is the same cannot have the same key."""
    return address[:-1] if len(address) > 2 else ("",)


def _follows_label(row: Keyed) -> bool:
    """The size of a stack is known by its key, so that stays."""
    return row.word == replace(row, key="").word and row.word != COUNT


def _holds(settled: GameDefinition, address: Address, row: Keyed) -> bool:
    """No character holds anything by the key of an input."""
    if address[-2] == "inputs":
        return False
    with suppress(KeyError):
        return any(each.word == row.word for each in get(settled, address[:-1]))
    return False


def _changed_rows(
    before: GameDefinition, after: GameDefinition
) -> Iterator[tuple[Address, Keyed | None, Keyed]]:
    earlier = dict(keyed_rows(before))
    for address, new in keyed_rows(after):
        old = earlier.get(address)
        if not old or (old.name, old.key) != (new.name, new.key):
            yield address, old, new
