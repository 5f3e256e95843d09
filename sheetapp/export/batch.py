"""Exporting any number of characters: to bytes, to one PDF, or to a folder of them."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..engine import GameCharacter, GameRegistry
from ..engine.model.character import title_of
from ..errors import FileError, InputError, about_file
from ..storage import charsheet, party
from ..storage.files import file_name, folded_name, numbered_names, same_file, write_atomically
from .opening import characters_in, is_campaign
from .pdf.options import Blank, Options, Section
from .pdf.reading.replacing import Loss, check_is_pdf, is_own, what_is_lost

if TYPE_CHECKING:
    from .pdf.builder import PdfBuilder

SUFFIX = ".pdf"


class ExportItem(NamedTuple):
    subject: GameCharacter | Blank
    origin: str = ""
    """What tells it from its namesakes, such as `origin_of` its file. Empty if nothing does."""

    @property
    def title(self) -> str:
        subject = self.subject
        return subject.game.title if isinstance(subject, Blank) else title_of(subject.character)


Source = GameCharacter | Blank | ExportItem | Path
"""A file is read when its turn comes, so that a long batch is never in memory at once."""

Progress = Callable[[int, int], None]
"""Told how many sources are done, and of how many. It may raise `Cancelled`."""


class Cancelled(Exception):
    """Raised by a `Progress` to stop an export. No file is left half written."""


class Rendered(NamedTuple):
    data: bytes
    pages: int
    warnings: tuple[str, ...]
    sections: Sequence[Section]
    """Those of all its characters, printed or not."""
    failures: Sequence[FileError] = ()


class Exported(NamedTuple):
    written: list[Path]
    warnings: list[str]
    failures: list[FileError]
    """The files that could not be read or written. The rest were exported."""
    not_replaced: list[Loss]
    """The PDFs that were not replaced, as something would have been lost."""


def render(
    sources: Sequence[Source],
    options: Options,
    progress: Progress = lambda done, total: None,
    *,
    games: GameRegistry,
    known_campaigns: Sequence[Path] = (),
) -> Rendered:
    """One PDF, the same as `export` writes. Raises `InputError` for a character past the limits."""
    reading = Exported([], [], [], [])
    builder = _built(_subjects(sources, progress, reading, games, known_campaigns), options)
    warnings = (*reading.warnings, *builder.warnings)
    return Rendered(*builder.finish(), warnings, builder.sections, reading.failures)


def export(
    sources: Sequence[Source],
    out: Path,
    options: Options,
    *,
    games: GameRegistry,
    known_campaigns: Sequence[Path] = (),
    folder: bool = False,
    replace: Callable[[Loss], bool] = lambda loss: False,
    keep_both: bool = False,
    progress: Progress = lambda done, total: None,
) -> Exported:
    """Write one PDF, or with `folder` a PDF each. Raises `FileError` if `out` cannot be used.

    An existing PDF gives way only if nothing would be lost, or `replace` says that it may.
    Otherwise it is left alone; or with `keep_both`, the new one in the folder is numbered.
    """
    result = Exported([], [], [], [])
    subjects = _subjects(sources, progress, result, games, known_campaigns)

    def write(builder: "PdfBuilder", path: Path) -> None:
        with about_file(path):
            data, _ = builder.finish()
            lost = what_is_lost(path, builder.digests, builder.names, builder.omitted, games)
            if lost and not replace(loss := Loss(path, lost)):
                result.not_replaced.append(loss)
                return
            write_atomically(path, data)
        result.written.append(path)
        result.warnings.extend(builder.warnings)

    _check_out(out, folder)
    if not folder:
        with about_file(out):
            builder = _built(subjects, options)
        if builder.names:
            write(builder, out)
        return result
    # A PDF that is being exported must not be replaced by another character's.
    files = (source for source in sources if isinstance(source, Path))
    taken = {folded_name(file.name) for file in files if same_file(file.parent, out)}
    for item in subjects:
        try:
            with about_file(out / file_name(item.title, SUFFIX)):
                builder = _built([item], options)
            write(builder, _path_for(builder, item.title, out, taken, keep_both))
            taken.update(folded_name(path.name) for path in result.written[-1:])
        except FileError as error:
            result.failures.append(error)
    return result


def origin_of(file: Path) -> str:
    return os.path.normcase(os.path.realpath(file))


def suggested_name(sources: Sequence[Source]) -> str:
    first, *others = sources
    first = first if isinstance(first, Path | ExportItem) else ExportItem(first)
    title = "Characters" if others else first.stem if isinstance(first, Path) else first.title
    return file_name(title, SUFFIX)


def _check_out(out: Path, folder: bool) -> None:
    with about_file(out):
        if out.suffix.casefold() in (charsheet.SUFFIX, party.SUFFIX) and not out.is_dir():
            raise InputError("That is the name of a character file or a party, not of a PDF.")
        if is_campaign(out) and not out.is_dir():
            raise InputError("That is the name of a campaign, not of a PDF.")
        if not folder:
            check_is_pdf(out)
        elif out.exists() and not out.is_dir():
            raise InputError(f"This is not a folder, and the name of one PDF ends in {SUFFIX}.")
        else:
            out.mkdir(parents=True, exist_ok=True)


def _subjects(
    sources: Sequence[Source],
    progress: Progress,
    result: Exported,
    games: GameRegistry,
    known_campaigns: Sequence[Path],
) -> Iterator[ExportItem]:
    for done, source in enumerate(sources):
        progress(done, len(sources))
        if not isinstance(source, Path):
            yield source if isinstance(source, ExportItem) else ExportItem(source)
            continue
        found = None
        for found in characters_in(source, games, known_campaigns):
            if isinstance(found, FileError):
                result.failures.append(found)
                continue
            file, opened = found
            progress(done, len(sources))  # So that a large group can be cancelled.
            result.warnings.extend(f"{source}: {notice}" for notice in opened.notices)
            yield ExportItem(opened.content, origin_of(file))
        if found is None:
            empty = (
                "It keeps no characters." if is_campaign(source) else "The party has no members."
            )
            result.failures.append(FileError(source, empty))
    progress(len(sources), len(sources))


def _built(subjects: Iterable[ExportItem], options: Options) -> "PdfBuilder":
    from .pdf.builder import PdfBuilder

    builder = PdfBuilder(options)
    for item in subjects:
        builder.add(*item)
    return builder


def _path_for(pdf: "PdfBuilder", title: str, out: Path, taken: set[str], keep_both: bool) -> Path:
    """Namesakes are numbered, and each keeps the number that it has."""

    def paths() -> Iterator[Path]:
        names = numbered_names(title, SUFFIX)
        return (out / name for name in names if folded_name(name) not in taken)

    with about_file(out):
        own = (path for path in takewhile(Path.exists, paths()) if is_own(path, pdf.digests))
        return next(own, None) or next(p for p in paths() if not (keep_both and p.exists()))
