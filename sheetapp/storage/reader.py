"""From parsed JSON to a record, by its declaration, with the place of whatever is wrong."""

from typing import Any

from msgspec.structs import replace

from ..engine.names import identifier
from ..engine.records import Member, R, Row, Rows, members, with_ids
from ..errors import InputError, quoted, suggestion


def read_record(base: R, raw: object, place: str) -> R:
    """`base` with what the JSON object gives. A key that is absent or null changes nothing."""
    if not isinstance(raw, dict):
        raise InputError(f"{place}: This should be an object, in {{ }}.")
    declared = members(type(base))
    given: dict[str, Any] = {}
    for key, value in raw.items():
        if key in declared:
            member = declared[key]
            if value is not None:
                old = getattr(base, member.attribute)
                given[member.attribute] = _read_member(member, old, value, f"{place}.{key}")
        elif key != "id" or not isinstance(base, Row):
            raise InputError(
                f"{place}: {quoted(key)} is not a known key.{suggestion(key, declared)}"
            )
    return replace(base, **given)


def _read_member(member: Member, old: Any, raw: object, place: str) -> Any:
    if member.field is None:
        return read_record(old, raw, place)
    if isinstance(member.field, Rows) and member.inner:
        rows = _read_rows(member.field, member.inner, raw, place)
        return rows if len(rows) >= member.field.least else old
    try:
        return member.field.read(raw)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _read_rows(table: Rows, row_type: type[Row], raw: object, place: str) -> tuple[Row, ...]:
    if not isinstance(raw, list):
        raise InputError(f"{place}: This should be a list, in [ ].")
    too_many = InputError(f"{place}: {table.label} holds {table.most:,} rows at most.")
    if len(raw) > table.most:
        raise too_many
    standard, untouched = dict(table.standard), dict(table.standard)
    by_name = {identifier(row.name): row.id for row in standard.values()}
    own = []
    for number, item in enumerate(raw, start=1):
        keys = item if isinstance(item, dict) else {}
        row_id = str(keys.get("id") or by_name.get(identifier(str(keys.get("name"))[:99]), ""))
        if not (row_id.isascii() and row_id.isprintable()) or len(row_id) > 99:
            raise InputError(f"{place}[{number}].id: An id is 99 ASCII characters at most.")
        if base := untouched.pop(row_id, None):
            row = read_record(base, item, f"{place}[{number}]")
            standard[row_id] = replace(row, name=base.name)
        else:
            own.append(read_record(row_type(id=row_id), item, f"{place}[{number}]"))
    if len(standard) + len(own) > table.most:
        raise too_many
    return with_ids([*standard.values(), *own])
