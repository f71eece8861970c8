"""A quicker cold start, for a supervisor that starts many programs.

Running `setsid` for each program (see spawn.py) takes longer than a small C program does. The launcher, launcher.c, is
just as small, but is started only once. aval ships no binaries, so the supervisor compiles it if the machine has a C
compiler. Whenever the launcher is absent or fails, `setsid` is used.
"""
from __future__ import annotations

import _socket
import os
import select
import struct
import time

from channel import Request
from processes import Descendants
from sockets import send_descriptors, socket_pair

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable
    Spawn = Callable[[list[bytes], dict[bytes, bytes], list[int]], int]

# Compiling takes about as long as the launcher saves in this many starts.
STARTS_BEFORE_COMPILING = 60
COMPILE = [b'/usr/bin/cc', b'-x', b'c', b'-', b'-o', b'launcher']
ENVIRONMENT = {b'PATH': b'/usr/bin:/bin', b'TMPDIR': b'.'}
MESSAGE_BYTES = 16384
TIMEOUT_S = 10


class Launcher:
    def __init__(self, own_code: int, descendants: Descendants) -> None:
        self.own_code, self.descendants = own_code, descendants
        self.socket: _socket.socket | None = None
        self.usable = True
        self.slow_starts = 0

    def is_due(self) -> bool:
        return self.usable and self.slow_starts >= STARTS_BEFORE_COMPILING

    def launch(self, spawn: Spawn) -> None:
        """Call this only when no program is running, and the present folder is empty. It leaves files there."""
        self.slow_starts = 0
        self.socket, theirs = socket_pair()
        opened = [theirs.detach(), os.open('/dev/null', os.O_RDWR)]
        try:
            opened.append(os.open('launcher.c', os.O_RDONLY, dir_fd=self.own_code))
            control, nothing, source = opened
            if self.succeeds(spawn(COMPILE, ENVIRONMENT, [source, nothing, nothing])):
                self.descendants.launcher = spawn([b'./launcher'], {}, [nothing, nothing, nothing, control])
        except OSError:
            pass
        finally:
            for descriptor in opened:
                os.close(descriptor)
        self.usable = self.await_pid() is not None
        if not self.usable:
            self.stop()

    def succeeds(self, pid: int) -> bool:
        deadline = time.monotonic() + TIMEOUT_S
        while select.select([self.descendants.wakeup], [], [], max(0, deadline - time.monotonic()))[0]:
            os.read(self.descendants.wakeup, 4096)
            for ended in self.descendants.reap():
                if ended.pid == pid:
                    return ended.status == 0
        return False

    def start(self, request: Request, stdio: list[int], limits: dict[int, tuple[int, int]]) -> int:
        """The program's pid, or 0 if it was not started."""
        if not self.socket or not self.descendants.launcher:
            self.slow_starts += 1
            return 0
        numbers = [len(limits), len(request.command), *(n for limit in limits for n in (limit, *limits[limit]))]
        variables = map(b'='.join, request.environment.items())
        message = b'\0'.join([*(b'%d' % number for number in numbers), *request.command, *variables, b''])
        if len(message) > MESSAGE_BYTES:
            return 0
        folder = os.open('.', os.O_PATH)
        try:
            send_descriptors(self.socket, message, [*stdio, folder])
            pid = self.await_pid()
        except OSError:
            pid = None
        finally:
            os.close(folder)
        if not pid:
            self.stop()
        return pid or 0

    def await_pid(self) -> int | None:
        """The launcher sends 0 when it is ready, and when it could not start a program."""
        assert self.socket
        answer = self.socket.recv(4) if select.select([self.socket], [], [], TIMEOUT_S)[0] else b''
        return int(struct.unpack('i', answer)[0]) if answer else None

    def stop(self) -> None:
        self.socket = None
        self.descendants.end_all()
