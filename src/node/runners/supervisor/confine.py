"""Drops the supervisor's privileges once, before the first program starts. Every program inherits the restrictions."""
from __future__ import annotations

import ctypes
import os
import resource
import signal

from channel import PIPE_FOLDER
from syscalls import CLONE_NEWUSER, build_filter

PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 1, 4, 22, 36, 38
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION_3 = 0x20080522

MAX_PROCESSES = 256
MAX_OPEN_FILES = 1024

# The signals that can be ignored. SIGCHLD is left out: it has a handler, and ignoring it would lose exit statuses.
SIGNALS = [number for number in map(int, signal.valid_signals())
           if number not in (signal.SIGKILL, signal.SIGSTOP, signal.SIGCHLD)]

libc = ctypes.CDLL(None, use_errno=True)


class Confinement:
    def __init__(self, program_uid: int | None, caps_processes: bool) -> None:
        # Set when the supervisor keeps root as its real uid, so that each program must switch to this uid itself.
        self.program_uid = program_uid
        self.caps_processes = caps_processes


def close_inherited_descriptors() -> None:
    """Node and bubblewrap both pass on whatever aval's own parent left open."""
    for descriptor in map(int, os.listdir('/proc/self/fd')):
        if descriptor > PIPE_FOLDER:
            os.closerange(descriptor, descriptor + 1)


def confine(isolation: str, uid: int) -> Confinement:
    as_root = os.getuid() == 0
    os.umask(0o022)
    for number in SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise_oom_score()
    if isolation == 'user':
        # Access files as the box's user. That user cannot signal this process, whose real and saved uids stay root.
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
    # The limit counts all of a user's processes. Only since Linux 5.14 does it count each user namespace separately.
    caps_processes = isolation != 'none' and (as_root or kernel_version() >= (5, 14))
    if caps_processes:
        lower_limit(resource.RLIMIT_NPROC, MAX_PROCESSES)
    return Confinement(uid if isolation == 'user' else None, caps_processes)


def leave_root(uid: int) -> None:
    """The process limit does not apply to root. A user namespace also separates the count from other containers."""
    os.setgroups([])
    os.setresgid(uid, uid, uid)
    os.setresuid(uid, uid, uid)
    # Changing the uid made root the owner of /proc/self.
    prctl(PR_SET_DUMPABLE, 1)
    # If the machine forbids the namespace, the box still has its own uid.
    if libc.unshare(CLONE_NEWUSER) == 0:
        try:
            write_own('setgroups', 'deny')
            write_own('uid_map', f'{uid} {uid} 1')
            write_own('gid_map', f'{uid} {uid} 1')
        except PermissionError:
            pass  # AppArmor allows the namespace but no rights in it. The uid then appears as `nobody`.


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
    """If the machine runs out of memory between two samples, the kernel should kill a program and not aval."""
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
