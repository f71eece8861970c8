import type { Finding, MemoryFault } from '../model/finding.js';
import type { Program } from '../model/program.js';
import { firstOwnPlace } from '../source/search.js';
import { detach } from '../text/detach.js';

/** Gives the file and the line. A path that starts with `/` may have spaces. */
export const SANITIZER_FRAME = /^ +#\d+ 0x\w+ in .*? (\/[^:\n]+|[^\s:]+):(\d+)/gm;

/** The first line of a report, and a frame of its stack. A tool that stops the program comes before one that does not. */
const REPORTS: readonly { readonly title: RegExp; readonly frame: RegExp }[] = [
  {
    title: /==\d+==(?:ERROR|WARNING): (?:Address|Leak|Memory)Sanitizer: (.+?)(?: on | \(|:|$)/m,
    frame: SANITIZER_FRAME,
  },
  {
    title:
      /==\d+== (Invalid (?:read|write|free).*|Mismatched free.*|.*uninitialised (?:value|byte).*|.* are definitely lost)/,
    frame: /^==\d+== +(?:at|by) 0x\w+: .*\(([^():]+):(\d+)\)$/gm,
  },
  { title: /^[^:\n]+:\d+:\d+: runtime error: (.*)/m, frame: /^([^:\n]+):(\d+):\d+: runtime error/gm },
];

/** Each is tried on the title and then on Valgrind's description of the address. */
const FAULTS: readonly (readonly [MemoryFault, RegExp])[] = [
  ['leak', /memory leaks|definitely lost/],
  ['bad-free', /double-free|attempting free|(alloc-dealloc|new-delete-type)-mismatch|(Invalid|Mismatched) free/],
  ['use-after-free', /use-after-|inside a block of size \S+ free'd/],
  [
    'out-of-bounds',
    /(buffer|container)-(over|under)flow|index-out-of-bounds|out of bounds for type|bytes (after|before) a block/,
  ],
  ['stack-overflow', /stack-overflow/],
  ['uninitialised', /uninitiali[sz]ed/],
  ['bad-pointer', /SEGV|null pointer|is not stack'd/],
];

/** Reads the report of a sanitizer or of Valgrind: the kind of error, and the student's line. */
export function readMemoryReport(stderr: string, program: Program): Finding | undefined {
  for (const { title, frame } of REPORTS) {
    const match = title.exec(stderr);
    if (!match) continue;
    const [, text = ''] = match;
    const rest = stderr.slice(match.index);
    const address = /^==\d+== +Address .*/m.exec(rest.split(/^==\d+== *$/m)[0] ?? '')?.[0] ?? '';
    const fault = FAULTS.find(([, pattern]) => pattern.test(text) || pattern.test(address))?.[0];
    // Later stacks say where the memory was allocated or freed, which is not where the error is.
    const stack = /(?:^(?: +#\d+|==\d+== +(?:at|by)) .*\n?)+/m.exec(rest)?.[0] ?? '';
    const frames = [...(match[0].includes(': runtime error: ') ? match[0] : stack).matchAll(frame)];
    return { kind: 'memory-error', fault, text: detach(text.slice(0, 200)), place: firstOwnPlace(program, frames) };
  }
  return undefined;
}
