"""Exporting any number of characters: to bytes, to one PDF, or to a folder of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..engine.character import title_of
from ..errors import FileError, InputError, about_file
from ..storage.charsheet import SUFFIX, Saved
from ..storage.files import file_name, write_atomically
from ..storage.opening import is_pdf, open_file
from .options import Blank, Options
from .sections import Section

Subject = Saved | Blank
Source = Subject | Path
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


def render(
    sources: Sequence[Source], options: Options, progress: Progress | None = None
) -> Rendered:
    """One PDF, the same as `export` writes. Raises `InputError` for a character past the limits."""
    reading = Exported([], [], [])
    rendered = _render(_subjects(sources, progress, reading), options)
    warnings = (*reading.warnings, *rendered.warnings)
    return rendered._replace(warnings=warnings, failures=reading.failures)


def export(
    sources: Sequence[Source],
    out: Path,
    options: Options,
    *,
    folder: bool = False,
    keep_existing: bool = False,
    progress: Progress | None = None,
) -> Exported:
    """Write one PDF, or with `folder` a PDF each. Raises `FileError` if `out` cannot be used.

    With `keep_existing`, new PDFs are numbered rather than replace those in the folder.
    """
    result = Exported([], [], [])
    subjects = _subjects(sources, progress, result)
    if not folder:
        _write(subjects, out, options, result)
        return result
    with about_file(out):
        out.mkdir(parents=True, exist_ok=True)
    # A PDF that is being exported must not be replaced by another character's.
    files = out.iterdir() if keep_existing else (s for s in sources if isinstance(s, Path))
    taken = {file.name.casefold() for file in files if file.parent.resolve() == out.resolve()}
    for subject in subjects:
        try:
            _write([subject], out / _free_name(_title(subject), taken), options, result)
        except FileError as error:
            result.failures.append(error)
    return result


def suggested_name(sources: Sequence[Source]) -> str:
    first, *others = sources
    title = "Characters" if others else first.stem if isinstance(first, Path) else _title(first)
    return file_name(title, ".pdf")


def _subjects(
    sources: Sequence[Source], progress: Progress | None, result: Exported
) -> Iterator[Subject]:
    for done, source in enumerate(sources):
        if progress:
            progress(done, len(sources))
        if not isinstance(source, Path):
            yield source
            continue
        try:
            found = open_file(source)
        except FileError as error:
            result.failures.append(error)
            continue
        for opened in found:
            result.warnings.extend(f"{source}: {notice}" for notice in opened.notices)
            yield opened.saved
    if progress:
        progress(len(sources), len(sources))


def _write(subjects: Iterable[Subject], path: Path, options: Options, result: Exported) -> None:
    with about_file(path):
        if path.suffix.casefold() == SUFFIX:
            raise InputError("That is the name of a character file, not of a PDF.")
        if path.exists() and path.stat().st_size and not is_pdf(path):
            raise InputError("The file exists and is not a PDF, so it was left alone.")
        rendered = _render(subjects, options)
        if rendered.pages:
            write_atomically(path, rendered.data)
            result.written.append(path)
            result.warnings.extend(rendered.warnings)


def _render(subjects: Iterable[Subject], options: Options) -> Rendered:
    from .book import Book

    book = Book(options)
    for subject in subjects:
        book.add(subject)
    sections = [Section(*section) for section in book.sections.items()]
    return Rendered(*book.finish(), tuple(book.warnings), sections)


def _title(subject: Subject) -> str:
    return subject.game.title if isinstance(subject, Blank) else title_of(subject.character)


def _free_name(title: str, taken: set[str]) -> str:
    """Namesakes are numbered. Capitals do not tell names apart on Windows or macOS."""
    name, number = file_name(title, ".pdf"), 1
    while name.casefold() in taken:
        number += 1
        name = file_name(title, f" ({number}).pdf")
    taken.add(name.casefold())
    return name
