"""The folders that a program may write to. In a sandbox each is a tmpfs. Otherwise they are in one folder made here."""
from __future__ import annotations

import os

import trees
from channel import File
from spawn import CannotStart

INPUT_NAME = 'stdin'


class Folders:
    def __init__(self, path: str, mounted: bool, owner: int) -> None:
        self.path = path
        self.mounted = mounted
        if not mounted:
            os.mkdir(path, 0o700)
        self.tops = [os.open(top, trees.FOLDER_ONLY) for top in ([path, '/tmp', '/dev/shm'] if mounted else [path])]
        # Entries that exist from the start are mount points of toolchains.
        self.fixed = {top: set(os.listdir(top)) for top in self.tops}
        if owner != os.getuid():
            for top in self.tops:
                os.fchown(top, owner, owner)
        self.work, self.tmp = self.tops[:2] if mounted else (-1, -1)

    def enter(self) -> None:
        os.fchdir(self.work)

    def write_files(self, files: list[File]) -> None:
        self.enter()
        for file in files:
            try:
                trees.write_file(self.work, file)
            except OSError as error:
                raise CannotStart(f'cannot write {os.fsdecode(file.path)}: {error.strerror}') from None

    def input_file(self, content: bytes) -> int:
        """Opens an unlinked regular file, which can be reached only through the program's stdin."""
        descriptor = os.open(INPUT_NAME, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o400, dir_fd=self.tmp)
        trees.write_and_close(descriptor, content)
        descriptor = os.open(INPUT_NAME, os.O_RDONLY, dir_fd=self.tmp)
        os.unlink(INPUT_NAME, dir_fd=self.tmp)
        return descriptor

    def usage(self, max_entries: int) -> tuple[int, int]:
        """Returns the number of bytes and the number of entries in use."""
        if not self.mounted:
            try:
                return trees.measure(self.tops[0], max_entries)
            except OSError:
                return 0, 0  # The program has locked it.
        size = entries = 0
        for top in self.tops:
            found = os.fstatvfs(top)
            size += (found.f_blocks - found.f_bfree) * found.f_frsize
            entries += found.f_files - found.f_ffree
        return size, entries

    def collect(self, wanted: set[bytes] | None, room_bytes: int) -> list[File]:
        os.fchmod(self.work, 0o700)
        return trees.collect(self.work, wanted, room_bytes)

    def clear(self, keep_work: bool) -> None:
        for top in self.tops:
            os.fchmod(top, 0o700)
            if keep_work and top == self.work:
                continue
            for name in os.listdir(top):
                if name not in self.fixed[top] and not (keep_work and not self.mounted and name == 'work'):
                    trees.remove(top, name)
            if self.mounted:
                # A program could use the folder's extended attributes and times to pass data to the next program.
                for attribute in os.listxattr(top):
                    if not attribute.startswith('security.'):
                        os.removexattr(top, attribute)
                os.utime(top)
        if not self.mounted:
            for descriptor in (self.work, self.tmp):
                if descriptor >= 0:
                    os.close(descriptor)
            self.work, self.tmp = (trees.make_folder(self.tops[0], name) for name in ('work', 'tmp'))

    def remove(self) -> None:
        if not self.mounted:
            os.fchmod(self.tops[0], 0o700)
            trees.empty(self.tops[0])
            # With `user` isolation, the parent folder may belong to root.
            os.seteuid(os.getuid())
            os.rmdir(self.path)
