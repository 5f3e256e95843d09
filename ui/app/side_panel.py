"""The column beside a sheet: Why? above, and the play panel below."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ..documents.character import CharacterDocument
from ..features.play.panel import PlayPanel
from ..features.sheet.why import WhyPanel
from ..features.tabs.tab_area import TabArea
from ..theme.drawing import painting
from ..theme.palette import palette_for, px

_LEAST_WORTH_SHOWING = 72


class SidePanel(QWidget):
    """Each panel has a steady share of the height, and gives it up when the other needs it.

    A form or a result comes first, unless Why? is being read.
    """

    def __init__(self, tab_area: TabArea) -> None:
        super().__init__()
        self.why, self.play = WhyPanel(), PlayPanel(tab_area)
        for panel in (self.why, self.play):
            panel.setParent(self)
            panel.reshaped.connect(self._arrange)
        self.follow(tab_area.document)

    def follow(self, document: CharacterDocument | None) -> None:
        self.why.follow(document)
        self.play.follow(document)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # As when a preview has grown.
            self._arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.play.y():
            with painting(self) as painter:
                line = px(10), self.play.y(), self.width() - px(20), 1
                painter.fillRect(*line, palette_for().line)

    def _arrange(self) -> None:
        width, height = self.width(), self.height()
        # An attack's form changes with its weapon and its target, so it has all the room.
        spare = 0 if self.play.is_aiming else height - self.play.heightForWidth(width)
        share = height * 2 // 5
        # Only an idle play panel moves for Why?, as its buttons would move under the pointer.
        wanted = self.why.height_wanted(width) if self.play.is_idle else 0
        split = min(max(share, wanted), spare)
        if self.why.text.hasFocus():
            split = max(split, share)
        elif split < px(_LEAST_WORTH_SHOWING):
            split = 0
        if (self.why.width(), self.why.height(), self.play.height()) != (
            width,
            split,
            height - split,
        ):
            self.why.setGeometry(0, 0, width, split)
            self.play.setGeometry(0, split, width, height - split)
            self.update()
