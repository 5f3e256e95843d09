"""Blocks of editors that are mapped to a model: labelled fields, tiles, pools and prose."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDataWidgetMapper, QWidget

from sheetapp.engine import Choice, Flag, Text
from sheetapp.engine.cells import Cell, Kind
from sheetapp.engine.character import Overrides
from sheetapp.engine.layout import Block
from sheetapp.engine.records import Address

from ..cells.delegate import CellDelegate
from ..cells.editors import Editor, FlagEditor, LineEditor, ProseEditor, editor_for
from ..cells.painting import cell_width
from ..document import Document
from ..look.drawing import CENTRE, draw_box, draw_gauge, draw_text, painting
from ..look.theme import SMALL, Ink, font, ink_for, px, text_width
from .block import BlockView

MOST_BOXES = 24
MOST_STRETCH = 1.7


def flow(needs: Sequence[int], width: int, gap: int) -> list[tuple[int, int, int]]:
    """The (line, x, width) of items set in lines. They stretch, a little, to fill each line."""
    lines: list[list[int]] = [[]]
    for need in needs:
        if lines[-1] and sum(lines[-1]) + gap * len(lines[-1]) + need > width:
            lines.append([])
        lines[-1].append(min(need, width))
    placed = []
    for number, line in enumerate(lines):
        x, room = 0.0, width - gap * (len(line) - 1)
        for need in line:
            span = need * min(room / sum(line), MOST_STRETCH)
            placed.append((number, round(x), round(x + span) - round(x)))
            x += span + gap
    return placed


class MappedBlock(BlockView):
    def __init__(self, document: Document, block: Block, address: Address, parent: QWidget) -> None:
        super().__init__(document, block, address, parent)
        self.editors: dict[tuple[int, int], Editor] = {}
        self.areas: dict[int, QRect] = {}
        self._delegate = CellDelegate(self.model, self)
        self._mappers = [self._mapper(column) for column in range(self.model.columnCount())]
        self._needs: dict[int, int] = {}
        self._catch_up()
        self.model.refreshed.connect(self._catch_up)

    def new_editor(self, column: int, cell: Cell) -> Editor:
        return editor_for(self.document, cell, self)

    def centred(self, row: int, cell: Cell) -> bool:
        return True

    def need(self, row: int, cells: list[Cell]) -> int:
        """The width that one row of the model needs."""
        raise NotImplementedError

    def paint_item(self, painter: QPainter, area: QRect, cells: list[Cell], ink: Ink) -> None:
        """Paint what goes around the editors of one row of the model."""

    def present(self) -> dict[int, int]:
        """The rows that apply, with the width that each needs."""
        return self._needs

    def least_width(self) -> int:
        return min(max(self._needs.values(), default=0), px(250))

    def tab_stops(self) -> Iterator[QWidget]:
        return (self.editors[place] for place in sorted(self.editors))

    def reveal(self, row: int, column: int) -> None:
        self.editors[row, column].setFocus(Qt.FocusReason.ShortcutFocusReason)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = ink_for(self.look)
        with painting(self) as painter:
            for row, area in self.areas.items():
                if event.region().intersects(area):
                    self.paint_item(painter, area, self.model.cells[row], ink)

    def _mapper(self, column: int) -> QDataWidgetMapper:
        mapper = QDataWidgetMapper(self)
        mapper.setModel(self.model)
        mapper.setItemDelegate(self._delegate)
        mapper.setOrientation(Qt.Orientation.Vertical)
        mapper.setCurrentIndex(column)
        return mapper

    def _catch_up(self) -> None:
        """Give each cell that applies an editor, the first time that it does."""
        needs, reshaped = {}, False
        for row, cells in enumerate(self.model.cells):
            for column, cell in enumerate(cells):
                applies = cell.kind is not Kind.ABSENT and cells[0].kind is not Kind.ABSENT
                if applies and (row, column) not in self.editors:
                    self._add_editor(row, column, cell)
                    reshaped = True
                editor = self.editors.get((row, column))
                if editor and editor.isHidden() == applies:
                    editor.setVisible(applies)
                    reshaped = True
            if cells[0].kind is not Kind.ABSENT:
                # Never narrower than before, so that fields do not jump about as numbers change.
                needs[row] = max(self.need(row, cells), self._needs.get(row, 0))
        if reshaped or needs != self._needs:
            self._needs = needs
            self.reshaped.emit()

    def _add_editor(self, row: int, column: int, cell: Cell) -> None:
        editor = self.editors[row, column] = self.new_editor(column, cell)
        if isinstance(editor, LineEditor) and self.centred(row, cell):
            editor.centre()
        editor.show_cell(cell)
        self._mappers[column].addMapping(editor, row)
        editor.removeEventFilter(self._delegate)  # The editors commit for themselves.


class FieldsView(MappedBlock):
    def centred(self, row: int, cell: Cell) -> bool:
        return not isinstance(cell.field, Text) or cell.field is Overrides.entry

    def need(self, row: int, cells: list[Cell]) -> int:
        cell = cells[0]
        if isinstance(cell.field, Flag):
            return text_width(cell.label) + px(30)
        label = text_width(cell.label, SMALL) + px(6)
        if isinstance(cell.field, Choice):
            return max(label, *(text_width(text) + px(26) for text in cell.field.options.values()))
        usual = px(7) * cell.field.width if cell.field and not self.centred(row, cell) else 0
        return math.ceil(max(label, usual, cell_width(cell), px(60)) / px(12)) * px(12)

    def arrange(self, width: int) -> int:
        present, top = self.present(), 0
        placed = zip(present, flow(list(present.values()), width, px(8)), strict=True)
        self.areas = {}
        for _, group in groupby(placed, lambda item: item[1][0]):
            line = list(group)
            ticks_only = all(isinstance(self.editors[row, 0], FlagEditor) for row, _ in line)
            label = 0 if ticks_only else px(17)
            for row, (_, x, span) in line:
                self.areas[row] = QRect(x, top, span, label + px(26))
                self.editors[row, 0].setGeometry(x, top + label, span, px(26))
            top += label + px(28 if ticks_only else 32)
        self.update()
        return max((area.bottom() + 1 for area in self.areas.values()), default=0)

    def full_width(self) -> int:
        """The width at which all the fields fit on one line."""
        return sum(need + px(8) for need in self.present().values())

    def paint_item(self, painter: QPainter, area: QRect, cells: list[Cell], ink: Ink) -> None:
        if not isinstance(cells[0].field, Flag):
            label = QRect(area.x() + px(3), area.y(), area.width() - px(3), px(16))
            draw_text(painter, label, cells[0].label, font(SMALL), ink.muted)
            if cells[0].kind is not Kind.ENTERED:
                draw_box(painter, area.adjusted(0, px(17), 0, 0), None, ink.line)


class TilesView(MappedBlock):
    def new_editor(self, column: int, cell: Cell) -> Editor:
        return editor_for(self.document, cell, self, 1 if column else 1.6)

    def tab_stops(self) -> Iterator[QWidget]:
        """All the large numbers, and then what is under them."""
        return (self.editors[place] for place in sorted(self.editors, key=lambda p: (p[1] > 0, p)))

    def need(self, row: int, cells: list[Cell]) -> int:
        under = [text_width(cell.label, SMALL) + cell_width(cell) + px(4) for cell in cells[1:]]
        label = text_width(cells[0].label, SMALL, True) + px(4)
        return max(label, cell_width(cells[0], 1.6), px(56), *under) + px(10)

    def arrange(self, width: int) -> int:
        present, gap = self.present(), px(6)
        if not present:
            return 0
        most = max((width + gap) // (max(present.values()) + gap), 1)
        columns = math.ceil(len(present) / math.ceil(len(present) / most))
        step = (width + gap) / columns
        lines = max(len(self._under(self.model.cells[row])) for row in present)
        height = px(59) + lines * px(22)
        self.areas = {}
        for position, row in enumerate(present):
            line, column = divmod(position, columns)
            area = QRect(round(column * step), line * (height + gap), round(step) - gap, height)
            self.areas[row] = area
            inner = area.adjusted(px(5), 0, -px(5), 0)
            self.editors[row, 0].setGeometry(inner.x(), area.y() + px(21), inner.width(), px(33))
            for line, under in enumerate(self._under(self.model.cells[row])):
                indent = text_width(self.model.cells[row][under].label, SMALL) + px(4)
                place = QRect(inner.x(), area.y() + px(56 + 22 * line), inner.width(), px(21))
                self.editors[row, under].setGeometry(place.adjusted(indent, 0, 0, 0))
        self.update()
        return max(area.bottom() + 1 for area in self.areas.values())

    def paint_item(self, painter: QPainter, area: QRect, cells: list[Cell], ink: Ink) -> None:
        draw_box(painter, area, None, ink.line, radius=7)
        label = QRect(area.x(), area.y() + px(3), area.width(), px(17))
        draw_text(painter, label, cells[0].label, font(SMALL, bold=True), ink.muted, CENTRE)
        for line, under in enumerate(self._under(cells)):
            label = QRect(area.x() + px(7), area.y() + px(56 + 22 * line), area.width(), px(21))
            draw_text(painter, label, cells[under].label, font(SMALL), ink.muted)

    @staticmethod
    def _under(cells: list[Cell]) -> list[int]:
        return [n for n, cell in enumerate(cells) if n and cell.kind is not Kind.ABSENT]


class PoolsView(MappedBlock):
    """Each pool's number, over boxes or a bar. A click there sets what is left."""

    def __init__(self, document: Document, block: Block, address: Address, parent: QWidget) -> None:
        super().__init__(document, block, address, parent)
        self.model.refreshed.connect(self._repaint_gauges)

    def need(self, row: int, cells: list[Cell]) -> int:
        return max(text_width(cells[0].label, SMALL, True) + self._number_width(cells[0]), px(120))

    def full_width(self) -> int:
        return len(self.present()) * (max(self.present().values(), default=0) + px(14))

    def arrange(self, width: int) -> int:
        present, gap = self.present(), px(14)
        needs = [max(present.values(), default=0)] * len(present)
        self.areas = {}
        for row, (line, x, span) in zip(present, flow(needs, width, gap), strict=True):
            area = self.areas[row] = QRect(x, line * px(49), span, px(43))
            number = self._number_width(self.model.cells[row][0])
            self.editors[row, 0].setGeometry(area.right() + 1 - number, area.y(), number, px(25))
        self.update()
        return max((area.bottom() + 1 for area in self.areas.values()), default=0)

    def paint_item(self, painter: QPainter, area: QRect, cells: list[Cell], ink: Ink) -> None:
        label = QRect(area.x(), area.y(), area.width(), px(25))
        draw_text(painter, label, cells[0].label, font(SMALL, bold=True), ink.muted)
        left, full = cells[0].gauge or (0, 0)
        bar = self._bar(area)
        if 0 < full <= MOST_BOXES:
            step = self._box_step(bar, math.ceil(full))
            for n in range(math.ceil(full)):
                box = QRect(bar.x() + round(n * step), bar.y(), int(step) - 2, bar.height())
                fill, edge = (ink.accent, None) if n < left else (None, ink.line)
                draw_box(painter, box, fill, edge, radius=2)
        else:
            draw_gauge(painter, bar, left, full, ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        for row, area in self.areas.items():
            bar, (left, full) = self._bar(area), self.model.cells[row][0].gauge or (0, 0)
            if bar.contains(point) and full > 0 and event.button() == Qt.MouseButton.LeftButton:
                full = math.ceil(full)
                wanted = int((point.x() - bar.x()) / self._box_step(bar, full)) + 1
                if wanted <= full:
                    self.document.commit_draft()
                    # A click on the last full box empties it, so that a pool can reach nothing.
                    self.model.setData(self.model.index(row, 0), wanted - (wanted == left))

    def _repaint_gauges(self, changed: list[tuple[int, int]]) -> None:
        for row, _ in changed:
            if row in self.areas:
                self.update(self._bar(self.areas[row]))

    @staticmethod
    def _number_width(cell: Cell) -> int:
        return max(cell_width(cell), px(58) + px(20) * bool(cell.play))

    @staticmethod
    def _bar(area: QRect) -> QRect:
        return area.adjusted(0, px(29), 0, -px(1))

    @staticmethod
    def _box_step(bar: QRect, boxes: int) -> float:
        return min((bar.width() + 2) / boxes, px(24))


class WritingView(MappedBlock):
    def __init__(self, document: Document, block: Block, address: Address, parent: QWidget) -> None:
        super().__init__(document, block, address, parent)
        editor = self.editors[0, 0]
        assert isinstance(editor, ProseEditor)
        self.prose = editor
        editor.grew.connect(self._regrow, Qt.ConnectionType.QueuedConnection)

    def need(self, row: int, cells: list[Cell]) -> int:
        return 0

    def arrange(self, width: int) -> int:
        self.prose.resize(width, height := self.prose.height_at(width))
        return height

    def _regrow(self) -> None:
        if self.prose.height_at(self.prose.width()) != self.prose.height():
            self.reshaped.emit()
