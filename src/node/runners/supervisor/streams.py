"""The pipes between the supervisor and one program."""
from __future__ import annotations

import os

from channel import CHUNK_BYTES


class Output:
    """The program's stdout or stderr."""

    def __init__(self) -> None:
        self.descriptor, self.program_end = os.pipe()
        os.set_blocking(self.descriptor, False)
        self.total = 0
        self.ended = False

    def read(self) -> bytes:
        try:
            chunk = os.read(self.descriptor, CHUNK_BYTES)
        except BlockingIOError:
            return b''
        self.total += len(chunk)
        self.ended = not chunk
        return chunk


class Input:
    """The program's stdin, in a conversation."""

    def __init__(self, max_unread: int) -> None:
        self.program_end, self.descriptor = os.pipe()
        os.set_blocking(self.descriptor, False)
        self.max_unread = max_unread
        self.unwritten = bytearray()
        self.total = 0
        self.ending = False
        self.closed = False

    def add(self, chunk: bytes) -> None:
        self.total += len(chunk)
        if not self.closed and len(self.unwritten) < self.max_unread:
            self.unwritten += chunk

    def write(self) -> None:
        try:
            while self.unwritten:
                del self.unwritten[:os.write(self.descriptor, self.unwritten)]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self.ending = True
        if self.ending:
            self.close()

    def close(self) -> None:
        if not self.closed:
            os.close(self.descriptor)
        self.closed = True
        self.unwritten.clear()
