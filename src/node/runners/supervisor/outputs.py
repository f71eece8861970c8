"""Reads a program's stdout and stderr, up to the output limit. Stdout goes to aval. Of stderr, the edges are kept."""
from __future__ import annotations

import os

from channel import Channel, Request
from streams import Output


class Outputs:
    def __init__(self, request: Request, channel: Channel, stdout: Output) -> None:
        self.request, self.channel = request, channel
        self.stdout, self.stderr = stdout, Output()
        self.stderr_edges = b''

    def open_descriptors(self) -> list[int]:
        return [output.descriptor for output in (self.stdout, self.stderr) if not output.ended]

    def take(self, readable: list[int]) -> None:
        if self.stdout.descriptor in readable:
            self.take_stdout()
        if self.stderr.descriptor in readable:
            self.take_stderr()

    def take_all(self) -> None:
        while not self.stdout.ended and self.take_stdout():
            pass
        while not self.stderr.ended and self.take_stderr():
            pass

    def take_stdout(self) -> bool:
        """Whether there may be more to take."""
        room = self.request.output_bytes - self.stdout.total
        chunk = self.stdout.read()
        if chunk and room > 0:
            self.channel.send(b'output', chunk[:room])
        return 0 < len(chunk) <= room

    def take_stderr(self) -> bool:
        chunk = self.stderr.read()
        kept, edge = self.stderr_edges + chunk, self.request.edge_bytes
        self.stderr_edges = kept if len(kept) <= 2 * edge else kept[:edge] + kept[-edge:]
        return bool(chunk) and self.stderr.total <= self.request.output_bytes

    def exceeded_limit(self) -> bool:
        return max(self.stdout.total, self.stderr.total) > self.request.output_bytes

    def position(self) -> tuple[int, int, bytes]:
        return self.stdout.total, self.stderr.total, self.stderr_edges

    def go_back(self, position: tuple[int, int, bytes]) -> None:
        """Forgets all that was printed since that position, and all that is still in the pipes."""
        if self.exceeded_limit():
            while self.stdout.read() or self.stderr.read():
                pass
        self.stdout.total, self.stderr.total, self.stderr_edges = position

    def close(self) -> None:
        os.close(self.stdout.descriptor)
        os.close(self.stderr.descriptor)
