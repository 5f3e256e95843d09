"""One page of the designer. Of the tables inside rows, it shows those of the selected row."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from sheetapp.engine import Address, AnyScope, Card, Page
from sheetapp.engine.layout.cells import Cell
from sheetapp.engine.rules.sheet import AnySheet
from sheetapp.systems.custom.form.pages import DesignTable

from ...documents.character import CharacterDocument
from ..sheet.block import BlockView
from ..sheet.grid import GridView
from ..sheet.page import EditedPage
from ..sheet.table import TableView
from .inspector import RowDetails


class _SelectivePage(Page):
    def __init__(self, page: Page) -> None:
        super().__init__(page.title, *page.cards)
        self.selected: dict[str, str] = {}
        """The id of the selected row of each outermost table."""

    def placed(self, sheet: AnySheet) -> Iterator[tuple[Card, AnyScope]]:
        for card in self.cards:
            chosen = card.each and sheet.row(card.each, self.selected.get(card.each, ""))
            yield from ((card, scope) for scope in ([chosen] if chosen else card.scopes(sheet)[:1]))


class DesignPage(EditedPage):
    page: _SelectivePage

    def __init__(self, editor: CharacterDocument, page: Page, details: RowDetails) -> None:
        self._details = details
        super().__init__(editor, _SelectivePage(page))
        editor.cell_selected.connect(self._follow_selection)
        details.tab_stops_changed.connect(self._chain_if_shown)

    def focus_first(self) -> bool:
        """On coming back, where the focus was: the first cell would select another row."""
        if (last := self.focusWidget()) and last.isVisible():
            last.setFocus()
            return True
        return super().focus_first()

    def select(self, row: Address) -> None:
        """Show the row's details, and the tables that are inside it."""
        if row and self.page.selected.get(row[0]) != row[1]:
            self.page.selected[row[0]] = row[1]
            self.refresh(flash=False)
        table = self._table_of(row)
        more = table.table.more if table and isinstance(table.table, DesignTable) else None
        if row != self._details.row:
            self._details.show_row(more, row)

    def reveal(self, address: Address) -> None:
        """Put the focus on the cell at an address, or failing that as near as can be."""
        row = address[: len(address) // 2 * 2][:4]
        self.select(row)
        table = self._table_of(row)
        if table:
            table.reveal(table.model.rows.index(row), 0)
        views = [block for card in self.cards.values() for block in card.blocks]
        for view in (*views, *filter(None, [self._details.view])):
            if _reveal_in(view, address):
                return

    def _table_of(self, row: Address) -> TableView | None:
        blocks = (block for card in self.cards.values() for block in card.blocks)
        return next((b for b in blocks if isinstance(b, TableView) and row in b.model.rows), None)

    def _follow_selection(self, cell: Cell) -> None:
        if self._refreshing:  # A row has gone. No card may come or go until all know that.
            QTimer.singleShot(0, self, self._follow_focus)
        elif self.isVisible() and cell.address and not self.document.draft:
            self.select(cell.row)

    def _follow_focus(self) -> None:
        if isinstance(grid := self.focusWidget(), GridView) and grid.hasFocus():
            self.document.cell_selected.emit(grid.cells.cell(grid.currentIndex()))

    def _chain_if_shown(self) -> None:
        if self.isVisible():
            self._chain_tab_stops()

    def _current_tab_stops(self) -> list[QWidget]:
        """A row's details follow its table's Add button."""
        stops = super()._current_tab_stops()
        if (table := self._table_of(self._details.row)) and table.add_button:
            at = stops.index(table.add_button) + 1
            stops[at:at] = self._details.tab_stops()
        return stops


def _reveal_in(view: BlockView, address: Address) -> bool:
    for row, line in enumerate(view.model.cells):
        for column, cell in enumerate(line):
            if cell.address == address:
                view.reveal(row, column)
                return True
    return False
