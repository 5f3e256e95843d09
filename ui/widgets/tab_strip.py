"""A flat strip of tabs, for open characters and for a sheet's pages."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QTabBar, QWidget

from sheetapp.engine import GameTheme

from ..theme.drawing import CENTRE, draw_box, draw_icon, draw_text, draw_unsaved, painting
from ..theme.palette import DEFAULT_THEME, font, palette_for, px, text_width
from .controls import escape_mnemonics

_MARK_WIDTH = 12
_UNLABELLED = ("", False, DEFAULT_THEME)


class TabStrip(QTabBar):
    def __init__(self, name: str, *, closable: bool = False, parent: QWidget | None = None) -> None:
        super().__init__(parent, drawBase=False, expanding=False, usesScrollButtons=closable)
        self._closable = closable
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def label_tab(self, index: int, title: str, theme: GameTheme, modified: bool = False) -> None:
        if self.tabData(index) != [title, modified, theme]:
            self.setTabData(index, [title, modified, theme])
            self.setAccessibleTabName(index, title + ", not saved" * modified)
            if self.tabText(index) != (text := escape_mnemonics(title)):
                self.setTabText(index, text)  # It lays out every tab again.
            self.update(self.tabRect(index))

    def tabSizeHint(self, index: int) -> QSize:
        # There is always room for the mark, so that no tab moves when typing begins.
        title, _, _ = self.tabData(index) or _UNLABELLED
        width = min(text_width(title, bold=True), px(210))
        return QSize(width + px(40 + _MARK_WIDTH if self._closable else 26), px(31))

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index).boundedTo(QSize(px(110 if self._closable else 40), px(31)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.tabAt(point)
        middle = event.button() == Qt.MouseButton.MiddleButton
        if self._closable and index >= 0 and (middle or self._close_area(index).contains(point)):
            self.tabCloseRequested.emit(index)
        else:
            super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for index in range(self.count()):
                if not event.rect().intersects(area := self.tabRect(index)):
                    continue
                title, modified, theme = self.tabData(index) or _UNLABELLED
                palette, current = palette_for(theme), index == self.currentIndex()
                if current and self._closable:
                    tab = area.adjusted(0, 0, 0, 8)  # Its lower corners are out of sight.
                    draw_box(painter, tab, palette.card, palette.line, radius=7)
                elif current and not self.hasFocus():
                    line = area.adjusted(px(8), area.height() - 3, -px(8), 0)
                    draw_box(painter, line, palette.accent, radius=1.5)
                if current and self.hasFocus():
                    draw_box(painter, area.adjusted(2, 2, -2, -4), None, palette.accent, width=2)
                if self._closable:
                    draw_icon(painter, "close", self._close_area(index), palette.muted, 11)
                    area.adjust(0, 0, -px(20), 0)
                colour = palette.accent if current else palette.muted
                area.adjust(px(3), 0, -px(3), 0)
                if self._closable:  # A long title is cut short, and never the mark.
                    area.adjust(px(6), 0, -px(_MARK_WIDTH), 0)
                    if modified:
                        mark = QRect(area.right(), area.y(), px(_MARK_WIDTH), area.height())
                        draw_unsaved(painter, mark, colour)
                cut = Qt.TextElideMode.ElideMiddle  # Namesakes differ at the end.
                draw_text(painter, area, title, font(bold=current), colour, CENTRE, cut)

    def _close_area(self, index: int) -> QRect:
        area = self.tabRect(index)
        return area.adjusted(area.width() - px(27), 0, -px(3), 0)
