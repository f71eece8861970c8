"""The supervisor's descendants. The supervisor is their subreaper, so it adopts any process whose parent ends."""
from __future__ import annotations

import os
import signal
import time

SELF = os.getpid()
LISTS_CHILDREN = os.path.exists(f'/proc/{SELF}/task/{SELF}/children')

# Field positions in /proc/PID/stat, counted from the field after the name.
STATE, PARENT, GROUP, TIMES, RESIDENT, CAUGHT_SIGNALS = 0, 1, 2, slice(11, 15), 21, 31


class Exit:
    def __init__(self, pid: int, status: int, cpu_ms: float, memory_kb: int) -> None:
        self.pid = pid
        self.status = status
        self.cpu_ms = cpu_ms
        self.memory_kb = memory_kb


class Process:
    def __init__(self, pid: int) -> None:
        self.pid = pid
        self.stat = read_stat(f'/proc/{pid}/stat')
        try:
            self.tasks = [f'/proc/{pid}/task/{task}/' for task in os.listdir(f'/proc/{pid}/task')]
        except OSError:
            self.tasks = []


def read(path: str) -> bytes:
    """Returns no bytes if the process has ended or the file is not readable."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, 8192)
        finally:
            os.close(descriptor)
    except OSError:
        return b''


def read_stat(path: str) -> list[bytes]:
    return read(path).rpartition(b')')[2].split()


def children_of(pid: int, tasks: list[str] | None = None) -> list[int]:
    if LISTS_CHILDREN:
        return [int(child) for task in tasks or [f'/proc/{pid}/task/{pid}/']
                for child in read(task + 'children').split()]
    return [int(name) for name in os.listdir('/proc')
            if name.isdigit() and read_stat(f'/proc/{name}/stat')[PARENT:PARENT + 1] == [b'%d' % pid]]


def kill(pid: int) -> None:
    try:
        os.kill(pid, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


class Descendants:
    def __init__(self, whole_namespace: bool) -> None:
        self.whole_namespace = whole_namespace and SELF == 1
        # The only descendants that do not belong to a program.
        self.warm_server: int | None = None
        self.launcher: int | None = None
        # Readable once a child has ended or stopped.
        self.wakeup, wakeup_writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.signal(signal.SIGCHLD, lambda number, frame: None)
        signal.set_wakeup_fd(wakeup_writer, warn_on_full_buffer=False)

    def top_level(self) -> list[int]:
        pids = [pid for pid in children_of(SELF) if pid != self.launcher]
        if self.warm_server in pids:
            pids.remove(self.warm_server)
            pids += children_of(self.warm_server)
        return pids

    def members(self) -> list[Process]:
        """Reads parents first, so a child that is reaped meanwhile may be missed once but is never counted twice."""
        found: dict[int, Process] = {}
        pids = self.top_level()
        for pid in pids:
            if pid not in found:
                found[pid] = Process(pid)
                pids += children_of(pid, found[pid].tasks)
        return [process for process in found.values() if process.stat]

    def reap(self) -> list[Exit]:
        exits = []
        try:
            while True:
                pid, status, usage = os.wait4(-1, os.WNOHANG | os.WUNTRACED)
                if pid == 0:
                    break
                if pid in (self.warm_server, self.launcher) and os.WIFSTOPPED(status):
                    # A program has stopped it. Killing the server makes the supervisor adopt that program.
                    kill(pid)
                elif pid == self.warm_server:
                    self.warm_server = None
                elif pid == self.launcher:
                    self.launcher = None
                elif not os.WIFSTOPPED(status):
                    exits.append(Exit(pid, status, 1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss))
        except ChildProcessError:
            pass
        return exits

    def end_all(self) -> list[Exit]:
        """Ends every descendant, the warm server and the launcher too."""
        exits: list[Exit] = []
        while children_of(SELF):
            if self.whole_namespace:
                kill(-1)
            else:
                for process in self.members():
                    # Killing a whole group is atomic, so a program that keeps forking cannot escape.
                    group = int(process.stat[GROUP])
                    if group > 1 and group != os.getpgrp():
                        kill(-group)
                    kill(process.pid)
                for helper in filter(None, (self.warm_server, self.launcher)):
                    kill(helper)
            time.sleep(0.0005)
            exits += self.reap()
        return exits
