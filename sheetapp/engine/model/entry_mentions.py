"""How one entry of a library names or holds another, for renaming and for keeping secrets."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from .character import FormulaText, ValueName
from .fields import Field, Link, Mention
from .modifier_lists import ModifierList
from .names import identifier, name_key
from .records import Row, Rows, fields_holding


class RowName(Mention):
    """An entry has this in place of a choice of row, as characters' rows differ."""

    def __init__(self, field: Link | Mention) -> None:
        super().__init__(field.label, help="By its name, on the sheet that takes this.")
        self.table = field.table

    def renamed(self, text: str, old: str, new: str) -> str:
        return new if name_key(text) == name_key(old) else text


def with_row_renamed(entry: Row, key: str, old: str, new: str) -> Row:
    """The entry with a new name for the rows of that table that it mentions or holds."""
    changed: dict[str, object] = {}
    for declared in fields_holding(type(entry), Mention | Rows):
        field, value = declared.field, getattr(entry, declared.attribute)
        if isinstance(field, Mention) and field.table == key and value:
            changed[declared.attribute] = field.read(field.renamed(value, old, new))
        elif isinstance(field, Rows) and declared.key == key:
            changed[declared.attribute] = tuple(
                replace(row, name=new) if name_key(row.name) == name_key(old) else row
                for row in value
            )
    return replace(entry, **changed)


def refers_to(entry: Row, names: Mapping[str, Sequence[str]]) -> bool:
    """Whether it holds or names a row of one of these names, which are by table."""

    def refers(key: str, field: Field | None, value: Any) -> bool:
        if isinstance(field, Rows):
            held = {name_key(inner.name) for inner in value}
            return any(name_key(name) in held for name in names.get(key, ()))
        if isinstance(field, Link | Mention):
            mention = field if isinstance(field, Mention) else RowName(field)
            return any(mention.renamed(value, n, "") != value for n in names.get(field.table, ()))
        text = value.casefold()  # A value is named by its path or by its label.
        return any(
            f"{table}.{identifier(name)}." in text or f"{name.casefold()}:" in text
            for table in names
            for name in names[table]
        )

    kinds = Rows | Link | Mention | FormulaText | ValueName | ModifierList
    declared = (each for each in fields_holding(type(entry), kinds) if each.field)
    values = ((each.key, each.field, getattr(entry, each.attribute)) for each in declared)
    return any(refers(key, field, value) for key, field, value in values if value)
