"""A pseudo-terminal, on which the supervisor types one line each time that the program waits for input.

The terminal passes whole lines, because only then can it signal the end of input. It changes no byte and echoes
nothing. The kernel moves data through a terminal in the background, but a poll or a read that finds nothing first waits
for that work. So when neither finds anything, nothing is on its way.
"""
from __future__ import annotations

import os
import select
import termios
import time

from processes import Descendants
from spawn import CannotStart
from streams import Output
from waiting import can_see_calls, waits_for_terminal

# END sends the text before it with no newline. With no text before it, the program reads the end of input.
END, QUOTE = b'\x04', b'\x16'
# A terminal drops what does not fit in a line of 4095 bytes. The size is prime because some kernels give a false end of
# input when a read stops exactly at END.
PIECE_BYTES = 4093
# A program that reads the end of input more often than this is in a loop, and then gets it without waiting.
MAX_ENDS = 100
FIRST_DELAY_S, MAX_DELAY_S = 0.0001, 0.01


class Terminal:
    def __init__(self, text: bytes) -> None:
        try:
            self.keyboard, self.device = os.openpty()
        except OSError as error:
            raise CannotStart(f'cannot open a terminal for typed input: {error.strerror}') from None
        self.output = Output((self.keyboard, os.dup(self.device)))
        self.text, self.position, self.ends = text, 0, 0
        self.delay_s = FIRST_DELAY_S
        self.checked_at = time.monotonic()
        self.waited_ms = 0.0
        self.configure()

    def configure(self) -> None:
        keys: list[bytes | int] = [b'\0'] * termios.NCCS
        keys[termios.VEOF], keys[termios.VLNEXT] = END, QUOTE
        modes = [0, 0, termios.CS8 | termios.CREAD, termios.ICANON | termios.IEXTEN]
        termios.tcsetattr(self.device, termios.TCSANOW, [*modes, termios.B38400, termios.B38400, keys])

    def next_check(self) -> float:
        return self.checked_at + self.delay_s

    def is_awaited(self, descendants: Descendants) -> bool:
        """Whether the program has read all that was typed, and waits for more."""
        has_read_all = not select.select([self.device], [], [], 0)[0]
        awaited = has_read_all and waits_for_terminal(descendants, self.device)
        before, self.checked_at = self.checked_at, time.monotonic()
        self.waited_ms = 1000 * (self.checked_at - before) if awaited and not self.ends else 0
        self.delay_s = FIRST_DELAY_S if awaited else min(1.5 * self.delay_s, MAX_DELAY_S)
        return awaited

    def type_next(self) -> bool:
        """Returns whether this starts a line, or is the end of input."""
        # The program may have changed the terminal's settings.
        self.configure()
        start = self.position
        if start == len(self.text):
            self.ends += 1
            os.write(self.keyboard, END if self.ends <= MAX_ENDS else END * 1000)
            return self.ends <= MAX_ENDS
        line, newline, _ = self.text[start:start + PIECE_BYTES].partition(b'\n')
        self.position += len(line + newline)
        keys = line.replace(QUOTE, QUOTE + QUOTE).replace(END, QUOTE + END) + (newline or END)
        while keys:
            if not select.select([], [self.keyboard], [], 10)[1]:
                raise CannotStart('its terminal takes no input')
            keys = keys[os.write(self.keyboard, keys):]
        return start == 0 or self.text[start - 1] == ord('\n')

    def check_visible(self, descendants: Descendants) -> None:
        """Without this check, a program that waits for input unseen would get a time limit."""
        if not can_see_calls(descendants):
            raise CannotStart('this machine does not show when a program waits for input, which typed input needs')
