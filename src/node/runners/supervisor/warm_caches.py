"""Fills the interpreter's caches before the warm server forks.

The first use of a method, a codec or a C function writes to a cache. In a child, each such write copies a memory page,
and those copies take longer than a small program does. So the server does once what most programs do.
"""
import gc
import marshal
import os
import sys

SAMPLE_INPUT = b'2\n3 1.5\na b\nc\n'


def fill() -> None:
    reader, writer = os.pipe()
    os.write(writer, SAMPLE_INPUT)
    os.close(writer)
    streams = sys.stdin, sys.stdout
    with open(reader, encoding='utf-8', newline='\n') as sys.stdin, open(os.devnull, 'w') as sys.stdout:
        use_common_features()
    sys.stdin, sys.stdout = streams


def use_common_features() -> None:
    count = int(input().strip())
    numbers = sorted(map(float, input('? ').split()), key=abs, reverse=True)
    words = sys.stdin.readline().rstrip().lower().replace('a', 'b').split(' ') + sys.stdin.read().splitlines()
    counts = {word: words.count(word) for word in words}
    words.append(str(counts.get('b')))
    words.sort()
    print(f'{count} {min(numbers):.2f}', '%d' % max(numbers), '{}'.format(sum(numbers)), sep=' ', end='', flush=True)
    sys.stdout.write(' '.join(word for _, word in enumerate(counts.keys())) + repr(list(counts.items())))
    # The first call of `compile` makes all the classes of `ast`, which takes longer than compiling a script.
    marshal.loads(marshal.dumps((fill.__code__, compile('pass', 'sample', 'exec'))))
    gc.get_objects()
