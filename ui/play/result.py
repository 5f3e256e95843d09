"""The last roll or action, with what may follow from it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from sheetapp.engine import Roll

from ..look.drawing import draw_box, painting
from ..look.theme import SMALL, ink_for, px
from ..look.widgets import Button, Label
from .runner import Result


class ResultView(QWidget):
    offer_taken = Signal(object)

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result
        document = result.document
        column = QVBoxLayout(self)
        column.setContentsMargins(px(10), px(6), px(10), px(8))
        column.setSpacing(px(3))
        column.addWidget(Label(f"{document.title} · {result.title}", SMALL, muted=True))
        line = QHBoxLayout()
        line.setSpacing(px(10))
        if result.total:
            total = Label(result.total, 2, bold=True)
            total.setWordWrap(False)
            line.addWidget(total)
        line.addWidget(
            Label(result.text.removeprefix(f"{result.total} "), bold=bool(result.total)), 1
        )
        column.addLayout(line)
        if result.dice:
            column.addWidget(Label(result.dice, SMALL, muted=True))
        self.offers = []
        for offer in result.offers:
            rolls = isinstance(offer.move, Roll)
            icon, take = "die" if rolls else "act", partial(self.offer_taken.emit, offer.move)
            self.offers.append(Button(offer.label, take, icon=icon, look=document.game.look))
            column.addWidget(self.offers[-1])

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = ink_for(self.result.document.game.look)
        edge = {True: ink.good, False: ink.bad, None: ink.line}[self.result.success]
        with painting(self) as painter:
            draw_box(
                painter, self.rect(), ink.card, edge, radius=8, width=1 + bool(self.result.total)
            )
