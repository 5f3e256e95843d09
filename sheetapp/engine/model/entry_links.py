"""How a row knows its library entry, and what has changed in it, while holding none of it.

An entry may be secret, and the row is in a player's file. So the row has only digests. They are
keyed by the entry's id, which the row lacks too, or a small number could be found by trying each.
"""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from .fields import Field, Link
from .names import find_named
from .records import (
    Address,
    EntryLink,
    R,
    Record,
    Row,
    Rows,
    declared_fields,
    dotted_fields,
    fields_holding,
    get,
    rewrite,
    with_ids,
)

_Digests = Mapping[str, str]
"""That of each value, by that of its address."""


def link_id(entry: Row) -> str:
    return _digest(entry.id, "", size=8)


@lru_cache(maxsize=1024)
def link_to(entry: Row) -> EntryLink:
    digests = dict(_digests(entry))
    # Or their number would show that the entry has more filled in than the row.
    for n in range(len(digests), len(dotted_fields(type(entry)))):
        digests[_digest(entry.id, n)] = _digest(entry.id, (n, "spare"))
    pairs = sorted(f"{place}:{value}" for place, value in digests.items())
    return EntryLink(link_id(entry), " ".join(pairs))


def with_linked_names(row: Row, character: Record) -> Row:
    """The character's row as an entry has it: each link is the name of the row that it leads to."""

    def name(link: Field, row_id: Any) -> str:
        assert isinstance(link, Link)
        rows = () if link.personal else get(character, link.table)
        return next((each.name for each in rows if each.id == row_id), "")

    return rewrite(row, name, Link)


def with_linked_ids(entry: Row, character: Record) -> Row:
    """The entry as a row of the character: each link leads to its row of that name, if any."""

    def row_id(link: Field, name: Any) -> str:
        assert isinstance(link, Link)
        found = find_named(get(character, link.table), name) if name else None
        return str(found.id) if found else ""

    return rewrite(entry, row_id, Link)


def taken_from(entry: Row, character: Record) -> Row:
    """A new row for the character, which remembers its entry."""
    link = link_to(_without_missing_links(entry, character))
    return replace(with_linked_ids(entry, character), library_entry=link)


def updated(row: Row, entry: Row, character: Record) -> Row:
    """The character's row with what has changed in its entry. The rest stays as it is."""
    assert row.library_entry
    now = _digests(_without_missing_links(entry, character))
    waiting = _digests(entry).keys() - now.keys()  # The row keeps its own link meanwhile.
    pairs = (pair.partition(":") for pair in row.library_entry.digest.split())
    then = {place: digest for place, _, digest in pairs if place not in waiting}
    new = taken_from(entry, character)
    return replace(_merged(entry.id, then, now, (), new, row), library_entry=new.library_entry)


def _without_missing_links(entry: Row, character: Record) -> Row:
    """A link to a row that the character lacks is not yet taken, so it is news once that comes."""
    found = with_linked_ids(entry, character)
    links = (each.attribute for each in fields_holding(type(entry), Link) if not each.inner)
    return replace(entry, **{key: "" for key in links if not getattr(found, key)})


def _merged(key: str, then: _Digests, now: _Digests, at: Address, new: R, own: R) -> R:
    changed: dict[str, object] = {}
    for step, declared in declared_fields(type(own)).items():
        theirs, mine = getattr(new, declared.attribute), getattr(own, declared.attribute)
        here = *at, own.first_keys.get(step, step)
        if isinstance(declared.field, Rows):
            rows = {row.id: row for row in theirs}
            known = {r.id for r in (*theirs, *mine) if _digest(key, (*here, r.id)) in then}
            kept = [
                _merged(key, then, now, (*here, r.id), rows[r.id], r) if r.id in known else r
                for r in mine
                if r.id in rows or r.id not in known
            ]
            added = [row for row in theirs if row.id not in known and row not in mine]
            changed[declared.attribute] = with_ids([*kept, *added])
        elif not declared.field:
            changed[declared.attribute] = _merged(key, then, now, here, theirs, mine)
        elif then.get(place := _digest(key, here)) != now.get(place):
            changed[declared.attribute] = theirs
    return replace(own, **changed)


def _digests(entry: Row) -> _Digests:
    return {_digest(entry.id, at): _digest(entry.id, (at, text)) for at, text in _parts(entry, ())}


def _parts(record: Record, at: Address) -> Iterator[tuple[Address, str]]:
    """Each inner row, and each field that is not at its default: so a new field is no change."""
    for step, declared in declared_fields(type(record)).items():
        value, here = getattr(record, declared.attribute), (*at, record.first_keys.get(step, step))
        if isinstance(declared.field, Rows):
            for row in value:
                yield (*here, row.id), ""
                yield from _parts(row, (*here, row.id))
        elif not declared.field:
            yield from _parts(value, here)
        elif value != declared.default:
            yield here, f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)


def _digest(key: str, what: object, size: int = 4) -> str:
    from hashlib import blake2b  # Launch does not need it.

    return blake2b(ascii((key, what)).encode(), digest_size=size).hexdigest()
