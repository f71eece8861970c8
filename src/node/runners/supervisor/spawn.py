"""Starts a program in a new process (a cold start).

The kernel keeps a process's peak memory across exec, so a direct child would never report less than the supervisor's
own size. So the supervisor starts the small `setsid` tool, which forks the program and exits. The supervisor then
adopts the program. launcher.py does the same in less time.
"""
from __future__ import annotations

import os
import resource
import signal
import stat

from channel import Request
from confine import SIGNALS, Confinement
from launcher import Launcher
from processes import Descendants, kill

SETSID = next((path for path in (b'/usr/bin/setsid', b'/bin/setsid', b'/run/current-system/sw/bin/setsid')
               if os.path.exists(path)), None)


class CannotStart(Exception):
    """A fault of the machine or of the request, after which the supervisor can go on."""


class Spawner:
    def __init__(self, confinement: Confinement, launcher: Launcher) -> None:
        self.confinement, self.launcher = confinement, launcher

    def limits_for(self, request: Request, file_bytes: int) -> dict[int, tuple[int, int]]:
        """Each limit with its soft and its hard value."""
        wanted = [(resource.RLIMIT_FSIZE, file_bytes)]
        if self.confinement.caps_processes:
            wanted.append((resource.RLIMIT_NPROC, request.processes))
        return {limit: (value if hard == resource.RLIM_INFINITY else min(value, hard), hard)
                for limit, value in wanted for hard in resource.getrlimit(limit)[1:]}

    def start(self, request: Request, stdio: list[int], limits: dict[int, tuple[int, int]],
              descendants: Descendants) -> int:
        for limit, values in limits.items():
            resource.setrlimit(limit, values)
        try:
            pid = self.spawn([SETSID, *request.command] if SETSID else request.command, request.environment, stdio)
        except OSError as error:
            raise CannotStart(error.strerror) from None
        finally:
            for limit, (_, hard) in limits.items():
                resource.setrlimit(limit, (hard, hard))
        if not SETSID:
            return pid
        while os.WIFSTOPPED(os.waitpid(pid, os.WUNTRACED)[1]):
            kill(pid)
        # The program may already have left orphans. It has the first pid after setsid's, and pids can wrap around.
        adopted = descendants.top_level()
        if not adopted:
            raise CannotStart('the machine allows no more processes')
        return min(adopted, key=lambda child: (child < pid, child))

    def spawn(self, command: list[bytes], environment: dict[bytes, bytes], descriptors: list[int]) -> int:
        """The child leads a process group, which is what makes setsid fork. It gets `descriptors` as 0, 1, 2..."""
        uid = self.confinement.program_uid
        if uid is None:
            moves = [(os.POSIX_SPAWN_DUP2, source, target) for target, source in enumerate(descriptors)]
            return os.posix_spawn(command[0], command, environment, file_actions=moves, setpgroup=0, setsigdef=SIGNALS)
        pid = os.fork()
        if pid == 0:
            try:
                os.setresuid(uid, uid, uid)
                os.setpgid(0, 0)
                for number in SIGNALS:
                    signal.signal(number, signal.SIG_DFL)
                for target, source in enumerate(descriptors):
                    os.dup2(source, target)
                os.execve(command[0], command, environment)
            finally:
                os._exit(127)
        return pid


def check_startable(path: bytes) -> None:
    """Without this check, setsid would make a command that cannot start look like a program that exits with 127."""
    built = path.startswith(b'./')
    try:
        mode = os.stat(path).st_mode
    except OSError as error:
        if built:
            return
        raise CannotStart(f'{error.strerror}, for the user and the folders that programs are given') from None
    if built and not mode & stat.S_IXUSR:
        return
    if not stat.S_ISREG(mode) or not os.access(path, os.X_OK, effective_ids=True):
        raise CannotStart('it may not be executed')
