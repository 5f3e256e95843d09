"""The party's table. The names are its row headings, so they stay in view as it scrolls."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QItemSelectionModel, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QFrame,
    QLineEdit,
    QTableView,
    QWidget,
)

from sheetapp.engine import Choice, Pick

from ...theme.palette import SMALL, px, text_width
from ...widgets.controls import ENTER_KEYS
from ...widgets.layouts import vbox
from ...widgets.lists import paint_empty_note
from ...widgets.screen_reader import USES_AT_SPI, announce_current_cell, is_listening
from ...widgets.scrolling import use_slim_bars
from ..sheet.cells.delegate import Hint
from ..sheet.cells.keys import as_key_press, starts_with_finished_text
from ..sheet.cells.line_editor import play
from ..sheet.cells.painting import button_area, cell_width
from .delegate import PartyDelegate, row_height, value_area
from .headings import Corner, Headings, MemberNames, heading_width
from .member import MemberRow
from .model import PartyModel

Trigger = QAbstractItemView.EditTrigger
Select = QItemSelectionModel.SelectionFlag

_LEAST_FOR_STATUS = 150
_EMPTY = "Nobody is here yet.\nChoose Add, or drag characters in from the Characters panel."


class PartyTable(QTableView):
    open_requested = Signal()
    condition_requested = Signal()
    side_requested = Signal(QPoint)

    def __init__(self, party: PartyModel) -> None:
        super().__init__()
        self.party = party
        self._needs = [0]
        self.setItemDelegate(PartyDelegate(party, self))
        self.setHorizontalHeader(Headings(party, Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(names := MemberNames(party, Qt.Orientation.Vertical, self))
        names.side_clicked.connect(self.side_requested)
        self.verticalHeader().setSectionsClickable(True)
        self.setAccessibleName("Party")
        self.setFrameShape(QFrame.Shape.NoFrame)
        use_slim_bars(self)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self._corners = self.findChildren(QAbstractButton)
        for button in self._corners:
            vbox(Corner(), parent=button, margins=0)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(Trigger.DoubleClicked | Trigger.AnyKeyPressed)
        self.setModel(party)
        self.verticalHeader().sectionDoubleClicked.connect(self.open_requested)
        self.verticalHeader().sectionPressed.connect(self._go_to_pools)
        party.reshaped.connect(self._arrange)
        party.revised.connect(self._widen_for)

    @property
    def current(self) -> MemberRow | None:
        index = self.currentIndex()
        return self.party.rows[index.row()] if index.isValid() else None

    def selected(self) -> list[MemberRow]:
        # Asking whether each row is selected would ask for the flags of all its cells.
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        spans = (range(each.top(), each.bottom() + 1) for each in ranges)
        rows = [self.party.rows[n] for n in sorted({n for span in spans for n in span})]
        return rows or ([self.current] if self.current else [])

    def go_to(self, row: MemberRow, column: int = 1) -> None:
        """By default to the first pool, ready for `-3`."""
        column = min(column, self.party.columnCount() - 1)
        index = self.party.index(self.party.rows.index(row), column)
        self.selectionModel().setCurrentIndex(index, Select.ClearAndSelect | Select.Rows)
        self.setFocus()

    def height_wanted(self) -> int:
        rows = len(self.party.rows) * row_height(self.party.mixed)
        bar = self.horizontalScrollBar()
        foot = bar.sizeHint().height() if bar.maximum() else 0
        return self.horizontalHeader().sizeHint().height() + rows + foot

    def finish_editing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, Hint.NoHint)

    def go_to_missing_initiative(self) -> bool:
        """Go to the first member that has none. Says whether there is one."""
        for row in self.party.rows:
            if row.document and row.member.initiative is None:
                self.go_to(row, 0)
                return True
        return False

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        step = {Hint.EditNextItem: 1, Hint.EditPreviousItem: -1}.get(hint)
        super().closeEditor(editor, Hint.NoHint if step else hint)
        if step:
            self._go_to_next_entry(step)
        typed_initiative = hint == Hint.SubmitModelCache and self.currentIndex().column() == 0
        if typed_initiative and not self.go_to_missing_initiative() and self.current:
            self.go_to(self.party.turn or self.current)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        cell, source = self.party.cell(index), self.party.source(index)
        if not source or event.button() != Qt.MouseButton.LeftButton:
            return
        if cell.play and button_area(value_area(self.visualRect(index))).contains(point):
            play(self, cell, event)
        elif not event.modifiers() and isinstance(cell.field, Choice | Pick):
            self.edit(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.party.is_status(self.indexAt(event.position().toPoint())):
            self.condition_requested.emit()
        else:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Paste):
            self._edit_with(QLineEdit.paste)
        elif event.matches(QKeySequence.StandardKey.Cut):
            QGuiApplication.clipboard().setText(self.party.cell(index).text)
            self._edit_with(QLineEdit.cut)
        elif event.key() not in (*ENTER_KEYS, Qt.Key.Key_F2):  # Qt ignores F2 on a Mac.
            super().keyPressEvent(event)
        elif self.state() != QAbstractItemView.State.EditingState:
            if index.flags() & Qt.ItemFlag.ItemIsEditable:
                self.edit(index)
            elif event.key() in ENTER_KEYS:
                (
                    self.condition_requested if self.party.is_status(index) else self.open_requested
                ).emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if starts_with_finished_text(self, event):
            self.keyPressEvent(as_key_press(event))
        else:
            super().inputMethodEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """A number typed over a derived value must not jump to another member."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._arrange()
        self.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if USES_AT_SPI and is_listening():
            QTimer.singleShot(0, self, lambda: announce_current_cell(self))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()
        if event.size().width() > event.oldSize().width():
            self.horizontalScrollBar().setValue(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.party.rows:
            paint_empty_note(self, _EMPTY)

    def _edit_with(self, command: Callable[[QLineEdit], None]) -> None:
        """As if typed, so that what `-3` comes to is seen before Enter."""
        index = self.currentIndex()
        if index.flags() & Qt.ItemFlag.ItemIsEditable and not self.indexWidget(index):
            self.edit(index)
            if isinstance(editor := self.indexWidget(index), QLineEdit):
                command(editor)

    def _go_to_next_entry(self, step: int) -> None:
        """After typing, Tab passes over what is worked out, as it does on a sheet."""
        party, here = self.party, self.currentIndex()
        columns = party.columnCount()
        end = len(party.rows) * columns if step > 0 else -1
        for position in range(here.row() * columns + here.column() + step, end, step):
            row, column = divmod(position, columns)
            if party.index(row, column).flags() & Qt.ItemFlag.ItemIsEditable:
                self.go_to(party.rows[row], column)
                return

    def _go_to_pools(self) -> None:
        if self.party.columnCount() > 1:
            index = self.currentIndex().siblingAtColumn(1)
            self.selectionModel().setCurrentIndex(index, Select.NoUpdate)

    def _arrange(self) -> None:
        header = self.horizontalHeader()
        for column in range(header.count()):  # Status may have another number now.
            header.moveSection(header.visualIndex(column), column)
        if self.isVisible():
            self.verticalHeader().setDefaultSectionSize(row_height(self.party.mixed))
            rows = range(len(self.party.rows))
            self._needs = [self._need(column, rows) for column in range(self.party.columnCount())]
            self.updateGeometries()
            self._fit_columns()

    def _widen_for(self, rows: list[int]) -> None:
        """Never narrower, so that columns do not jump about in a fight."""
        if self.isVisible():
            self._needs = [max(old, self._need(n, rows)) for n, old in enumerate(self._needs)]
            self._fit_columns()

    def _need(self, column: int, rows: Sequence[int]) -> int:
        party = self.party
        if column == party.columnCount() - 1:
            return px(_LEAST_FOR_STATUS)
        cells = [party.cell(party.createIndex(row, column)) for row in rows]
        labels = {cell.label for cell in cells}
        captions = (text_width(n, SMALL) if party.mixed else heading_width(n) for n in labels)
        widths = [*map(cell_width, cells), *captions]
        return min(max([px(42), *widths]), px(170)) + px(6)

    def _fit_columns(self) -> None:
        """Status takes what is left, and is the first to get any that is spare."""
        spare, header = self.viewport().width() - sum(self._needs), self.horizontalHeader()
        # Where the table must scroll, status comes straight after the pools and stays in view.
        last = len(self._needs) - 1
        place = min(1 + self.party.pool_columns, last) if spare < 0 else last
        if last > 0 and header.count() > last:
            header.moveSection(header.visualIndex(last), place)
        each = min(max(spare - px(_LEAST_FOR_STATUS), 0) // len(self._needs), px(24))
        *widths, status = (need + each for need in self._needs)
        for column, width in enumerate(
            [*widths, max(status, self.viewport().width() - sum(widths))]
        ):
            self.setColumnWidth(column, width)
