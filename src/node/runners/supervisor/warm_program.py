"""Makes a child of the warm server look, run and end like `python SCRIPT ARGUMENTS...`."""
from __future__ import annotations

import builtins
import ctypes
import gc
import io
import marshal
import os
import sys
from _thread import _count as count_threads
from atexit import _run_exitfuncs
from gc import get_objects
from os import _exit
from types import CellType, CodeType as CodeType, FunctionType, GeneratorType, ModuleType, TracebackType

# Importing typing would add it to every program.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Optional, TextIO, Type
    Hook = Callable[[Type[BaseException], BaseException, Optional[TracebackType]], object]

# The frames of the server's script and of `run` are on the stack below the program's frames.
FRAMES_BELOW = 2
MAX_OBJECTS_TO_SEARCH = 50_000
HAS_ORIGINAL_ARGUMENTS, HAS_WHOLE_PATH = sys.version_info >= (3, 10), sys.version_info >= (3, 9)
PLAIN_FILES = (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper)

server = sys.modules['__main__']
OWN_FILES = (__file__, server.__file__)
get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
c_flush = ctypes.CDLL(None).fflush
# This makes an exact copy of a process that has one thread. os.fork would also run Python's handlers, which take a
# fifth of a small program's time, and give `random` a new seed.
fork = ctypes.PyDLL(None).fork
system, modules = vars(sys), sys.modules
Loader = type(vars(server)['__loader__'])
# Looking for a finalizer in these common types would waste time.
WITHOUT_FINALIZER = {dict, list, tuple, set, CellType, FunctionType, Loader}
# A stream remembers whether it can seek. So there is one stdin for a pipe and one for a file.
stdins: list[TextIO] = []
# Only ids are kept. A full shutdown finalizes these streams and the program's module by freeing them, so this file must
# hold no reference to them.
FIRST_OUTPUTS = (id(sys.stdout), id(sys.stderr))


def prepare() -> None:
    """Runs in the server, and does the set-up that is the same for every program."""
    main = ModuleType('__main__')
    if sys.version_info < (3, 14):
        vars(main)['__annotations__'] = {}
    vars(main).update(__builtins__=builtins, __file__=None)
    if '__cached__' in vars(server):
        vars(main)['__cached__'] = None
    sys.modules['__main__'] = main
    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)
    setrecursionlimit(get_limit())
    sys.stdout.flush()
    reader, writer = os.pipe()
    os.close(writer)
    for descriptor in (reader, os.open(sys.executable, os.O_RDONLY)):
        os.dup2(descriptor, 0)
        os.close(descriptor)
        stdins.append(open(0, encoding=sys.stdin.encoding, errors=sys.stdin.errors, newline='\n', closefd=False))
        setattr(getattr(stdins[-1].buffer, 'raw'), 'name', '<stdin>')
    system.update(stdin=stdins[0], __stdin__=stdins[0])


def getrecursionlimit() -> int:
    return get_limit() - FRAMES_BELOW


def setrecursionlimit(limit: int, /) -> None:
    set_limit(limit + FRAMES_BELOW if isinstance(limit, int) and 0 < limit < 2 ** 31 - FRAMES_BELOW else limit)


def set_up_script(command: list[str], folder: str, script_folder: str, stdin_is_file: bool) -> str:
    """Returns the script's path in the form that Python itself would use."""
    path = f'{folder}/{command[1]}' if HAS_WHOLE_PATH else command[1]
    system['argv'] = command[1:]
    if HAS_ORIGINAL_ARGUMENTS:
        system['orig_argv'] = command
    system['path'][:0] = [script_folder]
    main = vars(modules['__main__'])
    main['__file__'], main['__loader__'] = path, Loader('__main__', path)
    system['stdin'] = system['__stdin__'] = stdins[stdin_is_file]
    return path


def compile_script(path: str) -> tuple[CodeType | None, bytes]:
    """Returns the code if it compiles, and also its bytecode if that can safely be reused."""
    stderr, warnings = sys.stderr, io.StringIO()
    try:
        with open(path, 'rb') as file:
            source = file.read()
        # Python is stricter with a script's bytes than `compile` is.
        source.decode()
        sys.stderr = warnings
        code = compile(source, path, 'exec', dont_inherit=True)
        bytecode = b'' if warnings.tell() or holds_set(code) else marshal.dumps(code)
    except Exception:
        return None, b''
    sys.stderr = stderr
    stderr.write(warnings.getvalue())
    return code, bytecode


def holds_set(code: CodeType) -> bool:
    """A set that has been through marshal may come out in another order."""
    return any(isinstance(constant, frozenset) or isinstance(constant, CodeType) and holds_set(constant)
               for constant in code.co_consts)


def run(code: CodeType) -> None:
    """Exits directly if it can. It returns or raises only when Python must do a full shutdown."""
    marker: list[object] = []
    status = 0
    try:
        # Unlike exec, a plain call takes the same one level of recursion in every version.
        FunctionType(code, vars(modules['__main__']))()
    except BaseException as error:
        if isinstance(error, SystemExit) and (error.code is None or type(error.code) is int and 0 <= error.code < 256):
            status = int(error.code or 0)
        elif isinstance(error, Exception) and sys.excepthook is sys.__excepthook__:
            status = 1
            flush(sys.stderr, sys.stdout)
            report(sys.excepthook, error)
        else:
            # Let Python itself print this error and choose the exit status.
            hook = sys.excepthook
            sys.excepthook = lambda kind, raised, traceback: report(hook, raised)
            gc.unfreeze()
            raise
    if can_skip_shutdown(marker):
        # A native module may have written through C's own buffers.
        c_flush(None)
        _exit(status)
    gc.unfreeze()
    sys.exit(status)


def report(hook: Hook, error: BaseException) -> None:
    """Hands the exception to the hook without the server's frames."""
    traceback = error.__traceback__
    while traceback and traceback.tb_frame.f_code.co_filename in OWN_FILES:
        traceback = traceback.tb_next
    last = traceback
    while last and last.tb_next:
        if last.tb_next.tb_frame.f_code.co_filename in OWN_FILES:
            last.tb_next = None
        last = last.tb_next
    hook(type(error), error.with_traceback(traceback), traceback)


def can_skip_shutdown(marker: object) -> bool:
    """A full shutdown takes longer than most programs. This does the visible steps, and says if that is enough."""
    if count_threads() or (id(sys.stdout), id(sys.stderr)) != FIRST_OUTPUTS or not flush(sys.stderr, sys.stdout):
        return False
    _run_exitfuncs()
    # This lists only objects made since the fork. They include the marker, unless the program has called gc.freeze.
    made = get_objects()
    if len(made) > MAX_OBJECTS_TO_SEARCH or id(marker) not in map(id, made):
        return False
    for kind in set(map(type, made)) - WITHOUT_FINALIZER:
        if hasattr(kind, '__del__') and not all(is_silent_when_freed(item) for item in made if type(item) is kind):
            return False
    return flush(sys.stdout, sys.stderr)


def is_silent_when_freed(item: object) -> bool:
    if isinstance(item, GeneratorType):
        return item.gi_frame is None or item.gi_code.co_name == '<genexpr>'
    try:
        return isinstance(item, io.IOBase) and type(item) in PLAIN_FILES and (item.closed or not item.writable())
    except ValueError:
        return True  # It has been detached from its file.


def flush(*streams: TextIO) -> bool:
    try:
        for stream in streams:
            stream.flush()
    except Exception:
        return False
    return True
