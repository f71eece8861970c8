"""Detects that a program can do nothing more until it gets input.

/proc shows the system call that each thread sleeps in. One thread must be reading the input pipe. Every other thread
must be in a wait that only another thread or process can end. Threads are read one by one, so the check is made twice
and compares their CPU time counters. If no thread ran in between, there was a moment when all of them slept.

That test must never be wrong, because it decides that a dialogue is stuck. The test for typed input must never miss a
wait. So there the reader may also be in poll, select or epoll, and the other threads may be in any kind of sleep.
"""
from __future__ import annotations

import os
import select
import signal
import struct

from processes import CAUGHT_SIGNALS, STATE, Descendants, read, read_stat
from syscalls import NUMBERS

CALLS = {b'%d' % number: name for name, number in NUMBERS.items() if number >= 0}
MAX_WATCHED = 1024

# The JVM's internal threads keep waking on timers, but never run the program's code. The kernel truncates the names.
JVM_THREADS = (b'VM Thread', b'VM Periodic Tas', b'C1 CompilerThre', b'C2 CompilerThre', b'Sweeper thread',
               b'Monitor Deflati', b'Service Thread', b'Common-Cleaner', b'GC Thread#', b'G1 ')


def waits_for_input(descendants: Descendants, pipe: int) -> bool:
    name = name_of(f'/proc/self/fd/{pipe}')
    first = sleeping_threads(descendants, name)
    return first is not None and first == sleeping_threads(descendants, name)


def sleeping_threads(descendants: Descendants, pipe_name: str) -> dict[str, bytes] | None:
    """Each thread's scheduling counts, or None unless they all wait as described above."""
    counts = {}
    reads_input = False
    for process in descendants.members():
        if int(process.stat[CAUGHT_SIGNALS]) >> (signal.SIGALRM - 1) & 1:
            return None  # It may have set an alarm.
        for task in process.tasks:
            number, *arguments = read(task + 'syscall').split() or [b'']
            call = CALLS.get(number)
            if call in ('read', 'readv'):
                source = name_of(f'{task}fd/{int(arguments[0], 16)}')
                if source != pipe_name and not source.startswith('pipe:'):
                    return None
                reads_input = reads_input or source == pipe_name
            elif call == 'futex':
                if read(task + 'comm').startswith(JVM_THREADS):
                    continue
                if int(arguments[3], 16) != 0:
                    return None  # The wait has a timeout.
            elif call not in ('wait4', 'waitid') and read_stat(task + 'stat')[:STATE + 1] != [b'Z']:
                return None
            counts[task] = read(task + 'schedstat')
    return counts if reads_input else None


def waits_for_terminal(descendants: Descendants, terminal: int) -> bool:
    name = name_of(f'/proc/self/fd/{terminal}')
    first = threads_at_terminal(descendants, name)
    return first is not None and first == threads_at_terminal(descendants, name)


def threads_at_terminal(descendants: Descendants, terminal_name: str) -> dict[str, bytes] | None:
    """Each thread's scheduling counts, or None unless all are asleep and one of them waits for the terminal."""
    counts = {}
    reads_input = False
    for process in descendants.members():
        for task in process.tasks:
            name, _, stat = read(task + 'stat').partition(b'(')[2].rpartition(b') ')
            if name.startswith(JVM_THREADS):
                continue
            if not stat.startswith((b'S', b'Z')):
                return None
            counts[task] = read(task + 'schedstat')
            reads_input = reads_input or any(name_of(f'{task}fd/{descriptor}') in (terminal_name, '/dev/tty')
                                             for descriptor in awaited_descriptors(task))
    return counts if reads_input else None


def awaited_descriptors(task: str) -> list[int]:
    """The descriptors from which a sleeping thread waits to read."""
    number, *arguments = read(task + 'syscall').split() or [b'']
    call = CALLS.get(number, '')
    first, second = (int(argument, 16) for argument in arguments[:2]) if call else (0, 0)
    if call in ('read', 'readv'):
        return [first]
    if call in ('poll', 'ppoll'):
        entries = struct.iter_unpack('ihh', read_memory(task, first, 8 * min(second, MAX_WATCHED)))
        return [descriptor for descriptor, events, _ in entries if events & select.POLLIN]
    if call in ('select', 'pselect6'):
        count = min(first, MAX_WATCHED)
        bits = int.from_bytes(read_memory(task, second, (count + 7) // 8), 'little')
        return [descriptor for descriptor in range(count) if bits >> descriptor & 1]
    if call.startswith('epoll'):
        rows = [line.split() for line in read(f'{task}fdinfo/{first}').splitlines() if line.startswith(b'tfd:')]
        return [int(row[1]) for row in rows if len(row) > 3 and int(row[3], 16) & select.POLLIN]
    return []


def read_memory(task: str, address: int, size: int) -> bytes:
    """Returns no bytes unless it can read them all."""
    try:
        with open(task + 'mem', 'rb', buffering=0) as memory:
            content = os.pread(memory.fileno(), size, address)
    except (OSError, OverflowError):
        return b''
    return content if len(content) == size else b''


def can_see_calls(descendants: Descendants) -> bool:
    """Some kernels and security settings hide the system call that a thread is in."""
    return bool(CALLS) and any(read(task + 'syscall') for process in descendants.members() for task in process.tasks)


def name_of(descriptor_path: str) -> str:
    try:
        return os.readlink(descriptor_path)
    except OSError:
        return ''
