"""System call numbers, which differ between processors, and the seccomp filter made from them."""
from __future__ import annotations

import errno
import os
import struct
import sys

CLONE_NEWUSER = 0x10000000

# The numbers on x86-64, and on 64-bit ARM and RISC-V. -1 stands for a call that the processor does not have.
TABLE = {
    'read': (0, 63), 'readv': (19, 65), 'futex': (202, 98), 'wait4': (61, 260), 'waitid': (247, 95),
    'poll': (7, -1), 'ppoll': (271, 73), 'select': (23, -1), 'pselect6': (270, 72),
    'epoll_wait': (232, -1), 'epoll_pwait': (281, 22), 'epoll_pwait2': (441, 441),
    'clone': (56, 220), 'clone3': (435, 435), 'unshare': (272, 97),
    'add_key': (248, 217), 'request_key': (249, 218), 'keyctl': (250, 219),
    'memfd_create': (319, 279), 'memfd_secret': (447, 447),
    'shmget': (29, 194), 'semget': (64, 190), 'msgget': (68, 186), 'mq_open': (240, 180),
    'io_uring_setup': (425, 425), 'bpf': (321, 280), 'perf_event_open': (298, 241), 'userfaultfd': (323, 282),
    'setpriority': (141, 140), 'ioprio_set': (251, 30), 'prlimit64': (302, 261),
    'sched_setparam': (142, 118), 'sched_setscheduler': (144, 119), 'sched_setaffinity': (203, 122),
    'sched_setattr': (314, 274),
}

# For each processor: its column in the table, and its seccomp architecture id.
PROCESSORS = {'x86_64': (0, 0xC000003E), 'aarch64': (1, 0xC00000B7), 'riscv64': (1, 0xC00000F3)}
PROCESSOR = PROCESSORS.get(os.uname().machine) if sys.maxsize > 2 ** 32 else None

NUMBERS = {name: numbers[PROCESSOR[0]] for name, numbers in TABLE.items()} if PROCESSOR else {}

# These calls keep state after a program ends, or allocate memory that is not counted. They fail with ENOSYS, so that
# libraries use a fallback. A filter cannot inspect the flags of clone3, and its fallback is clone.
ABSENT = ('add_key', 'request_key', 'keyctl', 'memfd_create', 'memfd_secret', 'shmget', 'semget', 'msgget', 'mq_open',
          'io_uring_setup', 'bpf', 'perf_event_open', 'userfaultfd', 'clone3')
# If a program used one of these calls on the supervisor, it would affect every later program.
REFUSED = ('setpriority', 'ioprio_set')
ONLY_ON_ITSELF = ('prlimit64', 'sched_setparam', 'sched_setscheduler', 'sched_setaffinity', 'sched_setattr')

LOAD, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
NUMBER_AT, PROCESSOR_AT, FIRST_ARGUMENT_AT = 0, 4, 16
X32_CALLS = 0x40000000


def step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack('HBBI', operation, skip_if_true, skip_if_false, value)


def build_filter() -> bytes:
    """Empty on a processor whose numbers are not known."""
    if not PROCESSOR:
        return b''
    allow = step(RETURN, 0x7FFF0000)
    absent, refuse = (step(RETURN, 0x00050000 | code) for code in (errno.ENOSYS, errno.EPERM))
    argument = step(LOAD, FIRST_ARGUMENT_AT)
    steps = [step(LOAD, PROCESSOR_AT), step(IF_EQUAL, PROCESSOR[1], 1), absent,
             step(LOAD, NUMBER_AT), step(IF_AT_LEAST, X32_CALLS, 0, 1), absent]
    for names, rule in (
        (ABSENT, [absent]),
        (REFUSED, [refuse]),
        (ONLY_ON_ITSELF, [argument, step(IF_EQUAL, 0, 1), refuse, allow]),
        (('clone', 'unshare'), [argument, step(IF_ANY_BIT, CLONE_NEWUSER, 0, 1), refuse, allow]),
    ):
        for name in names:
            steps += [step(IF_EQUAL, NUMBERS[name], 0, len(rule)), *rule]
    return b''.join(steps + [allow])
