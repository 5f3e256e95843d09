"""Blocks with rows and columns. A `Table`'s rows can be added, copied, moved and deleted."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from sheetapp.engine import Character, Row, Table
from sheetapp.engine.layout.blocks import Block
from sheetapp.engine.model.edits import add_rows, put_copies, remove_rows, swap_rows
from sheetapp.engine.model.names import row_paths
from sheetapp.engine.model.records import get, identified
from sheetapp.errors import InputError

from ...theme.drawing import draw_text, painting
from ...theme.palette import SMALL, font, palette_for, px
from ...widgets.controls import Button, add_local_action
from ...widgets.prompts import show_actions_on_right_click
from ...widgets.screen_reader import announce
from . import clipboard
from .block import BlockView, draw_note, note_height
from .cells.line_editor import LineEditor
from .cells.model import CellModel
from .fields import FieldsView
from .grid import GridView
from .library import LibraryTools

Keys = QKeySequence.StandardKey


class TabularView(BlockView):
    def __init__(self, model: CellModel, parent: QWidget) -> None:
        super().__init__(model, parent)
        self.grid = GridView(self.model, parent.accessibleName(), self)
        self.grid.reshaped.connect(self.reshaped)
        show_actions_on_right_click(self.grid)
        self.empty_note = model.block.empty
        self._clipboard_actions: dict[Keys, QAction] = {}
        self._offer_clipboard("Copy", Keys.Copy, self.copy)

    def refresh(self, *, flash: bool = True, in_view: QRect | None = None) -> None:
        self.model.refresh(flash=flash, only=self.grid.rows_within(in_view) if in_view else None)
        self.grid.remeasure()

    def least_width(self) -> int:
        return self.grid.least_width() if self.model.cells else 0

    def arrange(self, width: int) -> int:
        self.grid.setVisible(bool(self.model.cells))
        self.update()
        return self.grid.arrange(width) if self.model.cells else note_height(self.empty_note, width)

    def tab_stops(self) -> Iterator[QWidget]:
        yield self.grid

    def reveal(self, row: int, column: int) -> None:
        self.grid.go_to(row, column)

    def selected_rows(self) -> list[int]:
        indexes = self.grid.selectedIndexes() or [self.grid.currentIndex()]
        return sorted({index.row() for index in indexes if index.isValid()})

    def copy(self) -> None:
        if columns := sorted({index.column() for index in self.grid.selectedIndexes()}):
            clipboard.copy(self.model, self.selected_rows(), columns)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The clipboard's keys, from the grid or from the button of a table that has no cells."""
        focus = self.focusWidget()
        for keys, action in self._clipboard_actions.items():
            if event.matches(keys) and focus and action in focus.actions():
                action.trigger()
                return
        super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.model.cells:
            with painting(self) as painter:
                draw_note(painter, self.rect(), self.empty_note, palette_for().muted)

    def _offer_clipboard(self, text: str, keys: Keys, run: Callable[[], object]) -> QAction:
        """The keys are only shown: the Edit menu has them, and Qt obeys neither of two claims."""
        shown = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
        self._clipboard_actions[keys] = add_local_action(self.grid, f"{text}\t{shown}", "", run)
        return self._clipboard_actions[keys]


class TableView(TabularView):
    def __init__(self, model: CellModel, parent: QWidget) -> None:
        super().__init__(model, parent)
        block = model.block
        assert isinstance(block, Table) and model.scope
        self.table, self.address = block, (*model.address, block.key)
        self.field, self.row_type = block.declaration(model.scope)
        self.grid.keeps_selection = block.adds or bool(block.details.items)
        self.empty_note = block.empty or self.field.help
        self.details: FieldsView | None = None
        self._details_name = ""
        self.add_button: Button | None = None
        self._tools: list[Button] = []
        add_local_action(self.grid, "Copy Rows with Headings", "Ctrl+Shift+C", self.copy_rows)
        self._offer_clipboard("Cut", Keys.Cut, self.cut)
        self._paste = self._offer_clipboard("Paste", Keys.Paste, self.paste)
        self.grid.delegate.paste_table = self.paste
        if block.adds:
            self._offer_row_commands()
        self.library: LibraryTools | None = None
        if LibraryTools.applies(self.document, self.address):
            self.library = LibraryTools(self.grid, self.document, self.address, self._selected)
        self._library_buttons: dict[Button, str] = {}
        """Those that show, with their labels."""
        self.follow_library()
        self.grid.current_moved.connect(self._follow_current_row)
        self._follow_current_row()

    def refresh(self, *, flash: bool = True, in_view: QRect | None = None) -> None:
        super().refresh(flash=flash, in_view=in_view)
        self._follow_current_row()
        self.follow_library()
        if self.details:
            self.details.refresh(flash=flash)

    def take_over(self, block: Block) -> None:
        super().take_over(block)
        assert isinstance(block, Table) and self.model.scope
        self.table = block
        self.field, self.row_type = block.declaration(self.model.scope)
        if self.details:
            self.details.take_over(block.details)

    def follow_library(self) -> None:
        if self.library and self.add_button and not self.document.draft and self.model.scope:
            rows = [row.record for row in self.table.rows(self.model.scope)]
            buttons = {button: button.label for button in self.library.buttons(rows)}
            if buttons != self._library_buttons:
                self._library_buttons = buttons
                self.reshaped.emit()

    def warnings(self) -> list[str]:
        scope = self.model.scope
        return list(self.table.warnings(self.document.shown, scope)) if scope else []

    def arrange(self, width: int) -> int:
        height = super().arrange(width)
        if self.add_button:
            top = height + px(3)
            x, tools = 0, len(self._tools) * px(26) if self.model.cells else 0
            for button in (self.add_button, *self._library_buttons):
                if x and x + button.sizeHint().width() > width - tools:
                    x, top, height = 0, top + px(28), height + px(28)
                button.setGeometry(x, top, button.sizeHint().width(), px(25))
                x += button.width()
            if x > width - tools:
                top, height = top + px(28), height + px(28)
            for number, tool in enumerate(reversed(self._tools), start=1):
                tool.setGeometry(width - number * px(26), top, px(26), px(25))
                tool.setVisible(bool(self.model.cells))
            height += px(28)
        if self.details:
            self.details.setVisible(bool(self.model.cells and self.details.widths))
            if not self.details.isHidden():
                self.details.fit(0, height + px(26), width)
                height = self.details.geometry().bottom() + 1
        return height

    def tab_stops(self) -> Iterator[QWidget]:
        yield self.grid
        yield from [self.add_button] if self.add_button else []
        yield from self._library_buttons
        yield from self.details.tab_stops() if self.details else []

    def reveal(self, row: int, column: int) -> None:
        """Columns past the table's own are its details."""
        detail = column - len(self.table.columns)
        self.grid.go_to(row, 0 if detail >= 0 else column)
        if self.details and detail >= 0:
            self.details.reveal(detail, 0)

    def add(self) -> None:
        name, new = f"Add {self.field.noun}", [(self.field.fresh or self.row_type)()]
        if self._change(name, lambda character: add_rows(character, self.address, new)):
            names = (n for n, column in enumerate(self.table.columns) if column.key == "name")
            self.grid.go_to(len(self.model.cells) - 1, next(names, 0))
            self.grid.edit(self.grid.currentIndex())
            if isinstance(editor := QApplication.focusWidget(), LineEditor):
                editor.offer_completions(everything=True)
                announce(self, f"New {self.field.noun}", "Type its name, or choose with Down")

    def duplicate(self) -> None:
        def doubled(character: Character) -> Character:
            paths, chosen = dict(row_paths(character)), [self.model.rows[row] for row in selected]
            rows = {paths[at]: replace(get(character, at), id="") for at in chosen}
            return put_copies(character, self.address, rows, character.overrides, chosen[-1][-1])

        selected, column = self.selected_rows(), self.grid.currentIndex().column()
        if selected and self._change(f"Duplicate {self._describe_rows(selected)}", doubled):
            self.grid.go_to(selected[-1] + 1, column)

    def delete(self) -> None:
        selected, column = self.selected_rows(), self.grid.currentIndex().column()
        ids = [self.model.rows[row][-1] for row in selected]
        name = selected and f"Delete {self._describe_rows(selected)}"
        if name and self._change(name, lambda character: remove_rows(character, self.address, ids)):
            if self.model.cells:
                self.grid.go_to(min(selected[0], len(self.model.cells) - 1), column)
            elif self.add_button:
                self.add_button.setFocus()

    def shift(self, step: int) -> None:
        index = self.grid.currentIndex()
        row, column = index.row(), index.column()
        if index.isValid() and 0 <= row + step < len(self.model.rows):
            ids = self.model.rows[row][-1], self.model.rows[row + step][-1]
            name = f"Move {self._describe_rows([row])}"
            if self._change(name, lambda character: swap_rows(character, self.address, *ids)):
                self.grid.go_to(row + step, column)

    def cut(self) -> None:
        """Whole rows are deleted, as they paste as new rows. Other cells are emptied."""
        self.copy()
        chosen = self.grid.selectedIndexes()
        cells = list(map(self.model.cell, chosen))
        if self.table.adds and len(chosen) == len(self.selected_rows()) * self.model.columnCount():
            self.delete()
        elif cells:
            name = f"Cut from {self.field.label}"
            self._change(name, lambda _: clipboard.emptied(self.model, cells))

    def copy_rows(self) -> None:
        self.document.commit_draft()
        clipboard.copy(self.model, self.selected_rows())

    def paste(self) -> None:
        """Values go into the cells from here on. Rows go after the selected ones.

        They take the place of a selected row that was added and never filled in.
        """

        def with_clipboard(character: Character) -> Character:
            at, after = None, None
            if self.grid.hasFocus() and self.grid.currentIndex().isValid():
                at, after = self.grid.currentIndex(), self.model.rows[self.selected_rows()[-1]][-1]
            changed, left_out = clipboard.pasted(self.model, self.table, at, after)
            if left_out and not clipboard.confirm_partial_paste(self, left_out):
                return self.document.character
            if self.document.character is not character:
                raise InputError("The character has changed meanwhile. Paste again.")
            grew = len(get(changed, self.address)) > len(get(character, self.address))
            if grew and after and self._is_blank(get(character, (*self.address, after))):
                return remove_rows(changed, self.address, [after])
            return changed

        old, column = set(self.model.rows), max(self.grid.currentIndex().column(), 0)
        self._change(f"Paste into {self.field.label}", with_clipboard)
        if new := [row for row, address in enumerate(self.model.rows) if address not in old]:
            self.grid.go_to(new[-1], column)

    def _is_blank(self, row: Row) -> bool:
        """A row that the table cannot do without has a use even so."""
        fresh = (self.field.fresh or self.row_type)()
        return not (self.field.least or row.name) and row == identified(replace(fresh, id=row.id))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.details and self.details.isVisible():
            palette, top = palette_for(self.theme), self.details.y() - px(23)
            with painting(self) as painter:
                painter.fillRect(0, top, self.width(), 1, palette.line)
                area = QRect(px(3), top + px(3), self.width(), px(18))
                heading = f"More about {self._details_name}"
                draw_text(painter, area, heading, font(SMALL, bold=True), palette.accent)

    def _offer_row_commands(self) -> None:
        add, theme = f"Add {self.field.noun}", self.theme
        self.add_button = Button(add, self.add, icon="add", theme=theme, flat=True, parent=self)
        # An empty table has no cell to paste into, so its button takes the paste.
        self.add_button.addAction(self._paste)
        add_local_action(self.grid, "Add Row", "Ctrl+Return", self.add)
        for text, keys, icon, run in (
            ("Duplicate Row", "Ctrl+Shift+D", "copy", self.duplicate),
            ("Move Row Up", "Ctrl+Shift+Up", "up", lambda: self.shift(-1)),
            ("Move Row Down", "Ctrl+Shift+Down", "down", lambda: self.shift(1)),
            ("Delete Row", "Ctrl+Delete", "delete", self.delete),
        ):
            action = add_local_action(self.grid, text, keys, run)
            shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            tool = Button(f"{text}  {shortcut}", run, icon=icon, icon_only=True, parent=self)
            tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._tools.append(tool)

    def _change(self, name: str, change: Callable[[Character], Character]) -> bool:
        self.document.commit_draft()
        if self.grid.state() == self.grid.State.EditingState:
            self.grid.setFocus()
        try:
            self.document.apply(name, change(self.document.character))
        except InputError as error:
            self.document.refused.emit(str(error))
            return False
        return True

    def _selected(self) -> list[Row]:
        return [get(self.document.character, self.model.rows[row]) for row in self.selected_rows()]

    def _describe_rows(self, rows: list[int]) -> str:
        if len(rows) > 1:
            return f"{len(rows)} rows"
        return get(self.document.character, self.model.rows[rows[0]]).name[:30] or self.field.noun

    def _follow_current_row(self) -> None:
        index = self.grid.currentIndex()
        for tool in self._tools:
            tool.setEnabled(index.isValid())
        if not self.table.details.items or not self.model.rows:
            return
        address = self.model.rows[min(max(index.row(), 0), len(self.model.rows) - 1)]
        if not self.details:
            self.details = FieldsView(CellModel(self.document, self.table.details, address), self)
            self.details.reshaped.connect(self.reshaped)
            self.reshaped.emit()
        elif address != self.details.model.address:
            self.details.model.address = address
            self.details.refresh(flash=False)
        if (row := self.details.model.scope) and row.name != self._details_name:
            self._details_name = row.name
            self.update(0, self.details.y() - px(23), self.width(), px(23))
