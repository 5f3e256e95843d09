"""Slow work on another thread, one job at a time, with its progress."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from sheetapp.errors import FileError, InputError
from sheetapp.pdf import Cancelled, Progress

T = TypeVar("T")


class Worker(QObject):
    progressed = Signal(int, int)
    failed = Signal(str)
    stopped = Signal()
    """The latest job has ended, however it did."""

    _ended = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._cancelled = Event()
        self._latest: Future[Any] | None = None
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._latest is not None

    def start(self, job: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Cancels the job before it. `done` is called on the window's thread."""
        self.cancel()
        cancelled = self._cancelled = Event()

        def progress(finished: int, total: int) -> None:
            if cancelled.is_set():
                raise Cancelled
            self.progressed.emit(finished, total)

        self._latest = self._thread.submit(job, progress)
        self._latest.add_done_callback(lambda future: self._ended.emit(future, done))

    def cancel(self) -> None:
        self._cancelled.set()

    def shut_down(self) -> None:
        """Cancel, and wait for the character or page in hand."""
        self.cancel()
        self._latest = None
        self._thread.shutdown()

    def _deliver(self, future: Future[T], done: Callable[[T], object]) -> None:
        if future is not self._latest:
            return
        self._latest = None
        self.stopped.emit()
        try:
            result = future.result()
        except Cancelled:
            return
        except (FileError, InputError) as error:
            self.failed.emit(str(error))
        else:
            done(result)
