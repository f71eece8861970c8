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
import marshal  # noqa: E402
import resource  # noqa: E402

import walk_program  # noqa: E402
import warm_program  # noqa: E402

PRELOADED = ('bisect', 'collections', 'copy', 'functools', 'heapq', 'itertools', 'math', 'operator', 'random', 're',
             'string', '__future__')
SOCKET, OWN_CODE = 3, 4
MESSAGE_BYTES = 180_000
PR_SET_DUMPABLE = 4

prctl = ctypes.CDLL(None).prctl
supervisor = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, SOCKET)


def serve() -> None:
    """Returns in each child, and never in the server."""
    # Programs run as the same user, and must not write into the interpreter that the next ones are copied from.
    prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    os.close(OWN_CODE)
    os.chdir('/')
    sys.path_importer_cache.pop(sys.path.pop(0), None)
    for name in ('warm_program', 'walk_program', 'walk_guards'):
        del sys.modules[name]
    for name in PRELOADED:
        __import__(name)
    added = {name.partition('.')[0] for name in set(sys.modules) - COLD_MODULES}
    warm_program.prepare()
    # Otherwise a garbage collection in a child would write to every object, and so copy every page.
    gc.collect()
    gc.freeze()
    supervisor.send(b'R' + ' '.join(added).encode())
    while supervisor.recv(1, _socket.MSG_PEEK):
        pid = os.fork()
        if pid == 0:
            return
        _, status, usage = os.wait4(pid, 0)
        supervisor.send(b'E%d %f %d' % (status, 1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss))
    os._exit(0)


def receive_request() -> 'warm_program.CodeType':
    message, rights, _, _ = supervisor.recvmsg(MESSAGE_BYTES, 64)
    command, folder, limits, bytecode = marshal.loads(message)
    os.setsid()
    descriptors = memoryview(rights[0][2]).cast('i')
    for target, source in enumerate(descriptors[:3]):
        os.dup2(source, target)
        os.close(source)
    os.chdir(folder)
    for limit, soft, hard in limits:
        resource.setrlimit(limit, (soft, hard))
    prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)
    supervisor.send(b'P%d' % os.getpid())
    path = warm_program.set_up_script([word.decode('utf-8', 'surrogateescape') for word in command], folder.decode())
    code: warm_program.CodeType | None
    if bytecode:
        code = marshal.loads(bytecode)
    else:
        code, bytecode = warm_program.compile_script(path)
        if 0 < len(bytecode) < MESSAGE_BYTES - 20_000:
            supervisor.send(b'C' + bytecode)
    supervisor.close()
    if len(descriptors) > 3:
        walk_program.take_part(descriptors[3], can_run=code is not None)
    if code is None:
        # Nothing has run yet. A cold start gives exactly the error message that Python would give.
        os.execv(command[0], command)
    return code


if __name__ == '__main__':
    serve()
    warm_program.run(receive_request())
