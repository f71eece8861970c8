"""Handles folder trees that a program may have made unreadable, very deep, or full of links and pipes.

Every operation uses a folder descriptor and a single name, and no link is followed. Except for `measure`, these
functions run only while no program is running, so the tree cannot change under them.
"""
from __future__ import annotations

import os
import stat

from channel import File

FOLDER_ONLY = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
MAX_DEPTH = 64


def write_file(top: int, file: File) -> None:
    """Replaces anything that is already at the file's path."""
    *parents, name = map(os.fsdecode, file.path.split(b'/'))
    folder = os.dup(top)
    try:
        for parent in parents:
            outer, folder = folder, make_folder(folder, parent)
            os.close(outer)
        flags, mode = os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o755 if file.executable else 0o644
        try:
            descriptor = os.open(name, flags, mode, dir_fd=folder)
        except FileExistsError:
            remove(folder, name)
            descriptor = os.open(name, flags, mode, dir_fd=folder)
        write_and_close(descriptor, file.content)
    finally:
        os.close(folder)


def write_and_close(descriptor: int, content: bytes) -> None:
    try:
        written = 0
        while written < len(content):
            written += os.write(descriptor, memoryview(content)[written:])
    finally:
        os.close(descriptor)


def make_folder(folder: int, name: str) -> int:
    try:
        os.mkdir(name, 0o755, dir_fd=folder)
    except FileExistsError:
        if not stat.S_ISDIR(os.lstat(name, dir_fd=folder).st_mode):
            os.unlink(name, dir_fd=folder)
            os.mkdir(name, 0o755, dir_fd=folder)
    return unlock(folder, name)


def unlock(folder: int, name: str) -> int:
    os.chmod(name, 0o755, dir_fd=folder)
    return os.open(name, FOLDER_ONLY, dir_fd=folder)


def remove(folder: int, name: str) -> None:
    try:
        os.unlink(name, dir_fd=folder)
    except IsADirectoryError:
        top = unlock(folder, name)
        try:
            empty(top)
        finally:
            os.close(top)
        os.rmdir(name, dir_fd=folder)


def empty(top: int) -> None:
    """Moves each inner folder to the top before emptying it, so a deep tree needs no recursion and few descriptors."""
    names = os.listdir(top)
    while names:
        name = names.pop()
        try:
            os.unlink(name, dir_fd=top)
            continue
        except IsADirectoryError:
            folder = unlock(top, name)
        for inner in os.listdir(folder):
            try:
                os.unlink(inner, dir_fd=folder)
            except IsADirectoryError:
                names.append(os.urandom(12).hex())
                os.chmod(inner, 0o755, dir_fd=folder)
                os.rename(inner, names[-1], src_dir_fd=folder, dst_dir_fd=top)
        os.close(folder)
        os.rmdir(name, dir_fd=top)


def collect(folder: int, wanted: set[bytes] | None, room_bytes: int, prefix: bytes = b'') -> list[File]:
    """The wanted regular files (all, if `wanted` is None) that fit in `room_bytes`."""
    files: list[File] = []
    for name in sorted(os.listdir(folder)):
        path = prefix + os.fsencode(name)
        found = os.lstat(name, dir_fd=folder)
        more = []
        if stat.S_ISDIR(found.st_mode) and path.count(b'/') < MAX_DEPTH:
            inner = unlock(folder, name)
            more = collect(inner, wanted, room_bytes, path + b'/')
            os.close(inner)
        elif stat.S_ISREG(found.st_mode) and (wanted is None or path in wanted) and found.st_size <= room_bytes:
            if not found.st_mode & stat.S_IRUSR:
                os.chmod(name, 0o600, dir_fd=folder)
            with open(os.open(name, os.O_RDONLY | os.O_NOFOLLOW, dir_fd=folder), 'rb') as file:
                more = [File(path, file.read(), bool(found.st_mode & stat.S_IXUSR))]
        files += more
        room_bytes -= sum(len(file.content) for file in more)
    return files


def measure(folder: int, max_entries: int, depth: int = 0) -> tuple[int, int]:
    """Counts the bytes and entries that are readable. It stops counting soon after `max_entries`."""
    names = os.listdir(folder)
    size, entries = 0, len(names)
    for name in names:
        if entries > max_entries:
            break
        try:
            found = os.lstat(name, dir_fd=folder)
            if stat.S_ISREG(found.st_mode):
                size += found.st_size
            elif stat.S_ISDIR(found.st_mode) and depth < MAX_DEPTH:
                inner = os.open(name, FOLDER_ONLY, dir_fd=folder)
                try:
                    inner_size, inner_entries = measure(inner, max_entries - entries, depth + 1)
                finally:
                    os.close(inner)
                size, entries = size + inner_size, entries + inner_entries
        except OSError:
            pass  # The program has just removed it, or locked it.
    return size, entries
