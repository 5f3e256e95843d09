"""The party table's headings: the values across the top, and the members down the side."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QWidget

from ...theme.drawing import WRAP, draw_icon, draw_side, draw_text, draw_unsaved, painting
from ...theme.palette import SMALL, font, palette_for, px, text_width
from ..files.wording import game_title
from ..sheet.portrait import draw_portrait
from .delegate import OUT_OPACITY, paint_background, palette_of
from .member import MemberRow
from .model import PartyModel

_NAME_LEFT = 72


def heading_width(heading: str) -> int:
    """The least in which it fits on two lines."""
    words = heading.split()
    breaks = ((words[:n], words[n:]) for n in range(len(words) + 1))
    return min(max(text_width(" ".join(line), SMALL) for line in lines) for lines in breaks)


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
            painter.fillRect(rest, palette_for().card)


class Headings(_Header):
    def sizeHint(self) -> QSize:
        """With mixed games, each cell carries its own caption instead."""
        return QSize(0, 0 if self._party.mixed or not self._party.rows else px(36))

    def paintSection(self, painter: QPainter, area: QRect, column: int) -> None:
        paint_background(painter, area, False, palette_for())
        painter.setFont(font(SMALL))
        painter.setPen(palette_for().muted)
        is_status = column == len(self._party.headings) - 1
        across = Qt.AlignmentFlag.AlignLeft if is_status else Qt.AlignmentFlag.AlignHCenter
        low = across | Qt.AlignmentFlag.AlignBottom
        area = area.adjusted(px(8 if is_status else 2), 0, -px(2), -px(3))
        painter.drawText(area, low | WRAP, self._party.headings[column])


class MemberNames(_Header):
    side_clicked = Signal(QPoint)

    def sizeHint(self) -> QSize:
        rows = self._party.rows
        widths = [text_width(row.title, bold=True) for row in rows]
        widths += [text_width(self._note(row), SMALL) - px(10) for row in rows]
        return QSize(min(max(*widths, px(84)), px(150)) + px(_NAME_LEFT + 14) if rows else 0, 0)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        on_a_mark = px(16) <= point.x() < px(34) and self.logicalIndexAt(point) >= 0
        if on_a_mark and event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self.side_clicked.emit(point)

    def paintSection(self, painter: QPainter, area: QRect, section: int) -> None:
        row = self._party.rows[section]
        palette, side = palette_of(row), row.member.side
        paint_background(
            painter, area, self.selectionModel().isSelected(self._party.index(section, 0)), palette
        )
        if row is self._party.turn:
            painter.fillRect(area.x(), area.y(), px(16), area.height() - 1, palette.sides[side])
            draw_icon(painter, "next", QRect(0, area.y(), px(16), area.height()), palette.card, 12)
        else:
            painter.fillRect(area.x(), area.y(), px(3), area.height() - 1, palette.sides[side])
        draw_side(painter, QRect(px(16), area.y(), px(18), area.height()), side, palette)
        middle, out = area.center().y(), bool(row.status.out)
        if not row.part:
            painter.setOpacity(OUT_OPACITY if out else 1)
            draw_portrait(
                painter, QRect(px(35), middle - px(15), px(32), px(32)), row.picture, palette
            )
            painter.setOpacity(1)
        name = QRect(px(_NAME_LEFT), middle - px(16), area.width() - px(_NAME_LEFT + 12), px(18))
        draw_text(painter, name, row.title, font(bold=True), palette.muted if out else palette.text)
        if row.document and row.document.path and row.document.modified and not row.part:
            dot = QRect(name.right(), name.y(), px(12), name.height())
            draw_unsaved(painter, dot, palette.muted)
        under = name.adjusted(0, px(16), px(10), px(15))
        colour = palette.muted if row.document else palette.bad
        draw_text(painter, under, self._note(row), font(SMALL), colour)

    def _note(self, row: MemberRow) -> str:
        """What stands under its name."""
        if not (document := row.document):
            return "Missing: find…"
        if row.part:
            return f"Part of {document.title}"
        if self._party.mixed:
            return game_title(document.ruleset)
        return document.game.subtitle(document.character)


class Corner(QWidget):
    """Covers the button that Qt puts between the two headings."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            paint_background(painter, self.rect(), False, palette_for())
