"""Offering the unsaved work that a copy of the program left when it died."""

import shutil
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from sheetapp.engine.character import title_of
from sheetapp.errors import FileError, about_file
from sheetapp.storage.charsheet import Saved

from .. import prompts
from ..desk import Desk
from ..document import Document
from .autosave import Autosave, lock_for
from .wording import listed, moment

if TYPE_CHECKING:
    from sheetapp.storage.recovery import Unsaved

_Work = list[tuple["Unsaved", datetime]]


def offer_recovery(desk: Desk, autosave: Autosave) -> bool:
    """Says whether there was anything to offer."""
    with ExitStack() as locks:
        abandoned = []
        for folder in autosave.folder.parent.glob("*/"):
            if folder != autosave.folder and (lock := lock_for(folder)).tryLock(0):
                locks.callback(lock.unlock)
                abandoned.append(folder)
        if not abandoned:
            return False
        work, unreadable = _read(abandoned)
        if _set_aside(desk, unreadable) and (not work or _settle(desk, autosave, work)):
            for folder in abandoned:
                shutil.rmtree(folder, ignore_errors=True)
        return bool(work or unreadable)


def _read(folders: list[Path]) -> tuple[_Work, list[FileError]]:
    from sheetapp.storage import recovery
    from sheetapp.storage.on_disk import look_at

    work: _Work = []
    unreadable = []
    for file in sorted(file for folder in folders for file in folder.glob(f"*{recovery.SUFFIX}")):
        try:
            with about_file(file):
                unsaved, when = recovery.read(file), datetime.fromtimestamp(file.stat().st_mtime)
        except FileError as error:
            unreadable.append(error)
            continue
        # Dying just after a save, or just after a recovery, leaves work that is safe already.
        (game, character), path = unsaved.saved, unsaved.path
        in_its_file = path and look_at(path, game).character == character
        if not in_its_file and all(unsaved[:2] != other[:2] for other, _ in work):
            work.append((unsaved, when))
    return work, unreadable


def _set_aside(desk: Desk, unreadable: list[FileError]) -> bool:
    """Keep such files where they are not offered again. Says whether all were moved."""
    lines, moved = [], True
    for error in unreadable:
        file = error.path
        try:
            file = file.rename(f"{file.parent}-{file.name}")
        except OSError:
            moved = False
        lines.append(f"{file}: {error.cause}")
    if lines:
        prompts.complain(desk, f"Some unsaved work cannot be read. It is kept:\n\n{listed(lines)}")
    return moved


def _settle(desk: Desk, autosave: Autosave, work: _Work) -> bool:
    """Says whether the old recovery files may go."""
    lines = (
        f"{title_of(each.saved.character)[:60]} ({each.path.name if each.path else 'never saved'}),"
        f" {moment(when)}"
        for each, when in work
    )
    question = (
        f"Sheetapp stopped before this work was saved:\n\n{listed(lines)}\n\n"
        "Recover it? Your files stay as they are until you save."
    )
    answer = prompts.ask(desk, question, "Recover", "Discard", "Later")
    if answer != "Recover":
        return answer == "Discard"
    for unsaved, _ in work:
        _reopen(desk, unsaved)
    return autosave.write_now()


def _reopen(desk: Desk, unsaved: "Unsaved") -> None:
    """As a change to its own file, where it has one, which Undo takes back."""
    from sheetapp.storage.on_disk import look_at
    from sheetapp.storage.recovery import fingerprint

    (game, character), path = unsaved.saved, unsaved.path
    document = desk.document_at(path) if path else None
    if not path or (document and (document.modified or document.game is not game)):
        desk.show_new(unsaved.saved)
        return
    in_file = look_at(path, game).character
    document = document or Document(Saved(game, in_file or character), path)
    document.apply("Recover unsaved changes", character)
    unchanged = in_file and fingerprint(Saved(game, in_file)) == unsaved.began_as
    document.mark_saved(path, in_file if unchanged else None)
    desk.show_document(document)
