"""The part of a walk that runs inside the program: it replaces the reads of stdin. walk.py is the other side.

Each message starts with a letter. The program sends R (it waits for input), M (it is about to exit), E (how one of its
copies ended) or L (it leaves the walk). R and M come with its peak memory. It receives F (fork), C (the input of the
new copy) or S (its own input).
"""
from __future__ import annotations

import atexit
import os
import sys
# These are bound now, because the guards replace them in their modules.
from os import listdir, lseek, read, wait4, write
from resource import RUSAGE_SELF, getrusage

import walk_guards
from warm_program import fork

MESSAGE_BYTES = 2048


def take_part(control: int, can_run: bool) -> None:
    stdin = WalkedInput(control)
    if not can_run:
        stdin.leave()
    # Every way to read sys.stdin ends in one of these.
    vars(getattr(sys.stdin.buffer, 'raw')).update(readinto=stdin.readinto, readall=stdin.readall, read=stdin.read)
    atexit.register(stdin.report_memory)
    walk_guards.install(stdin.leave, stdin.note_open)


class WalkedInput:
    def __init__(self, control: int) -> None:
        self.control = control
        self.unread = b''
        self.ended = False
        self.had_copies = False
        # The files that the program may have open. None when it has opened one since they were listed.
        self.files: list[int] | None = []

    def readinto(self, buffer: memoryview) -> int:
        data = self.read(len(buffer))
        buffer[:len(data)] = data
        return len(data)

    def readall(self) -> bytes:
        return b''.join(iter(lambda: self.read(MESSAGE_BYTES), b''))

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0:
            return self.readall()
        if size and not self.unread and not self.ended:
            self.wait()
        data, self.unread = self.unread[:size], self.unread[size:]
        return data

    def wait(self) -> None:
        """Returns once in each copy, with the input of that copy."""
        offsets = self.file_offsets()
        write(self.control, b'R%d' % getrusage(RUSAGE_SELF).ru_maxrss)
        expected = b'S'
        while True:
            message = read(self.control, MESSAGE_BYTES)
            if message.startswith(expected):
                break
            if message == b'F':
                pid = fork()
                self.had_copies = pid != 0
                if pid == 0:
                    expected = b'C'
                elif pid > 0:
                    _, status, usage = wait4(pid, 0)
                    cpu_ms = 1000 * (usage.ru_utime + usage.ru_stime)
                    write(self.control, b'E%d %d %f %d' % (pid, status, cpu_ms, usage.ru_maxrss))
                else:
                    self.leave()
            elif not message:
                os._exit(1)
            # Otherwise it is the input of a copy that was killed before it could read it.
        self.ended, self.unread = message[1:2] == b'1', message[2:]
        # A process shares its position in each open file with its copies.
        for descriptor, offset in offsets.items():
            lseek(descriptor, offset, os.SEEK_SET)

    def report_memory(self) -> None:
        """At its exit, the kernel gives only the highest peak of a process and its copies."""
        if self.had_copies:
            write(self.control, b'M%d' % getrusage(RUSAGE_SELF).ru_maxrss)

    def file_offsets(self) -> dict[int, int]:
        if self.files is None:
            self.files = [number for number in map(int, listdir('/proc/self/fd')) if number > 2]
        offsets = {}
        for descriptor in self.files:
            try:
                offsets[descriptor] = lseek(descriptor, 0, os.SEEK_CUR)
            except OSError:
                pass  # It has been closed, or it is the control socket.
        self.files = list(offsets)
        return offsets

    def note_open(self) -> None:
        self.files = None

    def leave(self) -> None:
        write(self.control, b'L')
        os._exit(0)
