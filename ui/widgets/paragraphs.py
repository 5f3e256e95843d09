"""Wrapped text whose paragraphs differ in colour and type."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QPaintEvent, QStaticText, QTextOption

from sheetapp.engine import GameTheme

from ..theme.drawing import draw_box, painting
from ..theme.palette import DEFAULT_THEME, font, palette_for, px
from .controls import Label

_GAP = 4


class Paragraph(Struct, frozen=True):
    text: str
    colour: str = "text"
    """The name of a colour of the `Palette`."""
    scale: float = 1
    bold: bool = False

    @property
    def font(self) -> QFont:
        return font(self.scale, bold=self.bold)


class Paragraphs(Label):
    """Tab reaches it, so that a screen reader reads it. A name would hide the text.

    It takes its colours from the theme as it paints, and only a new paragraph is laid out.
    """

    def __init__(self) -> None:
        super().__init__()
        self._theme = DEFAULT_THEME
        self._paragraphs: Sequence[Paragraph] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_paragraphs(self, paragraphs: Sequence[Paragraph], theme: GameTheme) -> None:
        if (paragraphs, theme) != (self._paragraphs, self._theme):
            self._paragraphs, self._theme = paragraphs, theme
            self.setText("\n".join(each.text for each in paragraphs))
            self.update()

    def heightForWidth(self, width: int) -> int:
        return sum(_laid_out(each, width)[1] for each in self._paragraphs) + 2 * px(_GAP)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, top = palette_for(self._theme), px(_GAP)
        with painting(self) as painter:
            if self.hasFocus():
                draw_box(painter, self.rect(), None, palette_for().accent, width=2)
            for each in self._paragraphs:
                text, height = _laid_out(each, self.width())
                painter.setFont(each.font)
                painter.setPen(getattr(palette, each.colour))
                painter.drawStaticText(px(_GAP), top, text)
                top += height


@lru_cache(maxsize=256)
def _laid_out(paragraph: Paragraph, width: int) -> tuple[QStaticText, int]:
    """Its lines, and their height with the gap under them."""
    text, option = QStaticText(paragraph.text.replace("\n", "\N{LINE SEPARATOR}")), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    text.setTextFormat(Qt.TextFormat.PlainText)
    text.setTextOption(option)
    text.setTextWidth(max(width - 2 * px(_GAP), px(40)))
    text.prepare(font=paragraph.font)
    return text, round(text.size().height()) + px(_GAP)
