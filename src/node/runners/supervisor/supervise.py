"""The supervisor: it starts programs, watches them and measures them, one at a time, for as long as aval lives.

    aval <-- stdin, stdout --> supervisor --> a program, through setsid or the launcher (spawn.py)
                                          --> the warm server --> a Python program      (warm_client.py)

No program runs in a copy of this process, so no program inherits the sources, inputs or outputs in its memory.
That is why one supervisor can safely serve one submission after another.

usage: supervise.py ISOLATION UID FOLDER
"""
import os
import sys
import time

# Checked first, because an import below could fail with a less helpful message.
if sys.version_info < (3, 8):
    sys.exit('it needs Python 3.8 or later, and this is ' + sys.version.split()[0])

from channel import Channel, Closed, File, Request, read_files, unpack
from confine import close_inherited_descriptors, confine
from folders import Folders
from launcher import Launcher
from processes import Descendants
from run import Run
from spawn import CannotStart, Spawner
from streams import make_named_pipes
from walk import Walk
from warm_client import WarmClient

# A series starts no more runs after this time. Until it ends, aval can neither judge them nor pause this box.
SERIES_S = 0.1


def main() -> None:
    isolation, uid, folder = sys.argv[1], int(sys.argv[2]), sys.argv[3]
    close_inherited_descriptors()
    pipes = make_named_pipes()
    channel = Channel()
    # Opened before dropping privileges: aval may be installed in a home folder that the box's user cannot enter.
    own_code = os.open(os.path.dirname(os.path.abspath(__file__)), os.O_RDONLY)
    descendants = Descendants(whole_namespace=isolation == 'sandbox')
    folders = Folders(folder, mounted=isolation == 'sandbox', owner=uid)
    try:
        spawner = Spawner(confine(isolation, uid), Launcher(own_code, descendants))
        folders.clear(keep_work=False)
        channel.send(b'ready')
        Supervisor(channel, descendants, folders, spawner, WarmClient(own_code, spawner, descendants), pipes).serve()
    except Closed:
        pass
    finally:
        descendants.end_all()
        folders.remove()


class Supervisor:
    def __init__(self, channel: Channel, descendants: Descendants, folders: Folders, spawner: Spawner, warm: WarmClient,
                 pipes: 'list[int]') -> None:
        self.channel, self.descendants, self.folders = channel, descendants, folders
        self.spawner, self.warm, self.pipes = spawner, warm, pipes
        self.loaded: list[File] = []
        # Whether the working folder is still that of the last run.
        self.kept = False

    def serve(self) -> None:
        while True:
            kind, fields = self.channel.next_message()
            if kind == b'load':
                self.loaded = read_files(fields[0])
            elif kind == b'run':
                self.perform([fields], is_series=False)
            elif kind == b'series':
                self.perform(list(map(unpack, fields)), is_series=True)
            # Any other message was meant for a conversation that has already ended.

    def perform(self, runs: 'list[list[bytes]]', is_series: bool) -> None:
        """The replies are sent together after the last run, so that aval wakes up only once."""
        deadline = time.monotonic() + SERIES_S
        for fields in runs:
            started = self.run(Request(fields))
            is_last = not started or fields is runs[-1] or time.monotonic() > deadline
            if is_last:
                if is_series and started:
                    self.channel.send(b'series-ended')
                self.channel.flush()
            self.clean_up()
            if is_last:
                break

    def run(self, request: Request) -> bool:
        files = request.files if self.kept else self.loaded + request.files
        # An earlier run's files are unknown here, and one of them could shadow a preloaded module.
        warm = self.warm if request.warm and not self.kept else None
        self.kept = request.keep_folder
        try:
            self.folders.write_files(files)
            if request.walk:
                Walk(request, self.channel, self.descendants, self.folders, self.warm).perform(self.spawner, files)
            else:
                run = Run(request, self.channel, self.descendants, self.folders, self.pipes)
                run.perform(self.spawner, warm, files)
        except CannotStart as error:
            if request.typed:
                self.descendants.end_all()  # A fault of the terminal can come while the program runs.
            self.channel.send(b'failed', str(error).encode(errors='replace'))
            return False
        return True

    def clean_up(self) -> None:
        self.folders.clear(keep_work=self.kept)
        if self.spawner.launcher.is_due() and not self.kept:
            self.folders.enter()
            self.spawner.launcher.launch(self.spawner.spawn)
            self.folders.clear(keep_work=False)


if __name__ == '__main__':
    main()
    os._exit(0)
