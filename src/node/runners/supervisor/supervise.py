"""The supervisor: it starts programs, watches them and measures them, one at a time, for as long as aval lives.

    aval <-- stdin, stdout --> supervisor --> a program, through setsid or the launcher (spawn.py)
                                          --> the warm server --> a Python program      (warm_client.py)

No program runs in a copy of this process, so no program inherits the sources, inputs or outputs in its memory.
That is why one supervisor can safely serve one submission after another.

usage: supervise.py ISOLATION UID FOLDER
"""
import os
import sys

# Checked first, because an import below could fail with a less helpful message.
if sys.version_info < (3, 8):
    sys.exit('it needs Python 3.8 or later, and this is ' + sys.version.split()[0])

from channel import Channel, Closed, File, Request, read_files
from confine import close_inherited_descriptors, confine
from folders import Folders
from launcher import Launcher
from processes import Descendants
from run import Run
from spawn import CannotStart, Spawner
from streams import make_named_pipes
from walk import Walk
from warm_client import WarmClient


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
        serve(channel, descendants, folders, spawner, WarmClient(own_code, spawner, descendants), pipes)
    except Closed:
        pass
    finally:
        descendants.end_all()
        folders.remove()


def serve(channel: Channel, descendants: Descendants, folders: Folders, spawner: Spawner, warm: WarmClient,
          pipes: 'list[int]') -> None:
    loaded: list[File] = []
    kept = False
    while True:
        kind, fields = channel.next_message()
        if kind == b'load':
            loaded = read_files(fields[0])
        elif kind == b'run':
            request = Request(fields)
            files = request.files if kept else loaded + request.files
            try:
                folders.write_files(files)
                if request.walk:
                    Walk(request, channel, descendants, folders, warm).perform(spawner, files)
                else:
                    run = Run(request, channel, descendants, folders, pipes)
                    # An earlier run's files are unknown here, and one of them could shadow a preloaded module.
                    run.perform(spawner, warm if request.warm and not kept else None, files)
            except CannotStart as error:
                if request.typed:
                    descendants.end_all()  # A fault of the terminal can come while the program runs.
                channel.send(b'failed', str(error).encode(errors='replace'))
            channel.flush()
            kept = request.keep_folder
            folders.clear(keep_work=kept)
            if spawner.launcher.is_due() and not kept:
                folders.enter()
                spawner.launcher.launch(spawner.spawn)
                folders.clear(keep_work=False)
        # Any other message was meant for a conversation that has already ended.


if __name__ == '__main__':
    main()
    os._exit(0)
