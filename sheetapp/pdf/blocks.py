"""From a game's blocks to what prints of them, ready to be set at any width."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..engine import (
    Flag,
    Grid,
    Pools,
    Reference,
    Report,
    Row,
    Scope,
    Show,
    Table,
    Tiles,
    Tracker,
    Writing,
)
from ..engine.cells import Cell, Kind, cell_at, field_of
from ..engine.layout import Block, HouseRuleList, Tabular
from ..engine.records import Address, get
from . import boxes
from .entries import Entry, Scribe, present
from .manifest import NEW_ROW, Role, Slot
from .strips import Strip
from .tables import Ledger, Line, Spare

_BLANK_TICKS = 30


class Part(NamedTuple):
    strips: Callable[[float], Iterable[Strip]]
    suits: Callable[[float], bool] = lambda width: True


def part_of(
    scribe: Scribe,
    block: Block,
    scope: Scope[Any],
    *,
    spare: bool = False,
    skip: Container[Address] = (),
) -> Part | None:
    """None if the block has nothing to print. `spare` adds lines to write on; `skip` drops repeats."""
    if isinstance(block, Tabular):
        ledger = _ledger(scribe, block, scope, spare)
        return Part(ledger.strips, ledger.suits) if ledger else None
    if isinstance(block, Pools):
        pools = pools_of(scribe, block, scope, skip)
        return Part(lambda width: boxes.pools(scribe.face, pools, width)) if pools else None
    cells = block.cells(scribe.sheet, scope)
    if isinstance(block, Writing):
        return _writing(scribe, cells[0][0], scope, spare)
    if isinstance(block, Tiles):
        tiles = [
            present(
                [scribe.entry(cell, scope, row[0].label if n else "") for n, cell in enumerate(row)]
            )
            for row in cells
        ]
        tiles, size = [tile for tile in tiles if tile], 11 if scribe.compact else 15
        return Part(lambda width: boxes.tiles(scribe.face, tiles, width, size)) if tiles else None
    entries = present(
        [scribe.entry(cell, scope, scope.name) for (cell,) in cells if cell.address not in skip]
    )
    if scribe.compact:
        entries = [entry for entry in entries if entry.text or entry.ticked or entry.slot]
    return Part(lambda width: boxes.labelled(entries, width)) if entries else None


def pools_of(
    scribe: Scribe, block: Pools, scope: Scope[Any], skip: Container[Address] = ()
) -> list[boxes.Pool]:
    pools = []
    for item in block.items:
        cell, full = item.cell(scribe.sheet, scope), None
        if scribe.blank and isinstance(item, Tracker) and (not item.when or item.when(scope)):
            # A pool whose size the player gives is absent until they do, but needs its place here.
            cell = replace(cell_at(scribe.sheet, scope, item.lost, item.label), gauge=(0, 0))
            most = cell_at(scribe.sheet, scope, item.full)
            full = scribe.entry(most, scope, cell.label, "Maximum")
        left = scribe.entry(cell, scope)
        if full and not scribe.fillable:
            left.gauge = _BLANK_TICKS, 0
        if not left.absent and cell.address not in skip:
            pools.append(boxes.Pool(left, full))
    return pools


def _writing(scribe: Scribe, cell: Cell, scope: Scope[Any], spare: bool) -> Part | None:
    if cell.kind is Kind.ABSENT or cell.address in scribe.hidden or not (cell.text or spare):
        return None
    key = ".".join(cell.address[len(scope.address) :])
    slot = Slot(scope.address, key, "more", cell.label) if scribe.fillable else None
    lines = [boxes.ruled(4 if scribe.blank else 1 if cell.text else 2, slot)] if spare else []
    return Part(lambda width: [*boxes.prose(cell.text, width), *lines])


def _ledger(scribe: Scribe, block: Tabular, scope: Scope[Any], spare: bool) -> Ledger | None:
    headings = block.headings(scope)
    cells = block.cells(scribe.sheet, scope)
    lines: list[Line] = []
    extra = None
    if isinstance(block, Table):
        for row, line in zip(block.rows(scope), cells, strict=True):
            if row.address not in scribe.hidden:
                entries = _entries(scribe, line, row, headings)
                lines.append(Line(entries, _details(scribe, block, row)))
        if spare and block.adds:
            least = 3 if scribe.blank and not lines else 1 if lines else 2
            extra = Spare(least, lambda n: _spare_line(scribe, block, scope, n))
    elif isinstance(block, HouseRuleList):
        rules = [row for row in cells if row[1].address not in scribe.hidden]
        lines = [
            Line([Entry(text=name.text), Entry(text=rule.text), Entry(text=result.text)])
            for name, rule, result in rules
        ]
    else:
        lines = [
            Line(_entries(scribe, _with_constants(scribe, block, line), scope, headings))
            for line in cells
        ]
        if not isinstance(block, Reference):
            lines = [line for line in lines if present(line.cells[1:]) or len(line.cells) == 1]
    if not lines and not extra:
        return None
    columns = block.columns if isinstance(block, Report) else ()
    wide = [column.wide for column in columns] or [False] * len(headings)
    return Ledger(scribe.face, headings, lines, wide, extra)


def _entries(
    scribe: Scribe, line: Sequence[Cell], holder: Scope[Any], headings: Sequence[str]
) -> list[Entry]:
    owner = line[0].text
    return [
        scribe.entry(cell, holder, owner, heading)
        for cell, heading in zip(line, headings, strict=True)
    ]


def _with_constants(scribe: Scribe, block: Block, line: Sequence[Cell]) -> Sequence[Cell]:
    """On a blank sheet, a report keeps the values that are the same for every character."""
    if not scribe.blank or isinstance(block, Grid):
        return line
    values = scribe.sheet.ledger.values
    return [
        replace(cell, kind=Kind.LABEL)
        if cell.path and not any(values[cell.path].working.sources())
        else cell
        for cell in line
    ]


def _details(scribe: Scribe, block: Table, row: Scope[Row]) -> list[Entry]:
    """The further values of a row that say something: not those that are empty or as they began."""
    untouched = type(row.record)()
    said = []
    for item in block.details.items:
        cell = item.cell(scribe.sheet, row)
        entered = cell.kind is Kind.ENTERED and field_of(type(untouched), item.key)
        usual = (
            entered and not cell.now and cell.stored == get(untouched, tuple(item.key.split(".")))
        )
        entry = scribe.entry(cell, row, row.name)
        if entry.ticked is False:
            entry = replace(entry, text="no") if not usual else entry
        if not (usual or entry.absent or scribe.blank) and (entry.text or entry.ticked):
            said.append(entry)
    return said


def _spare_line(scribe: Scribe, block: Table, scope: Scope[Any], number: int) -> Line:
    table, row_type = block.declaration(scope)
    # Tables that show all of one list show the same rows, the spare ones too.
    group = block.columns[-1].key + str(len(block.columns)) if block.where else ""
    row = (*scope.address, block.key, f"{NEW_ROW}{group}{number + 1}")

    def entry(item: Show) -> Entry:
        key = item.lost if isinstance(item, Tracker) else item.key
        field, label = field_of(row_type, key), item.heading(row_type)
        made = Entry(label, field=field, blank=True)
        if isinstance(field, Flag):
            made.ticked = scribe.fillable and get(row_type(), tuple(key.split(".")))
        if scribe.fillable:
            role: Role = "left" if isinstance(item, Tracker) else "value" if field else "worked"
            printed = field.format(made.ticked) if isinstance(field, Flag) else ""
            made.slot = Slot(row, key, role, f"New {table.noun} {number + 1}: {label}", printed)
        return made

    details = block.details.items if scribe.blank and scribe.fillable else ()
    typed = [item for item in details if field_of(row_type, item.key)]
    return Line([entry(column) for column in block.columns], [entry(item) for item in typed])
