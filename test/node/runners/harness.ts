import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, onTestFinished } from 'vitest';
import which from 'which';
import { describeError } from '../../../src/core/messages/errors.js';
import { completeLimits, TOOL_LIMITS } from '../../../src/core/model/limits.js';
import type { NamedFile } from '../../../src/core/model/program.js';
import type { Limits } from '../../../src/core/model/test.js';
import type { Box, Conversation, Facts, Runner, RunRequest } from '../../../src/core/runner.js';
import { toText } from '../../../src/core/text/bytes.js';
import { packagePath } from '../../../src/node/files/package.js';
import type { Python } from '../../../src/node/runners/supervised/supervised-runner.js';
import { needs } from '../../support/needs.js';

export const FIXTURES = packagePath('test/fixtures/run');
export const NOTHING = Buffer.alloc(0);
export const EXITED = { kind: 'exit', status: 0 };
export const IS_ROOT = process.getuid?.() === 0;

export function resolvePython(command: string): Python {
  const question = 'import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep="\\n")';
  const [path = '', ...paths] = execFileSync(command, ['-c', question], { encoding: 'utf8' }).trim().split('\n');
  return { path, paths };
}

/** The system's Python, if there is one, because any user can run it. */
export const PYTHON = resolvePython(existsSync('/usr/bin/python3') ? '/usr/bin/python3' : 'python3');

export function fixture(path: string, folder = ''): NamedFile {
  return { path, content: readFileSync(join(FIXTURES, folder, path)) };
}

export function textFile(path: string, text: string): NamedFile {
  return { path, content: Buffer.from(text) };
}

export type Options = Partial<Omit<RunRequest, 'limits'>> & { readonly limits?: Partial<Limits> };

/** A request that runs a Python fixture, and includes its file. */
export function script([name = '', ...args]: readonly string[], options: Options = {}): RunRequest {
  const files = [fixture(name), ...(options.files ?? [])];
  return { command: [PYTHON.path, name, ...args], ...options, files, limits: completeLimits(options.limits) };
}

export interface Subject {
  open(): Promise<Runner>;
  /** A box of the file's shared runner, closed when the test ends. */
  box(files?: readonly NamedFile[], toolchainPaths?: readonly string[]): Promise<Box>;
  run(words: readonly string[], options?: Options, input?: string | Buffer): Promise<Facts>;
}

/** Opens one runner for the tests of a file, and skips them if it is not available. */
export function useRunner(open: () => Promise<Runner>): Subject {
  let runner: Runner | undefined;
  let obstacle = '';
  beforeAll(async () => {
    try {
      runner = await open();
    } catch (error) {
      obstacle = describeError(error);
    }
  });
  beforeEach((context) => needs(context, runner !== undefined, `this runner (${obstacle})`));
  afterAll(() => runner?.close());

  const box = async (files: readonly NamedFile[] = [], toolchainPaths: readonly string[] = []) => {
    if (!runner) throw new Error(obstacle);
    const opened = await runner.open({ files, toolchainPaths });
    onTestFinished(() => opened.close());
    return opened;
  };
  return {
    open,
    box,
    async run(words, options, input = '') {
      const opened = await box();
      return opened.run(script(words, options), Buffer.from(input)).finally(() => opened.close());
    },
  };
}

/** Builds the box's files, and loads what that made. */
export async function build(box: Box, tool: string, ...args: string[]): Promise<void> {
  const command = [tool.startsWith('/') ? tool : which.sync(tool), ...args];
  const facts = await box.run({ command, limits: TOOL_LIMITS, collect: 'all' }, NOTHING);
  if (facts.ending.kind !== 'exit' || facts.ending.status !== 0)
    throw new Error(`${tool} failed: ${toText(facts.stderr)}`);
  await box.load(facts.files);
}

export interface Talk extends Conversation {
  /** All the output so far, with `<waiting>` wherever the program waited for input. */
  heard(): string;
}

export function talk(box: Box, request: RunRequest): Talk {
  let heard = '';
  const conversation = box.converse(request, {
    onOutput(chunk) {
      heard += toText(chunk);
    },
    onWaiting() {
      heard += '<waiting>';
    },
  });
  return Object.assign(conversation, { heard: () => heard });
}

export function isRunning(mark: string): boolean {
  return execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).includes(mark);
}

/** For `expect.poll`, on a machine that may be very busy. */
export const PATIENTLY = { timeout: 15_000, interval: 10 };
