"""The dialog that previews, exports and prints."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from sheetapp.engine import GameCharacter
from sheetapp.export import batch
from sheetapp.export.pdf.reading.replacing import Loss
from sheetapp.numbers import counted

from ...documents.character import CharacterDocument
from ...documents.known_games import playable_games
from ...documents.workspace import Workspace
from ...settings import all_known_campaigns, remember_paths, remembered_paths, usual_folder
from ...theme.palette import px
from ...widgets import prompts, system
from ...widgets.controls import Button, Label
from ...widgets.layouts import hbox, vbox, widget_with
from ..files.wording import bullet_list, game_titles
from .choices import Choices
from .pages import Preview, print_pages
from .worker import Worker

_PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_NO_PRINTER = "No printer is installed. Export a PDF instead, to print somewhere else?"


class PrintDialog(prompts.Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        characters: Sequence[CharacterDocument | tuple[GameCharacter, Path]],
        *,
        cards: bool,
        printing: bool,
    ) -> None:
        title = "Print" if printing else "Export PDF"
        super().__init__(parent, title if characters else "Blank Sheets", 1100, 860)
        self._workspace, games, known = workspace, workspace.games, all_known_campaigns()
        self._render = partial(batch.render, games=games, known_campaigns=known)
        self._export_files = partial(batch.export, games=games, known_campaigns=known)
        given = list(map(self._with_origin, characters))
        others = list(map(self._with_origin, workspace.characters()))
        self.choices = Choices(given, others, game_titles(playable_games(workspace)), cards=cards)
        self.preview = Preview()
        self.status, self.problems = Label(muted=True), Label(scale=0.92)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = Button("Cancel", self.reject)
        self.print_button = Button("Print…", self._print, icon="print", primary=printing)
        self.export_button = Button("Export…", self._export, icon="export", primary=not printing)
        self.bar.setFixedHeight(px(6))
        self.bar.hide()
        self.problems.hide()
        buttons = hbox(self.cancel_button, self.print_button, self.export_button)
        lines = self.choices, self.problems, self.status, self.bar, buttons
        side = widget_with(vbox(*lines, grow=self.choices, margins=14))
        side.setFixedWidth(max(px(320), side.minimumSizeHint().width()))
        hbox(self.preview, side, parent=self, grow=self.preview, margins=0, spacing=0)
        self._printing = printing
        self.choices.what.setFocus()

        self._sending = False
        """Whether the job in hand is an export or a printing, rather than a preview."""
        self._stale = True
        """Whether the preview is behind the choices."""
        self.worker = Worker(self)
        self.worker.progressed.connect(self._show_progress)
        self.worker.stopped.connect(self._show_idle)
        self.worker.failed.connect(lambda cause: prompts.complain(self, cause))
        self.finished.connect(self.worker.shut_down)
        workspace.stopping.connect(self.worker.shut_down)
        self.choices.changed.connect(self._refresh)
        self._refresh()

    def reject(self) -> None:
        """Cancel stops a job that is under way before it closes the dialog."""
        if self._sending:
            self.worker.cancel()
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Closing stops whatever is under way, and does not wait for a second click."""
        self._sending = False
        super().closeEvent(event)

    def _refresh(self) -> None:
        sources, options = self.choices.sources, self.choices.options

        def show(rendered: batch.Rendered) -> None:
            self.preview.show_pdf(rendered.data, rendered.pages, options.paper)
            self.choices.list_sections(rendered.sections)
            problems = [*map(str, rendered.failures), *rendered.warnings]
            more = f"\n…and {len(problems) - 1:,} more." if problems[1:] else ""
            self.problems.show_text(problems[0][:300] + more if problems else "", problem=True)
            self._stale = False
            self._show_idle()

        self._stale = True
        self._enable_buttons()
        self.status.show_text("Laying out the pages…")
        self.worker.start(partial(self._render, sources, options), show)

    def _export(self) -> None:
        if self.worker.closed:
            return
        sources, options = self.choices.sources, self.choices.options
        folder = self.choices.separately
        start = next((f for f in remembered_paths("pdf_folder") if f.is_dir()), usual_folder())
        if folder:
            out = prompts.choose_folder(self, "Export to a Folder", start)
        else:
            suggested = start / batch.suggested_name(sources)
            out = prompts.file_to_write(self, "Export PDF", suggested, "PDF (*.pdf)")
        if out:
            remember_paths("pdf_folder", [out if folder else out.parent])
            export = partial(self._export_files, sources, out, options, folder=folder)
            self._write(export, out, folder)

    def _write(
        self,
        export: Callable[..., batch.Exported],
        out: Path,
        folder: bool,
        agreed: Collection[Loss] = (),
    ) -> None:
        """`agreed` is what the user has chosen to lose. Anything more is asked about."""

        def report(result: batch.Exported) -> None:
            losses = result.not_replaced
            replacing = self._may_replace(losses, folder) if losses else None
            if replacing:
                self._write(export, out, folder, {*agreed, *losses})
            elif replacing is not None:
                self._write(partial(export, keep_both=True), out, folder, agreed)
            else:
                prompts.complain_of(self, [*map(str, result.failures), *result.warnings])
                if result.written:
                    what = f"{len(result.written):,} PDFs to " if folder else ""
                    self._finish(f"Exported {what}{out.name}.")

        self._set_sending("Exporting…")
        write = partial(export, replace=lambda loss: loss in agreed)
        self.worker.start(lambda progress: write(progress=progress), report)

    def _may_replace(self, not_replaced: Sequence[Loss], folder: bool) -> bool | None:
        """False to keep both, which only a folder can. None on Cancel."""
        losses = bullet_list(f"{path.name}: {what}" for path, what in dict.fromkeys(not_replaced))
        question = f"Replace, and lose what is there?\n\n{losses}"
        answers = ({"Keep Both": False} if folder else {}) | {"Replace": True, "Cancel": None}
        return prompts.ask(self, question, answers, cautious=not folder)

    def _with_origin(
        self, given: CharacterDocument | tuple[GameCharacter, Path]
    ) -> batch.ExportItem:
        """By its file, or its party's, an export knows its own PDF from a namesake's."""
        if isinstance(given, tuple):
            return batch.ExportItem(given[0], batch.origin_of(given[1]))
        holders = given, *(each for each in self._workspace.documents if given in each.parts)
        file = next((each.path for each in holders if each.path), None)
        return batch.ExportItem(given.content, batch.origin_of(file) if file else given.id)

    def _print(self) -> None:
        if self.worker.closed:
            return
        sources, options = self.choices.sources, self.choices.options
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(Path(batch.suggested_name(sources)).stem)
        printer.setPageSize(QPageSize(_PAGE_SIZES[options.paper]))
        # With no printer, Qt's dialog on Windows shows nothing and counts as cancelled.
        if system.WINDOWS and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            if prompts.confirm(self, _NO_PRINTER, "Export PDF…"):
                self._export()
            return
        self._set_sending("Laying out the pages…")
        render = partial(self._render, sources, options)
        self.worker.start(render, partial(self._send, printer))

    def _send(self, printer: QPrinter, rendered: batch.Rendered) -> None:
        """A Mac's Open in Preview opens the file at the first event after the printer's dialog.

        So the pages are laid out before that dialog, and a file is written with no events between.
        """
        prompts.complain_of(self, [*map(str, rendered.failures), *rendered.warnings])
        if rendered.pages and choose_printer(self, printer):
            self._set_sending("Printing…")
            self.worker.start_here(
                partial(print_pages, printer, rendered),
                lambda _: self._finish("Sent to the printer."),
                answering=not (system.MAC and printer.outputFileName()),
            )

    def _set_sending(self, doing: str) -> None:
        """Lock the choices and say what is being done. Empty text unlocks them."""
        self._sending = bool(doing)
        self.status.setText(doing)
        self.choices.setEnabled(not doing)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        """No printer takes a phone's pages, so for those Enter exports."""
        on_paper = not self.choices.options.for_phone
        self.print_button.setEnabled(on_paper and not self._sending)
        self.export_button.setEnabled(not self._sending)
        (self.print_button if self._printing and on_paper else self.export_button).setDefault(True)

    def _show_progress(self, done: int, total: int) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self.bar.setVisible(self.worker.busy and total > 1)

    def _show_idle(self) -> None:
        interrupted = self._sending and self._stale
        self._set_sending("")
        self.bar.hide()
        self.status.show_text(counted(self.preview.pages, "page"))
        if interrupted:
            self._refresh()

    def _finish(self, news: str) -> None:
        self._workspace.notice.emit(news)
        self.accept()


def choose_printer(parent: QWidget, printer: QPrinter) -> bool:
    """The system's own dialog. False on Cancel."""
    return QPrintDialog(printer, parent).exec() == QDialog.DialogCode.Accepted
