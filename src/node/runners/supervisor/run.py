"""Runs one program and reports its facts.

One loop reads the program's output and aval's messages, and samples resource use every few milliseconds. The run ends
when the program exits, not when its output ends. Any processes that it left are then killed.
"""
from __future__ import annotations

import os
import select
import signal
import time

from channel import CHUNK_BYTES, INCOMING, OUTGOING, Channel, File, Request
from folders import Folders
from meter import SAMPLE_INTERVAL_S, Meter
from outputs import Outputs
from processes import Exit, Descendants, kill
from spawn import CannotStart, Spawner, check_startable
from streams import Conversation, Output
from terminal import Terminal
from waiting import waits_for_input
from warm_client import WarmClient

# A build has wide limits, and sampling a compiler's large processes as often as a test's takes a tenth of its time.
BUILD_SAMPLE_INTERVAL_S = 0.05
# Many tests end within this time. Output is left in the pipes until then, so that the supervisor wakes up only once.
UNREAD_OUTPUT_S = 0.003


class Run:
    def __init__(self, request: Request, channel: Channel, descendants: Descendants, folders: Folders,
                 pipes: list[int]) -> None:
        self.request, self.channel, self.descendants, self.folders = request, channel, descendants, folders
        self.conversation = Conversation(pipes) if request.conversation else None
        self.terminal = Terminal(request.input) if request.typed else None
        if self.terminal:
            self.input_file = self.terminal.device
        else:
            self.input_file = -1 if self.conversation else folders.input_file(request.input)
        # In a conversation the program does not get this stdout, so it ends at once.
        self.outputs = Outputs(request, channel, self.terminal.output if self.terminal else Output())
        given_bytes, given_entries = folders.usage(1 << 30)
        self.room_bytes = given_bytes + request.writable_bytes
        self.room_entries = given_entries + request.writable_entries
        self.meter = Meter(request)
        self.warm: WarmClient | None = None
        self.pid = 0
        self.status: int | None = None
        # The first limit that it exceeded, or b'stopped'.
        self.reason: bytes | None = None
        # aval's latest question whether the program waits for input, until the answer is yes.
        self.question: bytes | None = None

    def perform(self, spawner: Spawner, warm: WarmClient | None, files: list[File]) -> None:
        try:
            self.start(spawner, warm, files)
            self.watch()
            self.report()
        finally:
            self.outputs.close()
            if self.conversation:
                self.conversation.close()
            else:
                # Kept open until now, so that a program cannot free disk space by closing its input.
                os.close(self.input_file)

    def start(self, spawner: Spawner, warm: WarmClient | None, files: list[File]) -> None:
        handed_over = [self.outputs.stdout.program_end, self.outputs.stderr.program_end]
        stdio = [self.input_file, *handed_over]
        if self.conversation:
            stdio[:2] = self.conversation.program_ends
            handed_over += self.conversation.program_ends
        limits = spawner.limits_for(self.request, self.room_bytes + 1)
        try:
            # The clock starts again for each way of starting, because one that failed may have taken a long time.
            if warm and warm.prepare(self.request, files):
                self.meter.started = time.monotonic()
                self.pid = warm.start(stdio, limits)
            if self.pid:
                self.warm = warm
            else:
                check_startable(self.request.command[0])
                self.meter.started = time.monotonic()
                self.pid = spawner.launcher.start(self.request, stdio, limits)
            if not self.pid:
                self.meter.started = time.monotonic()
                self.pid = spawner.start(self.request, stdio, limits, self.descendants)
        finally:
            for descriptor in handed_over:
                os.close(descriptor)
        if not self.descendants.whole_namespace:
            self.channel.announce(self.pid)

    def watch(self) -> None:
        interval_s = BUILD_SAMPLE_INTERVAL_S if self.request.collect_all else SAMPLE_INTERVAL_S
        next_sample = time.monotonic() + interval_s
        if not self.conversation and not self.terminal:
            self.handle_exits(select.select(self.exit_descriptors(), [], [], UNREAD_OUTPUT_S)[0])
        while self.status is None:
            self.handle_messages()
            next_check = self.terminal.next_check() if self.terminal else next_sample
            readable = self.wait(max(0, min(next_sample, next_check) - time.monotonic()))
            self.outputs.take(readable)
            if self.outputs.exceeded_limit():
                self.end(b'output')
            if INCOMING in readable:
                self.channel.receive()
            self.handle_exits(readable)
            if self.terminal and self.status is None and time.monotonic() >= next_check:
                self.type_if_awaited(self.terminal)
            if self.status is None and time.monotonic() >= next_sample:
                self.sample()
                next_sample = time.monotonic() + interval_s

    def exit_descriptors(self) -> list[int]:
        server = self.warm.descriptor if self.warm else None
        return [self.descendants.wakeup] if server is None else [self.descendants.wakeup, server]

    def handle_exits(self, readable: list[int]) -> None:
        if self.descendants.wakeup in readable:
            os.read(self.descendants.wakeup, 4096)
            self.record_exits(self.descendants.reap())
        if self.warm and self.warm.descriptor in readable:
            self.record_exits(self.warm.receive())

    def wait(self, seconds: float) -> list[int]:
        reads = [INCOMING, *self.exit_descriptors(), *self.outputs.open_descriptors()]
        writes = []
        # Short output of a plain run is sent later, together with the facts, so that aval wakes up only once.
        if self.conversation or len(self.channel.unsent) >= CHUNK_BYTES:
            self.channel.flush()
            if self.channel.unsent:
                writes.append(OUTGOING)
        return select.select(reads, writes, [], seconds)[0]

    def handle_messages(self) -> None:
        for kind, fields in iter(self.channel.take_message, None):
            if kind == b'is-waiting':
                self.question = fields[0]
            elif kind == b'extend-wall':
                self.meter.extension_ms += float(fields[0])
            elif kind == b'stop':
                self.end(b'stopped')

    def type_if_awaited(self, terminal: Terminal) -> None:
        if self.reason or not terminal.is_awaited(self.descendants):
            return
        # All that it printed before this wait must reach aval before the message does.
        while self.outputs.take_stdout():
            pass
        if terminal.type_next():
            self.channel.send(b'typed')
        self.meter.extension_ms += terminal.waited_ms

    def record_exits(self, exits: list[Exit]) -> None:
        for ended in exits:
            self.meter.add_exit(ended)
            if ended.pid == self.pid and self.status is None:
                self.status = ended.status

    def sample(self) -> None:
        processes = self.descendants.members()
        if not processes and self.warm and self.warm.descriptor is None and self.descendants.warm_server is None:
            raise CannotStart('its exit status was lost with the warm interpreter')
        self.meter.sample(processes, charged=not (self.conversation and self.conversation.waits_for_aval()))
        self.check_limits()
        if processes and self.meter.exceeded_wall():
            if self.terminal and not self.reason:
                self.terminal.check_visible(self.descendants)
            self.end(b'wall')
        if self.conversation and not self.reason:
            self.conversation.repeat_end_of_input()
            # aval asked after its last write. If the reader is asleep, the pipe is empty: a write would have woken it.
            if self.question is not None and waits_for_input(self.descendants, self.conversation.input):
                self.channel.send(b'waiting', self.question)
                self.question = None

    def check_limits(self) -> None:
        size, entries = self.folders.usage(self.room_entries)
        limit = b'output' if size > self.room_bytes or entries > self.room_entries else self.meter.exceeded_limit()
        if limit:
            self.end(limit)

    def end(self, reason: bytes) -> None:
        self.reason = self.reason or reason
        if self.status is None:
            kill(self.pid)
            kill(-self.pid)

    def report(self) -> None:
        assert self.status is not None
        wall_ms = self.meter.wall_ms()
        signalled = os.WTERMSIG(self.status) if os.WIFSIGNALED(self.status) else 0
        if self.reason in (b'stopped', b'wall') and signalled != signal.SIGKILL:
            self.reason = None  # It had ended by itself.
        if self.descendants.top_level():
            self.record_exits(self.descendants.end_all())
        self.outputs.take_all()
        if signalled == signal.SIGXFSZ or self.outputs.exceeded_limit():
            self.end(b'output')
        self.check_limits()
        files = []
        if self.request.collect or self.request.collect_all:
            wanted = None if self.request.collect_all else set(self.request.collect)
            files = self.folders.collect(wanted, self.room_bytes)
        figures = (self.meter.cpu_ms(), wall_ms, self.meter.memory_kb, self.outputs.stderr.total, self.meter.queued_ms)
        self.channel.send_facts(b'ended', self.reason, self.status, figures, self.outputs.stderr_edges, files)
