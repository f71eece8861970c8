"""The control channel. src/node/runners/supervised/protocol.ts is the other side.

A list is encoded as its items, each preceded by its length in four bytes. The channel is a list of messages, and each
message is a list whose first item is its kind. Numbers are decimal text. Both descriptors are sockets, so a program
cannot reopen them through /proc.
"""
from __future__ import annotations

import os
import select

INCOMING, OUTGOING = 0, 1
# An empty folder, in which the supervisor makes the pipes for conversations.
PIPE_FOLDER = 3
CHUNK_BYTES = 1 << 16


class Closed(Exception):
    """aval has closed the channel, or has died."""


class File:
    def __init__(self, path: bytes, content: bytes, executable: bool) -> None:
        self.path = path
        self.content = content
        self.executable = executable


class Request:
    def __init__(self, fields: list[bytes]) -> None:
        numbers, command, environment, files, collect, self.input = fields
        (self.cpu_ms, self.wall_ms, self.memory_kb, self.output_bytes, self.writable_bytes, self.writable_entries,
         self.processes, self.edge_bytes, *flags) = map(int, numbers.split())
        self.conversation, self.typed, self.warm, self.keep_folder, self.collect_all, self.walk = map(bool, flags)
        self.command = command.split(b'\0')
        self.environment = dict(entry.partition(b'=')[::2] for entry in environment.split(b'\0'))
        self.files = read_files(files)
        self.collect = unpack(collect)


def pack(items: tuple[bytes, ...] | list[bytes]) -> bytes:
    return b''.join([part for item in items for part in (len(item).to_bytes(4, 'little'), item)])


def unpack(packed: bytes) -> list[bytes]:
    items = []
    end = 0
    while end < len(packed):
        start = end + 4
        end = start + int.from_bytes(packed[end:start], 'little')
        items.append(packed[start:end])
    return items


def read_files(packed: bytes) -> list[File]:
    return [File(path, content, executable == b'1') for path, content, executable in map(unpack, unpack(packed))]


def pack_files(files: list[File]) -> bytes:
    return pack([pack((file.path, file.content, b'%d' % file.executable)) for file in files])


class Channel:
    """Never blocks while a program runs, so that a busy aval delays neither the limit checks nor the program."""

    def __init__(self) -> None:
        self.received = bytearray()
        self.unsent = bytearray()
        os.set_blocking(OUTGOING, False)

    def send(self, *fields: bytes) -> None:
        self.unsent += pack((pack(fields),))

    def send_facts(self, kind: bytes, reason: bytes | None, status: int, figures: tuple[float, float, int, int, float],
                   stderr: bytes, files: list[File]) -> None:
        """The figures are the CPU time, the wall time, the memory, the size of stderr and the time spent queued."""
        signalled = os.WTERMSIG(status) if os.WIFSIGNALED(status) else 0
        numbers = b'%d %d %.0f %.0f %d %d %.0f' % (os.WEXITSTATUS(status), signalled, *figures)
        self.send(kind, reason or b'', numbers, stderr, pack_files(files))

    def announce(self, pid: int) -> None:
        """Outside a sandbox, aval needs this pid to end the program if the supervisor is killed."""
        self.send(b'started', b'%d' % pid)
        self.flush()

    def flush(self) -> None:
        try:
            while self.unsent:
                del self.unsent[:os.write(OUTGOING, self.unsent)]
        except BlockingIOError:
            pass
        except ConnectionError:
            raise Closed from None

    def receive(self) -> None:
        try:
            chunk = os.read(INCOMING, CHUNK_BYTES)
        except ConnectionError:
            raise Closed from None
        if not chunk:
            raise Closed
        self.received += chunk

    def take_message(self) -> tuple[bytes, list[bytes]] | None:
        end = 4 + int.from_bytes(self.received[:4], 'little')
        if len(self.received) < end:
            return None
        kind, *fields = unpack(bytes(memoryview(self.received)[4:end]))
        del self.received[:end]
        return kind, fields

    def next_message(self) -> tuple[bytes, list[bytes]]:
        while True:
            message = self.take_message()
            if message:
                return message
            self.flush()
            if not self.unsent or select.select([INCOMING], [OUTGOING], [])[0]:
                self.receive()
