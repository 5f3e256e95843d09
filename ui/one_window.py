"""One window for each data folder: a later launch hands its files to the first.

Whoever holds the lock file is the first. It listens on a local socket (on Windows, a pipe) that
only its user may open, under a random name that it leaves in the data folder. A caller sends one
line, a JSON list of paths, and waits for a line in reply.
"""

import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDeadlineTimer, QDir, QLockFile, QObject, QThread, Signal

from .settings import data_folder

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

PATIENCE_MS = 8000
"""How long the first may take to answer, before a launch opens a window of its own."""


class Doorbell(QObject):
    rang = Signal(list)
    """The paths from a later launch. With none, it only wants the window in front."""

    def __init__(self) -> None:
        super().__init__()
        QDir().mkpath(str(data_folder()))
        self._address = data_folder() / "window.address"
        self._lock = QLockFile(str(data_folder() / "window.lock"))
        self._lock.setStaleLockTime(0)  # Stale when its process has gone, and never from age.
        self._server: QLocalServer | None = None

    def hand_over(self, paths: list[Path]) -> bool:
        """Says whether a running window took the files."""
        deadline = QDeadlineTimer(PATIENCE_MS)
        while not self._lock.tryLock(0):
            if self._lock.error() != QLockFile.LockError.LockFailedError or deadline.hasExpired():
                break
            if self._ring(paths, deadline):
                return True
            QThread.msleep(50)  # The first is still starting, or is just closing.
        return False

    def listen(self) -> None:
        if not self._lock.isLocked():
            return
        from PySide6.QtNetwork import QLocalServer

        if left_by_a_crash := self._read_address():
            QLocalServer.removeServer(left_by_a_crash)
        self._server = server = QLocalServer(self)
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        server.newConnection.connect(partial(self._admit, server))
        server.listen(f"sheetapp-{os.urandom(8).hex()}")
        with suppress(OSError):  # On a full disk, later launches get windows of their own.
            self._address.write_bytes(os.fsencode(server.fullServerName()))

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._lock.unlock()

    def _read_address(self) -> str:
        try:
            return os.fsdecode(self._address.read_bytes())
        except OSError:
            return ""

    def _ring(self, paths: list[Path], deadline: QDeadlineTimer) -> bool:
        import json

        from PySide6.QtNetwork import QLocalSocket

        socket = QLocalSocket()
        socket.connectToServer(self._read_address())
        if not socket.waitForConnected(deadline.remainingTime()):
            return False
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.user32.AllowSetForegroundWindow(-1)  # Or it only flashes in the taskbar.
        socket.write(json.dumps([str(path) for path in paths]).encode() + b"\n")
        return socket.waitForReadyRead(deadline.remainingTime())

    def _admit(self, server: "QLocalServer") -> None:
        while server.hasPendingConnections():
            caller = server.nextPendingConnection()
            caller.disconnected.connect(caller.deleteLater)
            caller.readyRead.connect(partial(self._answer, caller))
            self._answer(caller)

    def _answer(self, caller: "QLocalSocket") -> None:
        import json

        if caller.canReadLine():
            names = json.loads(bytes(caller.readLine().data()))
            caller.write(b"\n")
            caller.flush()
            self.rang.emit([Path(name) for name in names])
