import type { Finding, SourcePlace } from '../model/finding.js';
import type { Program } from '../model/program.js';
import { toText } from '../text/bytes.js';
import { detach } from './difference.js';

/** How a runtime reports an exception that nothing caught. */
interface Traceback {
  /** Its last match gives the exception's name and message. */
  readonly exception: RegExp;
  /** Gives a file and a line. */
  readonly frame: RegExp;
  readonly innermost: 'first' | 'last';
  /** Matches when the cause is a read past the end of the input. */
  readonly exhausted?: RegExp;
}

const TRACEBACKS: Readonly<Record<string, Traceback>> = {
  python: {
    exception: /^ {2}.*\r?\n([A-Za-z_][\w.]*)(?:: (.*))?\r?$/gm,
    frame: /^ {2}File "(.+)", line (\d+)/gm,
    innermost: 'last',
    exhausted: /^EOFError: EOF when reading a line\s*$/m,
  },
  java: {
    exception: /^Exception in thread "[^"]*" ([\w.$]+)(?:: (.*))?/gm,
    frame: /^\tat (?!java\.|jdk\.)[^(\n]*\((.+\.java):(\d+)\)/gm,
    innermost: 'first',
    exhausted: /java\.util\.NoSuchElementException.*\s+at (java\.base\/)?java\.util\.Scanner/,
  },
  javascript: {
    exception: /^(\w*Error)(?: \[\w+\])?: (.*)\r?\n +at /gm,
    frame: /^ +at (?:.* \()?(.+\.[cm]?js):(\d+):\d+\)?/gm,
    innermost: 'first',
  },
};

/** Reads an uncaught exception: its name, its message and the innermost line that is in the student's own code. */
export function readTraceback(stderr: string, program: Program): Finding[] {
  const shape = TRACEBACKS[program.language.id];
  const [, name, message = ''] = (shape && [...stderr.matchAll(shape.exception)].at(-1)) ?? [];
  const frames = shape ? [...stderr.matchAll(shape.frame)] : [];
  if (!shape || !name || frames.length === 0) return [];
  if (shape.innermost === 'last') frames.reverse();
  let place: SourcePlace | undefined;
  for (const [, path = '', line] of frames.slice(0, 200)) place ??= placeIn(program, path, Number(line));
  const exception: Finding = {
    kind: 'exception',
    name: detach(name.slice(0, 100)),
    message: detach(message.slice(0, 300)),
    place,
  };
  return shape.exhausted?.test(stderr) ? [exception, { kind: 'input-exhausted' }] : [exception];
}

function placeIn(program: Program, reported: string, line: number): SourcePlace | undefined {
  const path = `/${reported.replaceAll('\\', '/')}`;
  if (/\/lib\/python|\/site-packages\//i.test(path)) return undefined;
  // Java reports only the file's name. The other languages report its whole path.
  const file = program.files.find((each) => path.endsWith(`/${each.path}`) || `/${each.path}`.endsWith(path));
  const code = !file || file.provided ? undefined : toText(file.content).split('\n')[line - 1];
  return file && code !== undefined ? { file: file.path, line, code: detach(code.trim().slice(0, 200)) } : undefined;
}
