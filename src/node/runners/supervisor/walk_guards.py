"""Makes a program leave the walk just before it does anything that its copies could not repeat faithfully.

A copy plays the same game as a new process only if the program depends on nothing but its input and its own files.
Python code can reach anything else only through a module written in C. So only the C modules that compute may be
imported, and in those that are already loaded, each function that is not known to be harmless is replaced.

The guards are for honest programs. The supervisor checks by itself for threads, processes and written files.
"""
from __future__ import annotations

import os
import random
import sys
from types import BuiltinFunctionType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable
    Action = Callable[[], None]

PURE_MODULES = frozenset('''
    _abc _ast _bisect _blake2 _bz2 _codecs _collections _contextvars _csv _decimal _functools _heapq _json _locale _lzma
    _md5 _opcode _operator _pickle _sha1 _sha2 _sha256 _sha3 _sha512 _sre _stat _statistics _string _struct
    _suggestions _symtable _sysconfig _tokenize _types _typing _weakref array atexit binascii cmath errno grp itertools
    marshal math pwd unicodedata zlib
'''.split())

HARMLESS_FUNCTIONS = {
    'posix': frozenset('''
        _exit _is_inputhook_installed _path_normpath _path_splitroot_ex access chdir cpu_count fspath fstat getcwd
        getcwdb get_terminal_size isatty listdir lstat putenv readlink register_at_fork scandir stat strerror uname
        unsetenv write
    '''.split()),
    '_thread': frozenset('''
        _count _excepthook _get_main_thread_ident _is_main_interpreter _make_thread_handle _set_sentinel allocate
        allocate_lock daemon_threads_allowed get_ident get_native_id
    '''.split()),
    '_signal': frozenset(['default_int_handler', 'getsignal', 'signal']),
    'resource': frozenset(['getpagesize', 'getrlimit', 'setrlimit']),
    'time': frozenset(),
}

# Only the warm server needs these. If the program imports one, the guard on imports sees it.
SERVER_MODULES = ('_ctypes', 'ctypes', '_socket')

WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
NOT_PLAIN_FILES = ('/dev/', '/proc/', '/sys/')
# Everything that a generator gives comes from one of these.
DRAWS = ('random', 'getrandbits', 'getstate')


def install(leave: Action, note_open: Action) -> None:
    def guard(*arguments: object, **named: object) -> None:
        leave()

    def audit(event: str, arguments: tuple[object, ...]) -> None:
        if event == 'open':
            note_open()
            if arguments[0] not in (1, 2) and not only_reads_file(arguments[0], arguments[2]):
                leave()
        elif event == 'os.scandir':
            note_open()
        elif event == 'import' and not is_pure_module(str(arguments[0]), arguments[1]):
            leave()

    for name in SERVER_MODULES:
        del sys.modules[name]
    for module in list(sys.modules.values()):
        names = getattr(module, '__dict__', {})
        if isinstance(names, dict):
            names.update({name: guard for name, value in names.items() if is_unsafe_function(value)})
    guard_unseeded_draws(guard)
    sys.addaudithook(audit)


def only_reads_file(path: object, flags: object) -> bool:
    if not isinstance(path, (str, bytes, os.PathLike)) or not isinstance(flags, int) or flags & WRITES:
        return False
    return not os.path.realpath(os.fsdecode(path)).startswith(NOT_PLAIN_FILES)


def is_pure_module(name: str, native_file: object) -> bool:
    return name in PURE_MODULES or not native_file and name not in sys.builtin_module_names


def is_unsafe_function(value: object) -> bool:
    if type(value) is not BuiltinFunctionType or not isinstance(value.__self__, ModuleType):
        return False
    harmless = HARMLESS_FUNCTIONS.get(value.__self__.__name__)
    return harmless is not None and value.__name__ not in harmless


def guard_unseeded_draws(guard: Action) -> None:
    """Copies would share their first random choices, and the mean of their games would vary more than it should."""
    real_seed, shared = random.Random.seed, getattr(random, '_inst')
    real_draws = {name: getattr(random, name) for name in DRAWS}

    def seed(self: random.Random, a: int | None = None, version: int = 2) -> None:
        # While it had a fixed seed, the program may have imported a function that is not guarded.
        if a is None and self is shared and random.random is real_draws['random']:
            guard()
        real_seed(self, a, version)
        for name in DRAWS:
            vars(self).pop(name, None)
        if a is None:
            vars(self).update(dict.fromkeys(DRAWS, guard))
        if self is shared:
            # The program may import one of these by name, and set the seed after that.
            vars(random).update(guarded_draws if a is None else real_draws)

    def guarded(name: str) -> Callable[..., object]:
        return lambda *arguments: getattr(shared, name)(*arguments)

    guarded_draws = {name: guarded(name) for name in DRAWS}
    setattr(random.Random, 'seed', seed)
    setattr(random, 'seed', shared.seed)
    vars(random).update(guarded_draws)
    shared.seed()
