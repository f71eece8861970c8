"""Runs one Python program through many conversations, by copying it each time that it waits for input.

When the program reads, aval answers with a list of inputs. For each input but the last, the program forks, and the copy
goes on with that input until it ends. The last input goes to the program itself. So the processes form a stack, and
only the top one runs. A branch is one path from the start to an ending. Its output, time and memory count from the
start of the program. walk_program.py is the other side, inside the program.

aval plays separately every conversation that gets no ending here. So on anything unexpected the walk simply stops.
"""
from __future__ import annotations

import os
import select
import signal
import time

from channel import CHUNK_BYTES, INCOMING, Channel, File, Request, unpack
from folders import Folders
from meter import SAMPLE_INTERVAL_S, proportional_kb, resident_kb
from outputs import Outputs
from processes import Descendants, Exit, children_of, kill
from sockets import socket_pair
from spawn import Spawner
from streams import Output
from warm_client import WarmClient

MAX_INPUT_BYTES = 2000


class Unexpected(Exception):
    pass


class Copy:
    """One process of the stack, with the figures of the branch that it is on."""

    def __init__(self, pid: int, origin: Copy | None = None) -> None:
        # 0 until it is needed.
        self.pid = pid
        self.cpu_ms: float = origin.cpu_ms if origin else 0
        self.wall_ms: float = origin.wall_ms if origin else 0
        self.memory_kb: int = origin.memory_kb if origin else 0
        # Its own CPU clock, and the wall clock, when the figures were last brought up to date.
        self.clock_ms, self.updated = 0.0, time.monotonic()
        # The kernel adds the figures of its finished copies to its own.
        self.copies_cpu_ms, self.copies_memory_kb = 0.0, 0
        # While it waits: the inputs that are left, last first, and how much it had printed.
        self.inputs: list[bytes] = []
        self.position = (0, 0, b'')

    def update(self, clock_ms: float, memory_kb: int) -> None:
        now = time.monotonic()
        self.cpu_ms += max(0, clock_ms - self.clock_ms)
        self.wall_ms += 1000 * (now - self.updated)
        self.memory_kb = max(self.memory_kb, memory_kb)
        self.clock_ms, self.updated = clock_ms, now


class Walk:
    def __init__(self, request: Request, channel: Channel, descendants: Descendants, folders: Folders,
                 warm: WarmClient) -> None:
        self.request, self.channel, self.descendants, self.folders = request, channel, descendants, folders
        self.warm = warm
        self.outputs = Outputs(request, channel, Output())
        self.control, self.program_control = socket_pair()
        self.control.setblocking(False)
        self.given = folders.usage(1 << 30)
        self.stack: list[Copy] = []
        # Why the present branch is ending: a limit, b'stopped', or b'left' if the program has left the walk.
        self.reason: bytes | None = None
        # How many reads and endings aval has been told of. It says which branch a request to stop is meant for.
        self.events = 0
        self.next_sample = time.monotonic() + SAMPLE_INTERVAL_S

    def perform(self, spawner: Spawner, files: list[File]) -> None:
        # Nothing is written to this pipe. It only makes stdin look as it does in a conversation.
        stdin, writer = os.pipe()
        try:
            self.start(spawner, files, stdin)
            while self.stack:
                self.follow(self.stack[-1])
        except (Unexpected, OSError, ValueError):
            pass
        finally:
            if self.stack or self.descendants.top_level():
                self.warm.stop_server()
            os.close(writer)
            self.control.close()
            self.outputs.close()
        self.channel.send(b'walked')

    def start(self, spawner: Spawner, files: list[File], stdin: int) -> None:
        stdio = [stdin, self.outputs.stdout.program_end, self.outputs.stderr.program_end, self.program_control.detach()]
        try:
            limits = spawner.limits_for(self.request, self.given[0] + self.request.writable_bytes + 1)
            pid = self.warm.prepare(self.request, files) and self.warm.start(stdio, limits)
        finally:
            for descriptor in stdio:
                os.close(descriptor)
        if pid:
            self.stack.append(Copy(pid))
            if not self.descendants.whole_namespace:
                self.channel.announce(pid)

    def follow(self, copy: Copy) -> None:
        """Follows the top process until it waits for input or ends, and then starts the next branch."""
        ended = self.watch(copy)
        self.outputs.take_all()
        if ended:
            self.finish(copy, ended)
        elif not self.ask_for_inputs(copy):
            return
        if self.stack:
            self.resume(self.stack[-1])

    def watch(self, copy: Copy) -> Exit | None:
        """Returns how the process ended, or nothing when it waits for input."""
        control, server = self.control.fileno(), self.warm.descriptor
        while True:
            if server is None or server != self.warm.descriptor:
                raise Unexpected
            reads = [INCOMING, control, server, *self.outputs.open_descriptors()]
            readable = select.select(reads, [], [], max(0, self.next_sample - time.monotonic()))[0]
            self.outputs.take(readable)
            if self.outputs.exceeded_limit():
                self.end(copy, b'output')
            if INCOMING in readable:
                self.channel.receive()
            for kind, fields in iter(self.channel.take_message, None):
                if kind == b'stop-branch' and int(fields[0]) == self.events:
                    self.end(copy, b'stopped')
            message = self.control.recv(200) if control in readable else b''
            if message.startswith(b'E'):
                pid, status, cpu_ms, memory_kb = message[1:].split()
                return self.checked(Exit(int(pid), int(status), float(cpu_ms), int(memory_kb)), is_first=False)
            if message == b'L':
                self.reason = b'left'
            elif message.startswith(b'M'):
                copy.memory_kb = max(copy.memory_kb, int(message[1:]))
            elif message.startswith(b'R') and not self.reason:
                copy.update(self.clock_ms(copy), int(message[1:]))
                return None
            elif not message and server in readable:
                for ended in self.warm.receive():
                    return self.checked(ended, is_first=True)
            if time.monotonic() >= self.next_sample:
                self.sample(copy)
            elif len(self.channel.unsent) >= CHUNK_BYTES:
                self.channel.flush()

    def checked(self, ended: Exit, is_first: bool) -> Exit:
        """Something outside may have killed a process that was waiting."""
        if is_first != (len(self.stack) == 1) or any(ended.pid == copy.pid for copy in self.stack[:-1]):
            raise Unexpected
        return ended

    def sample(self, copy: Copy) -> None:
        self.channel.flush()
        processes = self.descendants.members()
        is_alone = len(processes) <= len(self.stack) and all(len(process.tasks) <= 1 for process in processes)
        if not is_alone or self.folders.usage(self.given[1] + 1) != self.given:
            raise Unexpected
        # The waiting copies hold memory too, which a separate conversation would not need.
        room_kb = 2 * self.request.memory_kb
        if sum(map(resident_kb, processes)) > room_kb and sum(map(proportional_kb, processes)) > room_kb:
            raise Unexpected
        top = processes[-1] if len(processes) == len(self.stack) else None
        try:
            copy.update(cpu_clock_ms(top.pid) if top else copy.clock_ms, resident_kb(top) if top else 0)
        except OSError:
            pass  # It has just ended.
        self.check_limits(copy)
        self.next_sample = time.monotonic() + SAMPLE_INTERVAL_S

    def check_limits(self, copy: Copy) -> None:
        # A program that can sleep is not walked, so the machine is too busy for a walk.
        if copy.wall_ms > self.request.wall_ms + (self.request.wall_ms if self.reason else 0):
            raise Unexpected
        limit = self.exceeded_limit(copy)
        if limit:
            self.end(copy, limit)

    def exceeded_limit(self, copy: Copy) -> bytes | None:
        if self.outputs.exceeded_limit():
            return b'output'
        if copy.memory_kb > self.request.memory_kb:
            return b'memory'
        return b'cpu' if copy.cpu_ms > self.request.cpu_ms else None

    def ask_for_inputs(self, copy: Copy) -> bool:
        """Whether the process goes on. If not, it has been killed."""
        self.check_limits(copy)
        if self.reason:
            return False
        self.report(b'reads', copy, 0)
        kind, fields = self.channel.next_message()
        while kind != b'inputs':
            kind, fields = self.channel.next_message()
        copy.inputs, copy.position = unpack(fields[0])[::-1], self.outputs.position()
        if any(len(each) > MAX_INPUT_BYTES for each in copy.inputs):
            raise Unexpected
        if not copy.inputs:
            copy.updated = time.monotonic()
            self.end(copy, b'stopped')
        return bool(copy.inputs)

    def resume(self, copy: Copy) -> None:
        self.outputs.go_back(copy.position)
        given = copy.inputs.pop()
        if copy.inputs:
            self.stack.append(Copy(0, copy))
            self.control.send(b'F')
            self.control.send(b'C' + given)
        else:
            copy.clock_ms, copy.updated = self.clock_ms(copy), time.monotonic()
            self.control.send(b'S' + given)

    def finish(self, copy: Copy, ended: Exit) -> None:
        is_own_peak = ended.memory_kb > copy.copies_memory_kb
        copy.update(ended.cpu_ms - copy.copies_cpu_ms, ended.memory_kb if is_own_peak else 0)
        # The peak of a copy can hide that this process came close to the limit, if it could not report its own.
        if not is_own_peak and ended.memory_kb > self.request.memory_kb / 2 > copy.memory_kb:
            self.reason = b'left'
        if self.reason == b'stopped' and ended.status != signal.SIGKILL:
            self.reason = None  # It had ended by itself.
        self.reason = self.reason or self.exceeded_limit(copy)
        if self.reason == b'left' or copy.wall_ms > self.request.wall_ms:
            self.events += 1
            self.channel.send(b'branch-left')
        else:
            self.report(b'branch-ended', copy, ended.status)
        self.reason = None
        self.stack.pop()
        if self.stack:
            self.stack[-1].copies_cpu_ms += ended.cpu_ms
            self.stack[-1].copies_memory_kb = max(self.stack[-1].copies_memory_kb, ended.memory_kb)

    def report(self, kind: bytes, copy: Copy, status: int) -> None:
        self.events += 1
        figures = (copy.cpu_ms, copy.wall_ms, copy.memory_kb, self.outputs.stderr.total, 0)
        self.channel.send_facts(kind, self.reason, status, figures, self.outputs.stderr_edges, [])

    def end(self, copy: Copy, reason: bytes) -> None:
        self.reason = self.reason or reason
        if self.find_pid(copy):
            kill(copy.pid)

    def clock_ms(self, copy: Copy) -> float:
        if not self.find_pid(copy):
            raise Unexpected
        return cpu_clock_ms(copy.pid)

    def find_pid(self, copy: Copy) -> int:
        """The pid comes from the kernel, because a program could name a process that is not its own."""
        if not copy.pid:
            copy.pid = next(iter(children_of(self.stack[-2].pid)), 0)
        return copy.pid


def cpu_clock_ms(pid: int) -> float:
    """The id of the clock is the one that clock_getcpuclockid gives."""
    return 1000 * time.clock_gettime(~pid << 3 | 2)
