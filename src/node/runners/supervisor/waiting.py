"""Detects that a program can do nothing more until it gets input.

/proc shows the system call that each thread sleeps in. One thread must be reading the input pipe. Every other thread
must be in a wait that only another thread or process can end. Threads are read one by one, so the check is made twice
and compares their CPU time counters. If no thread ran in between, there was a moment when all of them slept.
"""
from __future__ import annotations

import os
import signal

from processes import CAUGHT_SIGNALS, STATE, Descendants, read, read_stat
from syscalls import NUMBERS

CALLS = {b'%d' % number: name for name, number in NUMBERS.items()}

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


def name_of(descriptor_path: str) -> str:
    try:
        return os.readlink(descriptor_path)
    except OSError:
        return ''
