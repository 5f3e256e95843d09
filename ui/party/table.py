"""The party's table. The names are its row headings, so they stay in view as it scrolls."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QFrame,
    QHeaderView,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from sheetapp.engine import Choice, Pick

from ..cells.line_editor import play
from ..cells.model import Index
from ..cells.painting import button_area, cell_width
from ..look.drawing import CENTRE, WRAP, draw_icon, draw_text, painting
from ..look.theme import SMALL, font, ink_for, px, text_width
from ..look.widgets import ENTER_KEYS
from ..sheet.portrait import draw_portrait
from .delegate import PartyDelegate, ink_of, paint_ground, row_height, value_area
from .member import Absentee, Row
from .model import PartyModel

Trigger = QAbstractItemView.EditTrigger
Select = QItemSelectionModel.SelectionFlag

_EMPTY = "Nobody is here yet.\nChoose Add, or drag characters in from the Characters panel."


class _Header(QHeaderView):
    def __init__(self, party: PartyModel, orientation: Qt.Orientation, parent: QWidget) -> None:
        super().__init__(orientation, parent)
        self._party = party
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        # The style fills what the sections leave with the window's colour.
        across, end = self.orientation() == Qt.Orientation.Horizontal, self.length() - self.offset()
        rest = self.rect().translated(end * across, end * (not across))
        with painting(self.viewport()) as painter:
            painter.fillRect(rest, ink_for().card)


class _Headings(_Header):
    def sizeHint(self) -> QSize:
        """With mixed games, each cell carries its own caption instead."""
        return QSize(0, 0 if self._party.mixed or not self._party.rows else px(36))

    def paintSection(self, painter: QPainter, area: QRect, column: int) -> None:
        paint_ground(painter, area, False, ink_for())
        painter.setFont(font(SMALL))
        painter.setPen(ink_for().muted)
        low = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        painter.drawText(area.adjusted(0, 0, 0, -px(3)), low | WRAP, self._party.headings[column])


class _Names(_Header):
    def sizeHint(self) -> QSize:
        names = [text_width(row.title, bold=True) for row in self._party.rows]
        return QSize(min(max(*names, px(84)), px(150)) + px(72) if names else 0, 0)

    def paintSection(self, painter: QPainter, area: QRect, section: int) -> None:
        row = self._party.rows[section]
        ink = ink_of(row)
        paint_ground(painter, area, self.selectionModel().isRowSelected(section), ink)
        if row is self._party.turn:
            painter.fillRect(area.x(), area.y(), px(16), area.height() - 1, ink.accent)
            draw_icon(painter, "next", QRect(0, area.y(), px(16), area.height()), ink.card, 12)
        middle = area.center().y()
        draw_portrait(painter, QRect(px(20), middle - px(16), px(32), px(32)), row.picture, ink)
        name = QRect(px(58), middle - px(17), area.width() - px(70), px(18))
        draw_text(painter, name, row.title, font(bold=True), ink.text)
        if isinstance(row, Absentee):
            note, colour = "Missing: find…", ink.bad
        else:
            game, colour = row.document.game, ink.muted
            note = game.title if self._party.mixed else game.subtitle(row.document.character)
            if row.document.path and row.document.modified:
                dot = QRect(name.right(), name.y(), px(12), name.height())
                draw_text(painter, dot, "●", font(SMALL), ink.muted, CENTRE)
        draw_text(painter, name.adjusted(0, px(17), px(10), px(16)), note, font(SMALL), colour)


class _Corner(QWidget):
    """Covers the button that Qt puts between the two headings."""

    def __init__(self, button: QWidget) -> None:
        super().__init__()
        cover = QVBoxLayout(button)
        cover.setContentsMargins(0, 0, 0, 0)
        cover.addWidget(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            paint_ground(painter, self.rect(), False, ink_for())


class PartyTable(QTableView):
    current_moved = Signal()
    open_wanted = Signal()

    def __init__(self, party: PartyModel) -> None:
        super().__init__()
        self.party = party
        self._needs = [0]
        self.setItemDelegate(PartyDelegate(party, self))
        self.setHorizontalHeader(_Headings(party, Qt.Orientation.Horizontal, self))
        self.setVerticalHeader(_Names(party, Qt.Orientation.Vertical, self))
        self.verticalHeader().setSectionsClickable(True)
        self.setAccessibleName("Party")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self._corners = list(map(_Corner, self.findChildren(QAbstractButton)))
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(Trigger.DoubleClicked | Trigger.EditKeyPressed | Trigger.AnyKeyPressed)
        self.setModel(party)
        self.verticalHeader().sectionDoubleClicked.connect(self.open_wanted)
        self.verticalHeader().sectionPressed.connect(self._go_to_pools)
        party.reshaped.connect(self._arrange)
        party.revised.connect(self._widen_for)

    @property
    def current(self) -> Row | None:
        index = self.currentIndex()
        return self.party.rows[index.row()] if index.isValid() else None

    def selected(self) -> list[Row]:
        chosen = self.selectionModel().isRowSelected
        rows = [row for number, row in enumerate(self.party.rows) if chosen(number)]
        return rows or ([self.current] if self.current else [])

    def go_to(self, row: Row, column: int = 1) -> None:
        """By default to the first pool, ready for `-3`."""
        column = min(column, self.party.columnCount() - 1)
        index = self.party.index(self.party.rows.index(row), column)
        self.selectionModel().setCurrentIndex(index, Select.ClearAndSelect | Select.Rows)
        self.setFocus()

    def finish_editing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, PartyDelegate.EndEditHint.NoHint)

    def ask_next_initiative(self) -> bool:
        """Go to the first member that has none. Says whether there is one."""
        waiting = next((row for row in self.party.members if row.initiative is None), None)
        if waiting:
            self.go_to(waiting, 0)
        return waiting is not None

    def closeEditor(self, editor: QWidget, hint: PartyDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        entered = hint == PartyDelegate.EndEditHint.SubmitModelCache
        typed_initiative = entered and self.currentIndex().column() == 0
        if typed_initiative and not self.ask_next_initiative() and self.current:
            self.go_to(self.party.turn or self.current)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.current_moved.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        cell, source = self.party.cell(index), self.party.source(index)
        if not source or event.button() != Qt.MouseButton.LeftButton:
            return
        if cell.play and button_area(value_area(self.visualRect(index))).contains(point):
            play(source[0].document, cell, event)
        elif not event.modifiers() and isinstance(cell.field, Choice | Pick):
            self.edit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif self.state() != QAbstractItemView.State.EditingState:
            if index.flags() & Qt.ItemFlag.ItemIsEditable:
                self.edit(index)
            else:
                self.open_wanted.emit()

    def keyboardSearch(self, search: str) -> None:
        """A number typed over a derived value must not jump to another member."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._arrange()
        self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.party.rows:
            with painting(self.viewport()) as painter:
                painter.setFont(font())
                painter.setPen(ink_for().muted)
                painter.drawText(self.viewport().rect(), CENTRE | WRAP, _EMPTY)

    def _go_to_pools(self) -> None:
        if self.party.columnCount() > 1:
            index = self.currentIndex().siblingAtColumn(1)
            self.selectionModel().setCurrentIndex(index, Select.NoUpdate)

    def _arrange(self) -> None:
        if self.isVisible():
            self.verticalHeader().setDefaultSectionSize(row_height(self.party.mixed))
            rows = range(len(self.party.rows))
            self._needs = [self._need(column, rows) for column in range(self.party.columnCount())]
            self.updateGeometries()
            self._fit_columns()

    def _widen_for(self, row: int) -> None:
        """Never narrower, so that columns do not jump about in a fight."""
        if self.isVisible():
            self._needs = [max(old, self._need(n, [row])) for n, old in enumerate(self._needs)]
            self._fit_columns()

    def _need(self, column: int, rows: Sequence[int]) -> int:
        party = self.party
        cells = [party.cell(party.createIndex(row, column)) for row in rows]
        labels = {cell.label for cell in cells}
        words = labels if party.mixed else " ".join(labels).split()
        widths = [*map(cell_width, cells), *(text_width(word, SMALL) for word in words)]
        return min(max([px(42), *widths]), px(170)) + px(6)

    def _fit_columns(self) -> None:
        spare = (self.viewport().width() - sum(self._needs)) // len(self._needs)
        for column, need in enumerate(self._needs):
            self.setColumnWidth(column, need + min(max(spare, 0), px(50)))
