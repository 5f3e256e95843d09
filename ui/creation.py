"""Guided creation: a game's own steps, one after another."""

from PySide6.QtGui import QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from sheetapp.engine import Character, Outcome, Page
from sheetapp.engine.records import carry_over
from sheetapp.storage.charsheet import Saved

from .desk import Desk
from .document import Document
from .look.drawing import draw_box, painting
from .look.scrolling import Scroller
from .look.theme import SMALL, ink_for, px
from .look.widgets import Button, Label, tip
from .play.runner import MoveRunner
from .sheet.header import Header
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
        self._number = 0
        self._results: dict[int, Character] = {}
        """What each step's action last made, so that changing a step undoes only its own work."""
        self._runners: dict[int, MoveRunner] = {}
        self._count, self._heading = Label(scale=SMALL, muted=True), Label(scale=1.5, bold=True)
        self._text = Label()
        self.again = Button("Roll again", self._throw_again, icon="die", look=self.look)
        self.back = Button("Back", self._go_back, look=self.look)
        self.next = Button("Next", self._go_on, look=self.look, strong=True)
        self.header = Header(self.document, self, moves=0)
        self.back.setToolTip(tip("The step before  Ctrl+PgUp"))
        self.next.setToolTip(tip("The next step  Ctrl+PgDown"))

        self._side = QVBoxLayout(about_the_step := QWidget())
        self._side.setContentsMargins(0, 0, 0, 0)
        for widget in (self._count, self._heading, self._text):
            self._side.addWidget(widget)
        self._side.addStretch()
        buttons = QHBoxLayout()
        buttons.addWidget(self.again)
        buttons.addStretch()
        buttons.addWidget(self.back)
        buttons.addWidget(self.next)
        column = QVBoxLayout(side := QWidget())
        side.setFixedWidth(px(310))
        column.setContentsMargins(px(16), px(12), px(4), px(12))
        column.addWidget(Scroller(about_the_step), 1)
        column.addLayout(buttons)
        self._line = QHBoxLayout(self)
        self._line.setContentsMargins(0, 0, 0, 0)
        self._line.addWidget(side)
        self._sheet = QVBoxLayout()
        self._sheet.addWidget(self.header)
        self._line.addLayout(self._sheet, 1)

        self.header.reshaped.connect(self._fit_header)
        self.document.shown_changed.connect(self._refresh)
        self.document.draft_ended.connect(self._refresh)
        self.document.changed.connect(self.state_changed)
        self.document.filed.connect(self.state_changed)
        self._show_step(0)

    def title(self) -> str:
        return self.document.character.name or "New character"

    def modified(self) -> bool:
        return self.document.modified

    def save(self, *, choose_file: bool = False) -> bool:
        return self._desk.save(self.document, choose_file)

    def turn_page(self, step: int) -> None:
        (self.next if step > 0 else self.back).click()

    def showEvent(self, event: QShowEvent) -> None:
        self._focus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_header()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            area = self.header.geometry().adjusted(0, -10, 10, px(4))
            draw_box(painter, area, ink_for().card, ink_for().line, radius=9)

    def _fit_header(self) -> None:
        self.header.setFixedHeight(self.header.arrange(self.header.width()))

    def _show_step(self, number: int) -> None:
        self.document.commit_draft()
        self._number, step = number, self._steps[number]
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
        self._sheet.addWidget(self.page, 1)
        self.page.show()
        self.runner = self._runner_for(number)
        if self.runner:
            self.runner.show()
            self.runner.refresh()
        self.again.setVisible(bool(self.runner and self.runner.thrown.text()))
        self._refresh()
        self._focus()

    def _runner_for(self, number: int) -> MoveRunner | None:
        """A step's form works on a copy of the character as the step found it."""
        step, character = self._steps[number], self.document.character
        if not step.action:
            return None
        if runner := self._runners.get(number):
            if number not in self._results:
                self._results[number] = character
                runner.document.apply(step.title, character)
            return runner
        runner = MoveRunner(Document(self.document.saved), step.action(), list, preview_only=True)
        runner.previewed.connect(self._take)
        runner.form.submitted.connect(self._go_on)
        self._side.insertWidget(3, runner)
        self._runners[number], self._results[number] = runner, character
        return runner

    def _take(self, outcome: Outcome | None) -> None:
        if self.sender() is not self.runner:
            return
        self.next.setEnabled(outcome is not None)
        if outcome:
            old, self._results[self._number] = self._results[self._number], outcome.character
            character = carry_over(old, outcome.character, self.document.character)
            self.document.apply(self._steps[self._number].title, character)

    def _focus(self) -> None:
        if self.runner and self.runner.form.focus_first():
            return
        if not self._number and not self.document.character.name:
            self.header.name.reveal(0, 0)
        elif self.runner or not (self.page and self.page.focus_first()):
            self.next.setFocus()

    def _refresh(self) -> None:
        self.header.refresh()
        if self.page:
            self.page.refresh()

    def _throw_again(self) -> None:
        if self.runner:
            self.runner.throw_again()

    def _go_back(self) -> None:
        self.document.commit_draft()
        if self.runner:
            made, found = self._results.pop(self._number), self.runner.document.character
            self.document.apply("Go back", carry_over(made, found, self.document.character))
        self._show_step(self._number - 1)

    def _go_on(self) -> None:
        if not self.next.isEnabled():
            return
        if self._number + 1 < len(self._steps):
            self._show_step(self._number + 1)
        else:
            self.document.commit_draft()
            self.passing = True
            self._desk.show_document(self.document)
