"""What the supervisor gives up, once, before its first program. Every program inherits the result."""
from __future__ import annotations

import ctypes
import os
import resource
import signal

from syscalls import CLONE_NEWUSER, build_filter

PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 1, 4, 22, 36, 38
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION_3 = 0x20080522

MAX_PROCESSES = 256
MAX_OPEN_FILES = 1024

# The signals that a process can do something about. SIGCHLD has a handler, and ignoring it would lose exit statuses.
SIGNALS = [number for number in map(int, signal.valid_signals())
           if number not in (signal.SIGKILL, signal.SIGSTOP, signal.SIGCHLD)]

libc = ctypes.CDLL(None, use_errno=True)


class Confinement:
    def __init__(self, program_uid: int | None, caps_processes: bool) -> None:
        # Set when a program must still give up root's real uid, which the supervisor keeps.
        self.program_uid = program_uid
        self.caps_processes = caps_processes


def close_inherited_descriptors() -> None:
    """Node and bubblewrap both pass on whatever aval's own parent left open."""
    for descriptor in map(int, os.listdir('/proc/self/fd')):
        if descriptor > 2:
            os.closerange(descriptor, descriptor + 1)


def confine(isolation: str, uid: int) -> Confinement:
    as_root = os.getuid() == 0
    os.umask(0o022)
    for number in SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise_oom_score()
    if isolation == 'user':
        # Files are handled as the box's user, who cannot signal a process whose real and saved uids are root's.
        os.setgroups([])
        os.setresgid(uid, uid, uid)
        os.setresuid(0, uid, 0)
    elif isolation == 'sandbox':
        if as_root:
            leave_root(uid)
        drop_capabilities()
        prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    prctl(PR_SET_CHILD_SUBREAPER, 1)
    prctl(PR_SET_DUMPABLE, 0)
    lower_limit(resource.RLIMIT_CORE, 0)
    lower_limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
    if isolation != 'none':
        prctl(PR_SET_NO_NEW_PRIVS, 1)
        install_filter()
    # The cap counts all of a user's processes: in the sandbox alone only since Linux 5.14.
    caps_processes = isolation != 'none' and (as_root or kernel_version() >= (5, 14))
    if caps_processes:
        lower_limit(resource.RLIMIT_NPROC, MAX_PROCESSES)
    return Confinement(uid if isolation == 'user' else None, caps_processes)


def leave_root(uid: int) -> None:
    """The process cap does not bind root. A user namespace keeps the count apart from other containers' too."""
    os.setgroups([])
    os.setresgid(uid, uid, uid)
    os.setresuid(uid, uid, uid)
    # The change of uid gave /proc/self to root.
    prctl(PR_SET_DUMPABLE, 1)
    # Where the host forbids the namespace, the uid is still the box's own.
    if libc.unshare(CLONE_NEWUSER) == 0:
        try:
            write_own('setgroups', 'deny')
            write_own('uid_map', f'{uid} {uid} 1')
            write_own('gid_map', f'{uid} {uid} 1')
        except PermissionError:
            pass  # AppArmor grants the namespace but no rights in it. The uid then reads as nobody's.


def drop_capabilities() -> None:
    header = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0)
    check(libc.capset(header, (ctypes.c_uint32 * 6)()), 'capset')


def install_filter() -> None:
    instructions = build_filter()
    if instructions:
        buffer = ctypes.create_string_buffer(instructions)
        program = (ctypes.c_ulong * 2)(len(instructions) // 8, ctypes.addressof(buffer))
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program))


def raise_oom_score() -> None:
    """Should the machine run out of memory between two looks, a program dies rather than aval."""
    try:
        write_own('oom_score_adj', '1000')
    except OSError:
        pass


def lower_limit(limit: int, value: int) -> None:
    hard = resource.getrlimit(limit)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(limit, (value, value))


def kernel_version() -> tuple[int, ...]:
    return tuple(int(part) for part in os.uname().release.replace('-', '.').split('.')[:2] if part.isdigit())


def write_own(name: str, text: str) -> None:
    with open('/proc/self/' + name, 'wb', buffering=0) as file:
        file.write(text.encode())


def prctl(option: int, first: int, second: int = 0) -> None:
    check(libc.prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))), f'prctl {option}')


def check(result: int, call: str) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), f'{call}: {os.strerror(ctypes.get_errno())}')
