/** The key `exit`: which status a program must end with. */
import { readMemoryReport } from '../../judge/memory-report.js';
import { readTraceback } from '../../judge/traceback.js';
import type { Program } from '../../model/program.js';
import { endedWell, type Facts } from '../../runner.js';
import { decode } from '../../text/decode.js';
import type { PlainTask } from './task.js';

/** By language: the statuses that its runtime ends with after an error that nothing caught, and what it prints then. */
const UNCAUGHT: Readonly<Record<string, readonly [readonly number[], RegExp]>> = {
  python: [[1], /Traceback \(most recent call last\):$/m],
  java: [[1], /Exception in thread "main" |^Error: (Main method|Could not find or load main)/m],
  javascript: [[1, 7], /^Node\.js v\d+\.\d+\.\d+\s*$/m],
  haskell: [[1, 2, 251], /(^|\W)program\.(bin|exe): /m],
  prolog: [[1, 2], /^ERROR: /m],
  rust: [[101], /^thread '.*' .*panicked at /m],
};

/** Windows has no signals. It reports a crash as a status in this range. */
const WINDOWS_CRASHES = { least: 0xc0000000, most: 0xc000ffff };
/** A shell that starts the program reports a crash as 128 plus the number of SIGILL, SIGABRT, SIGBUS, SIGFPE or SIGSEGV. */
const SHELL_CRASHES = [132, 134, 135, 136, 139];

/** Whether the program ended by itself, with the status that the test asks for. */
export function endedAsExpected(facts: Facts, program: Program, { exit = 0 }: Pick<PlainTask, 'exit'>): boolean {
  const status = chosenStatus(facts, program);
  return status !== undefined && (exit === 'any' || exit === status);
}

/** Whether the output decides the verdict. Where a test expects a status, a wrong one is a wrong answer, and not a crash. */
export function reachedAnswer(facts: Facts, program: Program, { exit = 0 }: Pick<PlainTask, 'exit'>): boolean {
  return exit === 0 ? endedWell(facts) : chosenStatus(facts, program) !== undefined;
}

/** The status that the program chose to end with. Undefined after a limit, a signal or an error that nothing caught. */
export function chosenStatus({ ending, stderr }: Facts, program: Program): number | undefined {
  if (ending.kind !== 'exit') return undefined;
  const { status } = ending;
  if (status === 0) return status;
  const text = decode(stderr);
  const { id, run, outOfMemory } = program.language;
  const [statuses, report] = UNCAUGHT[id] ?? [];
  const crashed =
    (statuses?.includes(status) && report?.test(text)) ||
    readTraceback(text, ending, program) ||
    readMemoryReport(text, program) ||
    (outOfMemory && new RegExp(outOfMemory, 'm').test(text)) ||
    (status >= WINDOWS_CRASHES.least && status <= WINDOWS_CRASHES.most) ||
    (SHELL_CRASHES.includes(status) && (id === 'script' || /(^|\/)(ba)?sh$/.test(run[0] ?? '')));
  return crashed ? undefined : status;
}
