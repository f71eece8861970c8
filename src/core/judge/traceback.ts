import type { Finding } from '../model/finding.js';
import type { Program } from '../model/program.js';
import type { Ending } from '../runner.js';
import { firstOwnPlace } from '../source/search.js';
import { detach } from '../text/detach.js';

export type Exception = Extract<Finding, { kind: 'exception' }>;

/** How a runtime reports an error that nothing caught. */
interface Traceback {
  readonly languages: readonly string[];
  /** The status or the signal that the runtime then ends with. After any other, the program had caught the error. */
  readonly ending: number | string;
  /** Its last match gives the error's `name` and `message`. */
  readonly exception: RegExp;
  /** Gives a file and a line. With it, a report needs at least one frame. */
  readonly frame?: RegExp;
  /** By default the innermost frame comes first, after the exception's own line. */
  readonly innermostLast?: boolean;
}

const TRACEBACKS: readonly Traceback[] = [
  {
    languages: ['python'],
    ending: 1,
    exception: /^ {2}.*\r?\n(?<name>[A-Za-z_][\w.]*)(?:: (?<message>.*))?\r?$/gm,
    frame: /^ {2}File "(.+)", line (\d+)/gm,
    innermostLast: true,
  },
  {
    languages: ['java'],
    ending: 1,
    exception: /^Exception in thread "[^"]*" (?<name>[\w.$]+)(?:: (?<message>.*))?/gm,
    frame: /^\tat (?!java\.|jdk\.)[^(\n]*\((.+\.java):(\d+)\)/gm,
  },
  {
    languages: ['javascript'],
    ending: 1,
    exception: /^(?<name>\w*Error)(?: \[\w+\])?: (?<message>.*)\r?\n(?:Require stack:\r?\n(?:- .*\r?\n)+)? +at /gm,
    frame: /^ +at (?:.* \()?(.+):(\d+):\d+\)?/gm,
  },
  {
    languages: ['rust'],
    ending: 101,
    exception: /^thread '.*' (?:\(\d+\) )?(?<name>panic)ked at .*:\r?\n(?<message>.*)/gm,
    frame: /panicked at (.+):(\d+):\d+:/g,
  },
  { languages: ['rust'], ending: 'SIGABRT', exception: /^fatal runtime error: (?<name>stack overflow)/gm },
  {
    languages: ['cpp'],
    ending: 'SIGABRT',
    exception: /^terminate called after throwing an instance of '(?<name>.+)'(?:\n +what\(\): +(?<message>.*))?/gm,
  },
  {
    languages: ['c', 'cpp'],
    ending: 'SIGABRT',
    exception: /^[^:\n]+: [^:\n]+:\d+: .*: (?<name>Assertion) (?<message>`.*' failed)\.$/gm,
    frame: /^[^:\n]+: ([^:\n]+):(\d+): /gm,
  },
];

/** Reads an uncaught error: its name, its message and the innermost line that is in the student's own code. */
export function readTraceback(stderr: string, ending: Ending, program: Program): Exception | undefined {
  const ended = ending.kind === 'exit' ? ending.status : ending.kind === 'signal' && ending.signal;
  for (const shape of TRACEBACKS) {
    if (shape.ending !== ended || !shape.languages.includes(program.language.id)) continue;
    const match = [...stderr.matchAll(shape.exception)].at(-1);
    const { name, message = '' } = match?.groups ?? {};
    if (!match || !name) continue;
    // An earlier traceback belongs to an error that was caught.
    const start = shape.innermostLast ? stderr.lastIndexOf('Traceback (most', match.index) : match.index;
    const frames = shape.frame ? [...stderr.slice(Math.max(0, start)).matchAll(shape.frame)] : [];
    if (shape.frame && frames.length === 0) continue;
    const place = firstOwnPlace(program, shape.innermostLast ? frames.reverse() : frames);
    return { kind: 'exception', name: detach(name.slice(0, 100)), message: detach(message.slice(0, 300)), place };
  }
  return undefined;
}
