/**
 * Runs a program on typed input. The supervised runner gives it a terminal. The portable runner has none, so there a
 * module inside Python stands in for it, and any program that could notice the difference gets a judge error.
 */
import type { Host } from '../../host.js';
import { JudgeError } from '../../messages/errors.js';
import type { Program } from '../../model/program.js';
import type { Box, Facts, RunRequest } from '../../runner.js';
import { findInCode, readSources } from '../../source/search.js';
import { fromCharCodes, toLatin1 } from '../../text/bytes.js';
import { typedLines } from './exchange.js';

const FOLDER = 'typed';
const MAX_LINES = 10_000;

/** `support/typed/sitecustomize.py` prints this for each line that it gives, and for up to 100 ends of input. */
const WAIT_MARK = '\0aval:wait\0';
const MAX_ENDS = 100;

/** Python code that reads stdin without `sys.stdin`, or that behaves in another way on a terminal. */
const NEEDS_TERMINAL =
  /\b(open|FileIO|fdopen)\s*\(\s*0\b|\bos\.(read|popen)\b|\b(fileno|isatty|get_terminal_size)\b|\b(import|from)\b.*\b(getpass|termios|tty|msvcrt|curses|select|selectors|subprocess|colorama|termcolor|rich|click)\b/;
const OPENS_TERMINAL = /\/dev\/(stdin|tty|fd\/0)/;

export async function runTyped(
  host: Host,
  box: Box,
  program: Program,
  request: RunRequest,
  input: Uint8Array,
): Promise<Facts> {
  const lines = typedLines(input);
  if (lines.length > MAX_LINES)
    throw new JudgeError(`typed input may have at most ${MAX_LINES} lines. Give this test "stdin: file"`);
  const text = toLatin1(lines.join(''));
  const prepared = withPreload(host, program, request);
  if (host.runner.supervised) return box.run({ ...prepared, typed: true }, text);
  requirePortable(program);
  const { outputBytes } = request.limits;
  const limits = { ...request.limits, outputBytes: outputBytes + (lines.length + MAX_ENDS) * WAIT_MARK.length };
  return withoutMarks(await box.run({ ...prepared, limits }, text), outputBytes);
}

/** Python and Node.js each load a file from `support/typed` before the program. */
function withPreload(host: Host, { language: { run, flags } }: Program, request: RunRequest): RunRequest {
  const adding = (name: string, env: Record<string, string>): RunRequest => ({
    ...request,
    env: { ...request.env, ...env },
    files: [
      ...(request.files ?? []),
      { path: `.aval/${FOLDER}/${name}`, content: host.supportFile(`${FOLDER}/${name}`) },
    ],
  });
  if (run[0] === 'node') return adding('stdin.cjs', { NODE_OPTIONS: `--require ./.aval/${FOLDER}/stdin.cjs` });
  if (!run.some((word) => word.includes('python'))) return request;
  const flag = [...run, ...flags].find((word) => /^-[bBdOqsuv]*[EIS]/.test(word));
  if (flag) throw new JudgeError(`typed input does not work with Python's flag ${flag}. Remove it from the suite`);
  return adding('sitecustomize.py', { PYTHONPATH: `.aval/${FOLDER}` });
}

function requirePortable(program: Program): void {
  const refuse = (what: string): never => {
    throw new JudgeError(
      `this test types its input on a terminal, and this machine cannot do that for ${what}. Run it on Linux (or WSL) with Python 3 installed`,
    );
  };
  if (program.language.run[0] !== 'python3') refuse(`a program in ${program.language.title}`);
  const opener = readSources(program).find(({ text }) => OPENS_TERMINAL.test(text));
  const source = opener ?? findInCode(program, NEEDS_TERMINAL)[0]?.source;
  if (source) refuse(`${source.path}, which uses more than input() and sys.stdin`);
}

function withoutMarks(facts: Facts, outputBytes: number): Facts {
  const pieces = fromCharCodes(facts.stdout).split(WAIT_MARK);
  let printed = 0;
  const waits = pieces.slice(0, -1).map(({ length }) => {
    printed += length;
    return printed;
  });
  const stdout = toLatin1(pieces.join(''));
  const ending = stdout.length > outputBytes ? ({ kind: 'limit', limit: 'output' } as const) : facts.ending;
  return { ...facts, ending, stdout: stdout.subarray(0, outputBytes), waits };
}
