"""Guided creation: a game's own steps, one after another."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QPaintEvent, QResizeEvent, QShowEvent

from sheetapp.engine import Character, GameCharacter, Outcome, Page
from sheetapp.engine.cell_locations import CellLocation, cell_locations
from sheetapp.engine.layout.cells import Cell, Kind
from sheetapp.engine.play.creation import Creation
from sheetapp.errors import InputError
from sheetapp.history import Changes
from sheetapp.storage.creation_progress import FormState, Progress
from sheetapp.storage.starters import has_starter, starter_ruleset

from ...documents.character import CharacterDocument
from ...theme.drawing import draw_box, painting
from ...theme.palette import SMALL, palette_for, px
from ...widgets.controls import Button, Label
from ...widgets.layouts import STRETCH, hbox, tab_into, vbox, widget_with
from ...widgets.screen_reader import announce, announce_new_line_edit
from ...widgets.scrolling import ScrollArea
from ..play.runner import MoveRunner
from ..sheet.header import Header, HeaderArea
from ..sheet.page import PageView
from ..sheet.targets import cell_targets
from ..sheet.view import SheetView
from ..tabs.tab import Tab, Target
from ..tabs.tab_area import TabArea
from .campaigns import STARTER_NOTE

_USES_STARTER = (
    "The book lacks some formulas, such as Hit Points. This character uses Sheetapp’s own "
    "starter rules for them."
)


class CreationGuide(Tab):
    """An action's result shows on the cards as its form changes, and is kept on going on."""

    document: CharacterDocument

    def __init__(
        self, document: CharacterDocument, tab_area: TabArea, progress: Progress | None = None
    ) -> None:
        """`progress` is how far an earlier guide had got with this character."""
        super().__init__()
        self._tab_area, self._steps = tab_area, document.game.creation
        self.subject = self.document = document
        self.theme = document.game.theme
        self.runner: MoveRunner | None = None
        self.page: PageView | None = None
        self._pages = [Page(step.title, *step.cards) for step in self._steps]
        self._number = 0
        self.state = progress.creation if progress else Creation(document.character)
        """It changes in the same undo step as the character."""
        self._forms = dict(progress.forms) if progress else {}
        self._runners: dict[int, MoveRunner] = {}
        self._count, self._heading = Label(scale=SMALL, muted=True), Label(scale=1.5, bold=True)
        self._text, self._typed = Label(), Label(bold=True)
        button = partial(Button, theme=self.theme)
        self.revert = button("Use the step’s values", self._revert)
        self.starter = button("Use our starter formulas", self._use_starter, tip=STARTER_NOTE)
        self.starter_note = Label(_USES_STARTER, SMALL, muted=True)
        self.again = button("Roll again", self._throw_again, icon="die")
        self.back = button("Back", self._go_back, tip="The step before  Ctrl+PgUp")
        self.next = button("Next", self._go_on, primary=True, tip="The next step  Ctrl+PgDown")
        self.header = Header(self.document, self, moves=0)
        self._header_area = HeaderArea(self.header, self)

        about = self._count, self._heading, self._text, self._typed, self.revert, self.starter
        self._side = vbox(*about, STRETCH, self.starter_note, margins=0)
        scroller = ScrollArea(widget_with(self._side))
        buttons = hbox(self.again, STRETCH, self.back, self.next)
        side = widget_with(vbox(scroller, buttons, grow=scroller, margins=(16, 12, 4, 12)))
        side.setFixedWidth(px(310))
        self._sheet = vbox(self._header_area)
        hbox(side, self._sheet, parent=self, grow=self._sheet, margins=0)

        self.header.reshaped.connect(self._fit_header)
        self.document.shown_changed.connect(self._refresh)
        self.document.draft_ended.connect(self._refresh)
        self.document.changed.connect(self._show_typed)
        self.document.cell_stored.connect(self._confirm)
        self.document.side_effects, self.document.holds_game = self._note_edit, True
        self._show_step(progress.step if progress else 0)

    def title(self) -> str:
        return self.document.character.name or "New character"

    def set_state(self, state: Creation) -> None:
        self.state = state

    def release(self) -> None:
        self.document.side_effects = lambda character: {}
        self.document.holds_game = False
        self.document.context.history.forget(self)

    def view_state(self) -> object:
        forms = self._forms | {number: _form_of(each) for number, each in self._runners.items()}
        return Progress(self._number, self.state, forms).to_json(self.document.ruleset)

    def turn_page(self, step: int) -> None:
        (self.next if step > 0 else self.back).click()

    def targets(self) -> Iterator[Target]:
        """A field that several steps show is found in this step, or else in the first of them."""
        sheet, here = self.document.sheet, self._pages[self._number]
        for widget in self.runner.form.inputs.values() if self.runner else ():
            if not widget.isHidden():
                yield Target(widget.accessibleName(), here.title, widget.setFocus)
        pages = sorted(self._pages, key=lambda page: page is not here)
        yield from cell_targets(sheet, cell_locations(sheet, pages), self._reveal)
        for number, page in enumerate(self._pages):
            yield Target(page.title, f"Step {number + 1}", partial(self._walk_to, number))

    def showEvent(self, event: QShowEvent) -> None:
        self._focus()
        if not event.spontaneous():
            self._announce_step()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_header()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            area = self._header_area.geometry().adjusted(0, -10, 10, px(4))
            draw_box(painter, area, palette_for().card, palette_for().line, radius=9)

    def _fit_header(self) -> None:
        area = self._header_area
        area.setFixedHeight(area.fit(area.width(), self.height()))

    def _show_step(self, number: int) -> None:
        self.document.commit_draft()
        self._number, step = number, self._steps[number]
        self._count.show_text(f"Step {number + 1} of {len(self._steps)}")
        self._heading.show_text(step.title)
        self._text.show_text(step.text)
        self.back.setEnabled(number > 0)
        self.next.set_label("Finish" if number == len(self._steps) - 1 else "Next")
        self.next.setEnabled(True)
        if self.runner:
            self.runner.hide()
        if self.page:
            self.page.hide()
            self.page.deleteLater()
        self.page = PageView(self.document, self._pages[number])
        # Tab goes on to the buttons from what the step asks for: its form, or else its cards.
        self.page.follows = self.next if step.action else self.starter
        self._sheet.addWidget(self.page, 1)
        self.page.show()
        self.runner = self._runner_for(number)
        if self.runner:
            self.runner.show()
            self.runner.refresh()
        self.again.setVisible(bool(self.runner and self.runner.throws_dice))
        self._show_typed()
        self._refresh()
        self._focus()
        self._announce_step()
        self.state_changed.emit()

    def _runner_for(self, number: int) -> MoveRunner | None:
        """A step's form works on a copy of the character as the step found it."""
        step, given = self._steps[number], self.state.given_to(number)
        if not step.action:
            return None
        if runner := self._runners.get(number):
            with QSignalBlocker(runner):  # The result is taken once this is the current runner.
                runner.document.set_state(given)
            return runner
        copy = CharacterDocument(self.document.context, self.document.content.changed_to(given))
        form = self._forms.pop(number, FormState(step.action()))
        runner = MoveRunner(copy, form.move, list, preview_only=True, seed=form.seed)
        runner.faces.setText(form.faces)
        self._runners[number] = runner
        runner.previewed.connect(self._use_outcome)
        runner.form.submitted.connect(self._go_on)
        self._side.insertWidget(3, runner)
        tab_into(runner, after=self.revert)
        return runner

    def _use_outcome(self, outcome: Outcome | None) -> None:
        if not self.runner or self.sender() is not self.runner:
            return
        self.next.setEnabled(outcome is not None)
        if outcome:
            self.document.commit_draft()
            given = self.runner.document.character
            creation = self.state.with_result(self._number, given, outcome.character)
            self._apply(self._steps[self._number].title, creation)

    def _revert(self) -> None:
        self.document.commit_draft()
        self._apply("Use the step’s values", self.state.reverted(self._number))

    def _apply(self, name: str, creation: Creation) -> None:
        if creation.character == self.document.character:
            self.state = creation
        else:
            changes: Changes = {self: creation, self.document: creation.character}
            self.document.context.history.apply(name, changes)
        self._show_typed()

    def _note_edit(self, character: Character) -> Changes:
        return {self: self.state.edited(self._number, character)}

    def _confirm(self, cell: Cell) -> None:
        self.state = self.state.confirmed(self._number, cell.address)

    def _show_typed(self) -> None:
        """Say why the cards differ from the result that the step's form shows."""
        typed = self.state.typed_over(self._number)
        locations = cell_locations(self.document.sheet) if typed else ()
        cells = {each.cell.address: each.cell for each in locations}
        values = ", ".join(f"{cells[at].label} {cells[at].text}" for at in typed if at in cells)
        self._typed.show_text(values and f"Kept as you typed: {values}.")
        self.revert.setVisible(bool(typed))

    def _announce_step(self) -> None:
        labels = self._count, self._heading, self._text, self._typed
        announce(self, *(label.text() for label in labels))
        if self.runner:
            self.runner.announce_preview()
        announce_new_line_edit(self.focusWidget())

    def _focus(self) -> None:
        if self.runner and self.runner.form.focus_first():
            return
        asks_for_name = not self._number or self._steps[self._number].asks_for_name
        if asks_for_name and not self.document.character.name:
            self.header.name.reveal(0, 0)
        elif self.runner or not (self.page and self.page.focus_first()):
            self.next.setFocus()

    def _refresh(self) -> None:
        self.header.refresh()
        self.starter_note.setVisible(bool(self.document.sheet.starter_paths))
        if self.page:
            self.page.refresh()
            self.starter.setVisible(self._needs_starter(self.page))

    def _needs_starter(self, page: PageView) -> bool:
        """Whether the step asks for a formula that the game's starter campaign would give."""
        if self.document.ruleset.campaign or not has_starter(self.document.game):
            return False
        models = (block.model for card in page.cards.values() for block in card.blocks)
        return any(cell.kind is Kind.WANTED for m in models for line in m.cells for cell in line)

    def _use_starter(self) -> None:
        self.document.commit_draft()
        self.next.setFocus()
        content = GameCharacter(starter_ruleset(self.document.game), self.document.character)
        self.document.replace_content("Use the starter formulas", content)

    def _throw_again(self) -> None:
        if self.runner:
            self.runner.throw_again()

    def _walk_to(self, number: int) -> None:
        """As Back or Next would, so that no step's result is left out. A refusal stops it."""
        while self._number > number:
            self._go_back()
        while self._number < number and self.next.isEnabled():
            self._go_on()

    def _reveal(self, wanted: CellLocation) -> None:
        if wanted.page:
            self._walk_to(self._pages.index(wanted.page))
        # The steps on the way may have changed the rows.
        shown = cell_locations(self.document.sheet, [self._pages[self._number]])
        if self.page and (at := next((c for c in shown if c.subject == wanted.subject), None)):
            holder = self.page.cards[at.card, at.scope.address] if at.card else self.header
            view = next(view for view in holder.blocks if view.model.block is at.block)
            view.reveal(at.row, at.column)

    def _go_back(self) -> None:
        self.document.commit_draft()
        self._apply("Go back", self.state.without_result(self._number))
        self._show_step(self._number - 1)

    def _go_on(self) -> None:
        if not self.next.isEnabled():
            return
        if self._number + 1 < len(self._steps):
            self._show_step(self._number + 1)
        else:
            self.document.commit_draft()
            self._tab_area.add_tabs([SheetView(self.document)], replacing=[self])


def _form_of(runner: MoveRunner) -> FormState:
    with suppress(InputError):  # A form that cannot be read comes back as it last could be.
        runner.filled_in = runner.form.read(runner.document.sheet)
    return FormState(runner.filled_in, runner.seed, runner.faces.text())
