"""Guided creation: a game's own steps, one after another."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from sheetapp.engine import Character, Outcome, Page
from sheetapp.storage.charsheet import Saved

from .desk import Desk
from .document import Document
from .look.theme import SMALL, px
from .look.widgets import Button, Label
from .play.runner import MoveRunner
from .sheet.fields import FieldsView
from .sheet.page import PageView
from .tab import Tab


class CreationGuide(Tab):
    """An action's result shows on the cards as its form changes, and is kept on going on."""

    document: Document

    def __init__(self, saved: Saved, desk: Desk) -> None:
        super().__init__()
        self._desk, self._steps = desk, saved.game.creation
        self.document, self.look = Document(saved), saved.game.look
        self.runner: MoveRunner | None = None
        self.page: PageView | None = None
        self._before: list[Character] = []
        """The character as each step so far found it."""
        self._runners: dict[int, MoveRunner] = {}
        self._count, self._heading = Label(scale=SMALL, muted=True), Label(scale=1.5, bold=True)
        self._text = Label()
        self.again = Button("Roll again", self._throw_again, icon="die", look=self.look)
        self.back = Button("Back", self._go_back, look=self.look)
        self.next = Button("Next", self._go_on, look=self.look, strong=True)
        self._vitals = FieldsView(self.document, saved.game.vitals, (), self)

        side = QWidget()
        side.setFixedWidth(px(310))
        self._side = QVBoxLayout(side)
        self._side.setContentsMargins(px(16), px(12), px(4), px(12))
        for widget in (self._count, self._heading, self._text, self._vitals):
            self._side.addWidget(widget)
        self._side.addStretch()
        buttons = QHBoxLayout()
        buttons.addWidget(self.again)
        buttons.addStretch()
        buttons.addWidget(self.back)
        buttons.addWidget(self.next)
        self._side.addLayout(buttons)
        self._line = QHBoxLayout(self)
        self._line.setContentsMargins(0, 0, 0, 0)
        self._line.addWidget(side)
        self._line.addStretch()

        self.document.shown_changed.connect(self._refresh)
        self.document.draft_ended.connect(self._refresh)
        self.document.changed.connect(self.state_changed)
        self._begin_step()

    def title(self) -> str:
        return f"New {self.document.game.title} character"

    def modified(self) -> bool:
        return self.document.modified

    def save(self, *, choose_file: bool = False) -> bool:
        return self._desk.save(self.document, choose_file)

    def _begin_step(self) -> None:
        self._before.append(self.document.character)
        self._show_step()

    def _show_step(self) -> None:
        number = len(self._before) - 1
        step, game = self._steps[number], self.document.game
        self._count.say(f"Step {number + 1} of {len(self._steps)}")
        self._heading.say(step.title)
        self._text.say(step.text)
        self.back.setEnabled(number > 0)
        self.next.set_label("Finish" if number == len(self._steps) - 1 else "Next")
        self.next.setEnabled(True)
        if self.runner:
            self.runner.hide()
        if self.page:
            self.page.hide()
            self.page.deleteLater()
        self.page = PageView(self.document, Page(step.title, *step.cards))
        self.page.follows = self.next
        self._line.insertWidget(1, self.page, 1)
        self.runner = None
        if step.action:
            # The form works from the character as it was, while the cards show what comes of it.
            start = Saved(game, self._before[-1])
            if number not in self._runners:
                runner = self._runners[number] = MoveRunner(Document(start), step.action(), list)
                runner.button.hide()
                runner.previewed.connect(self._take)
                runner.form.submitted.connect(self._go_on)
                self._side.insertWidget(3, runner)
            self.runner = self._runners[number]
            self.runner.document.apply(step.title, start.character)
            self.runner.show()
            self.runner.refresh()
            self.runner.focus()
        self.again.setVisible(bool(self.runner and self.runner.thrown.text()))
        self._vitals.setHidden(self.runner is not None)
        self._refresh()

    def _take(self, outcome: Outcome | None) -> None:
        self.next.setEnabled(outcome is not None)
        if outcome and self.runner:
            self.document.apply(self._steps[len(self._before) - 1].title, outcome.character)

    def _refresh(self) -> None:
        self._vitals.refresh()
        self._vitals.setFixedHeight(self._vitals.arrange(px(290)))
        if self.page:
            self.page.refresh()

    def _throw_again(self) -> None:
        if self.runner:
            self.runner.throw_again()

    def _go_back(self) -> None:
        self.document.commit_draft()
        self._before.pop()
        self._show_step()

    def _go_on(self) -> None:
        self.document.commit_draft()
        if not self.next.isEnabled():
            return
        if len(self._before) < len(self._steps):
            self._begin_step()
        else:
            self.passing = True
            self._desk.show_document(self.document)
