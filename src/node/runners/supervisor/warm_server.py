"""A Python interpreter that is started in the same way as a program's, and forks a child for each program.

The server only peeks at the first byte of a request, and the child reads the request. So no program's data enters the
server's memory, and no program can inherit data from another. Each message to the supervisor starts with a letter: R
(ready, with the preloaded modules), P (the child's pid), C (bytecode to keep) or E (how the child ended).

Every line that a child runs makes it copy memory pages, so as much as possible is done beforehand in the server.
"""
import os
import sys

# This must come before any other import, which is also why this file has no `from __future__`.
COLD_MODULES = set(sys.modules)
# Python has resolved the link in /proc, to a path that this user may be unable to follow.
sys.path[0] = os.path.dirname(__file__)

import _socket  # noqa: E402
import ctypes  # noqa: E402
import gc  # noqa: E402
import random  # noqa: E402
from marshal import loads  # noqa: E402
from os import chdir, getpid, setsid, wait4, write  # noqa: E402
from resource import setrlimit  # noqa: E402

import walk_program  # noqa: E402
import warm_caches  # noqa: E402
import warm_program  # noqa: E402
from warm_program import fork, set_up_script  # noqa: E402

PRELOADED = ('bisect', 'collections', 'copy', 'functools', 'heapq', 'itertools', 'math', 'operator', 're', 'string',
             '__future__')
OWN_MODULES = ('walk_guards', 'walk_program', 'warm_caches', 'warm_program')
SOCKET, OWN_CODE, WALK_CONTROL = 3, 4, 4
MESSAGE_BYTES = 180_000
PR_SET_DUMPABLE = 4

prctl = ctypes.PyDLL(None).prctl
supervisor = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, SOCKET)
receive_into, close_socket = supervisor.recvmsg_into, supervisor.close
buffers = [bytearray(MESSAGE_BYTES)]
# The method of the C class, which gives the generator a seed from the system.
reseed = super(random.Random, getattr(random, '_inst')).seed


def prepare() -> None:
    # Programs run as the same user, and must not write into the interpreter that the next ones are copied from.
    prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    os.close(OWN_CODE)
    chdir('/')
    if os.environ.get('LD_BIND_NOW') == 'warm-server':
        del os.environ['LD_BIND_NOW']
    sys.path_importer_cache.pop(sys.path.pop(0), None)
    for name in OWN_MODULES:
        del sys.modules[name]
    for name in PRELOADED:
        __import__(name)
    warm_program.prepare()
    warm_caches.fill()
    added = {name.partition('.')[0] for name in set(sys.modules) - COLD_MODULES}
    # Otherwise a garbage collection in a child would write to every object, and so copy every page.
    gc.collect()
    gc.freeze()
    # The kernel gives the lowest free numbers to the descriptors of a request. So they become 0, 1, 2 and 4.
    os.closerange(0, SOCKET)
    write(SOCKET, b'R' + ' '.join(added).encode())


def serve() -> None:
    """Returns in each child, and never in the server."""
    while supervisor.recv(1, _socket.MSG_PEEK):
        pid = fork()
        if pid == 0:
            return
        if pid < 0:
            break
        _, status, usage = wait4(pid, 0)
        write(SOCKET, b'E%d %f %d' % (status, 1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss))
    os._exit(0)


def receive_request() -> 'warm_program.CodeType':
    receive_into(buffers, 64)
    command, folder, script_folder, is_file, is_walk, limits, bytecode = loads(buffers[0])
    setsid()
    chdir(folder)
    for limit in limits:
        setrlimit(limit, limits[limit])
    prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)
    reseed()
    write(SOCKET, b'P%d' % getpid())
    path = set_up_script(command, folder, script_folder, is_file)
    code: warm_program.CodeType | None
    if bytecode:
        code = loads(bytecode)
    else:
        code, bytecode = warm_program.compile_script(path)
        if 0 < len(bytecode) < MESSAGE_BYTES - 20_000:
            write(SOCKET, b'C' + bytecode)
    close_socket()
    if is_walk:
        walk_program.take_part(WALK_CONTROL, can_run=code is not None)
    if code is None:
        # Nothing has run yet. A cold start gives exactly the error message that Python would give.
        os.execv(command[0], command)
    return code


if __name__ == '__main__':
    prepare()
    serve()
    warm_program.run(receive_request())
