"""The supervisor's side of the warm start. Whenever there is a doubt, the program starts cold instead."""
from __future__ import annotations

import _socket
import marshal
import os
import select
import stat

from channel import File, Request
from processes import Exit, Descendants
from sockets import send_descriptors, socket_pair
from spawn import Spawner

# The server finds the socket as descriptor 3, and the supervisor's folder as descriptor 4.
SERVER_SCRIPT = b'/proc/self/fd/4/warm_server.py'
MESSAGE_BYTES = 180_000
MAX_ARGUMENT_BYTES = 16_000
REMEMBERED_SCRIPTS = 4
TIMEOUT_S = 10


class WarmClient:
    def __init__(self, own_code: int, spawner: Spawner, descendants: Descendants) -> None:
        self.own_code, self.spawner, self.descendants = own_code, spawner, descendants
        self.socket: _socket.socket | None = None
        self.descriptor: int | None = None
        self.usable = True
        self.environment: dict[bytes, bytes] = {}
        self.preloaded: set[bytes] = set()
        # Bytecode, by the name and the whole source of its script.
        self.compiled: dict[tuple[bytes, bytes], bytes] = {}
        self.script = (b'', b'')
        self.command: list[bytes] = []
        self.pid = 0
        self.buffer = memoryview(bytearray(MESSAGE_BYTES))

    def prepare(self, request: Request, files: list[File]) -> bool:
        """Whether this request can start warm. If so, the server is ready for it."""
        self.command = request.command
        name = self.command[1]
        source = {file.path: file.content for file in files}.get(os.path.normpath(name))
        if source is None or name.startswith(b'-') or sum(len(word) + 8 for word in self.command) > MAX_ARGUMENT_BYTES:
            return False
        self.script = (name, source)
        serving = self.socket and self.descendants.warm_server and self.environment == request.environment
        if self.usable and not serving:
            self.usable = self.launch(request)
        return self.usable and not any(self.shadows_preloaded(file.path) for file in files)

    def shadows_preloaded(self, path: bytes) -> bool:
        return path.endswith((b'.py', b'.pyc', b'.so')) and any(
            part.partition(b'.')[0] in self.preloaded for part in path.split(b'/'))

    def launch(self, request: Request) -> bool:
        self.stop_server()
        self.environment = request.environment
        self.socket, theirs = socket_pair()
        self.descriptor = self.socket.fileno()
        # Python sets up stdout and stderr for the kind of file that it finds, and programs will get pipes.
        printed, output = os.pipe()
        nothing, code = os.open('/dev/null', os.O_RDONLY), os.dup(self.own_code)
        # Otherwise each child would look up the C functions that the server has not called. The server removes this.
        environment = self.environment.copy()
        environment.setdefault(b'LD_BIND_NOW', b'warm-server')
        try:
            self.descendants.warm_server = self.spawner.spawn(
                [self.command[0], SERVER_SCRIPT], environment, [nothing, output, output, theirs.fileno(), code])
            theirs.close()
            greeting = self.await_message()
            # An interpreter that prints something as it starts must do so for every program.
            if greeting.startswith(b'R') and not select.select([printed], [], [], 0)[0]:
                self.preloaded = set(greeting[1:].split())
                return True
        except OSError:
            pass
        finally:
            theirs.close()
            for descriptor in (printed, output, nothing, code):
                os.close(descriptor)
        self.stop_server()
        return False

    def start(self, stdio: list[int], limits: dict[int, tuple[int, int]]) -> int:
        """The program's pid, or 0 if the server has failed. A fourth descriptor is the control socket of a walk."""
        assert self.socket
        command, folder = [word.decode('utf-8', 'surrogateescape') for word in self.command], os.getcwd()
        script_folder = os.path.normpath(f'{folder}/{command[1]}').rpartition('/')[0]
        is_file, is_walk = stat.S_ISREG(os.fstat(stdio[0]).st_mode), len(stdio) > 3
        bytecode = self.compiled.get(self.script, b'')
        message = marshal.dumps((command, folder, script_folder, is_file, is_walk, limits, bytecode))
        try:
            send_descriptors(self.socket, message, stdio)
            answer = self.await_message()
        except OSError:
            answer = b''
        self.pid = int(answer[1:]) if answer.startswith(b'P') else 0
        if not self.pid:
            self.stop_server()
        return self.pid

    def receive(self) -> list[Exit]:
        """Call this when the socket is readable."""
        message = self.read_message()
        if message.startswith(b'E'):
            status, cpu_ms, memory_kb = message[1:].split()
            return [Exit(self.pid, int(status), float(cpu_ms), int(memory_kb))]
        if message.startswith(b'C'):
            if len(self.compiled) >= REMEMBERED_SCRIPTS:
                del self.compiled[next(iter(self.compiled))]
            self.compiled[self.script] = message[1:]
        else:
            self.disconnect()
        return []

    def await_message(self) -> bytes:
        return self.read_message() if select.select([self.socket], [], [], TIMEOUT_S)[0] else b''

    def read_message(self) -> bytes:
        """Returns no bytes if the server has ended."""
        assert self.socket
        try:
            return bytes(self.buffer[:self.socket.recv_into(self.buffer)])
        except ConnectionError:
            return b''

    def disconnect(self) -> None:
        if self.socket:
            self.socket.close()
        self.socket = self.descriptor = None

    def stop_server(self) -> None:
        self.disconnect()
        self.descendants.end_all()
