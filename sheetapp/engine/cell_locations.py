"""Where on a sheet each cell is, for finding one."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from .game import NAME
from .layout.blocks import Block
from .layout.cells import Cell, Kind
from .layout.pages import Card, Page
from .model.records import Address
from .rules.sheet import AnyScope
from .ruleset import GameSheet


class CellLocation(Struct, frozen=True):
    """A table's details count as further columns. What is in the header has no page or card."""

    page: Page | None
    card: Card | None
    scope: AnyScope
    block: Block
    row: int
    column: int
    cell: Cell
    owner: str
    """The name of the cell's row, tile or field."""

    @property
    def subject(self) -> Address | str:
        """The same wherever one field or value is shown."""
        return self.cell.address or self.cell.path

    @property
    def title(self) -> str:
        owner, label = self.owner, self.cell.label
        alone = owner in (label, self.cell.text) or owner.startswith(f"{label} (")
        return owner if alone else f"{owner}: {label}"


def cell_locations(sheet: GameSheet, pages: Sequence[Page] = ()) -> Iterator[CellLocation]:
    """Every cell that holds a value or a warning, from the header to the last page.

    `pages` take the place of the game's.
    """
    for page, card, scope, block in _blocks(sheet, pages or sheet.game.pages):
        for row, (owner, line) in enumerate(block.named_lines(sheet, scope)):
            for column, cell in enumerate(line):
                if cell.kind is not Kind.ABSENT and (cell.kind is not Kind.LABEL or cell.warning):
                    yield CellLocation(page, card, scope, block, row, column, cell, owner)


def _blocks(
    sheet: GameSheet, pages: Sequence[Page]
) -> Iterator[tuple[Page | None, Card | None, AnyScope, Block]]:
    yield from ((None, None, sheet, block) for block in (NAME, sheet.game.pools, sheet.game.vitals))
    for page in pages:
        for card, scope in page.placed(sheet):
            yield from ((page, card, scope, block) for block in card.blocks)


def changed_vitals(before: GameSheet, after: GameSheet) -> list[str]:
    """Each pool or vital that differs: “END 13 → 8”."""
    items = *before.game.pools.items, *before.game.vitals.items
    return [
        f"{new.label or old.label} {old.text or '—'} → {new.text or '—'}"
        for old, new in ((item.cell(before, before), item.cell(after, after)) for item in items)
        if old.reading != new.reading
    ]
