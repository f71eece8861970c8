"""Prepares Python for typed input. Python imports this module as it starts, because its folder is in PYTHONPATH."""
from __future__ import annotations

import io
import os
import sys

# kinds/plain/typed-run.ts looks for this in the output. It has the same limit on the ends of input as the supervisor.
WAIT_MARK = b'\0aval:wait\0'
MAX_ENDS = 100

# Importing typing would slow down every start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


class Keyboard(io.RawIOBase):
    """Stands in for a terminal. It gives at most one line to each read, and marks in the output where a line starts."""
    name = '<stdin>'

    def __init__(self, text: bytes) -> None:
        self.lines = io.BytesIO(text)
        self.line = io.BytesIO()
        self.unread = 0
        self.ends = 0

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def readinto(self, buffer: WriteableBuffer) -> int:
        if not self.unread:
            line = self.lines.readline()
            self.line, self.unread = io.BytesIO(line), len(line)
            self.ends += not line
            if self.ends <= MAX_ENDS:
                os.write(1, WAIT_MARK)
        size = self.line.readinto(buffer)
        self.unread -= size
        return size


def replace_stdin() -> None:
    # With a terminal as descriptor 0, `input` prints its prompt on stderr. With any other descriptor, it uses stdout.
    raw = io.FileIO(os.dup(0), closefd=False) if os.isatty(0) else Keyboard(sys.stdin.buffer.read())
    stdin = io.TextIOWrapper(io.BufferedReader(raw), sys.stdin.encoding, sys.stdin.errors, newline='\n')
    vars(sys).update(stdin=stdin, __stdin__=stdin)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)


def run_usual_module() -> None:
    """Some installations of Python need their own module of this name."""
    del os.environ['PYTHONPATH']
    sys.path.remove(os.path.dirname(__file__))
    own = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = own


replace_stdin()
run_usual_module()
