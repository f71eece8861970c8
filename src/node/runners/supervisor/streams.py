"""A program's stdin, stdout and stderr.

In a plain run, the supervisor reads the output and sends it to aval. In a conversation that would be too slow, so aval
itself holds the other ends of stdin and stdout. They are two named pipes that have no name any more: each side keeps a
handle on them, and opens them again for each conversation. See supervised/conversation-pipes.ts.
"""
from __future__ import annotations

import os
import select

from channel import CHUNK_BYTES, PIPE_FOLDER
from spawn import CannotStart


class Output:
    """An output of the program that the supervisor reads."""

    def __init__(self, ends: tuple[int, int] | None = None) -> None:
        self.descriptor, self.program_end = ends or os.pipe()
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


def make_named_pipes() -> list[int]:
    """Returns the handles of stdin and stdout, or none. It closes the folder, which is outside the sandbox."""
    try:
        for name in ('stdin', 'stdout'):
            os.mkfifo(name, dir_fd=PIPE_FOLDER)
        return [os.open(name, os.O_PATH, dir_fd=PIPE_FOLDER) for name in ('stdin', 'stdout')]
    except OSError:
        return []
    finally:
        os.close(PIPE_FOLDER)


class Conversation:
    """The program's ends of the named pipes. aval has already opened its own."""

    def __init__(self, handles: list[int]) -> None:
        self.input, self.output = handles
        try:
            # This end is never read. It shows whether output is waiting for aval.
            self.unread = reopen(self.output, os.O_RDONLY)
            self.program_ends = [reopen(self.input, os.O_RDONLY), reopen(self.output, os.O_WRONLY)]
        except OSError as error:
            raise CannotStart(f'cannot open its pipes: {error.strerror}') from None
        for descriptor in self.program_ends:
            os.set_blocking(descriptor, True)
        self.repeat_end_of_input()

    def repeat_end_of_input(self) -> None:
        """A named pipe tells only its present readers that its last writer has left. A program that opens /dev/stdin
        later would wait for ever. This changes nothing while aval still has its end open.
        """
        try:
            os.close(reopen(self.input, os.O_WRONLY))
        except OSError:
            pass  # The program has changed the pipe's mode.

    def waits_for_aval(self) -> bool:
        poll = select.poll()
        poll.register(self.unread, select.POLLIN)
        return any(events & select.POLLIN for _, events in poll.poll(0))

    def close(self) -> None:
        os.close(self.unread)


def reopen(handle: int, mode: int) -> int:
    return os.open(f'/proc/self/fd/{handle}', mode | os.O_NONBLOCK)
