import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa, execaSync } from 'execa';
import type { TestContext } from 'vitest';
import { needsPrograms } from '../support/needs.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

let interpreter: string | undefined;

/** Functions that run the project's Python programs, by path from its root. Skips the test if Python is missing. */
export function python(context: Pick<TestContext, 'skip'>) {
  needsPrograms(context, 'python3');
  // A version manager's shim takes longer to start than these programs take to run.
  interpreter ??= execaSync('python3', ['-c', 'import sys; print(sys.executable)']).stdout;
  const command = interpreter;
  const argsFor = (program: string, ...args: number[]) => ['-S', join(ROOT, program), ...args.map(String)];
  const text = (output: string) => output.replaceAll('\r\n', '\n');
  return {
    async run(program: string, input: string) {
      return text((await execa(command, argsFor(program), { input })).stdout);
    },
    async generate(program: string, seed: number, size: number) {
      return text((await execa(command, argsFor(program, seed, size), { stripFinalNewline: false })).stdout);
    },
    /** `legal`, or the validator's reason. */
    async validate(program: string, input: string) {
      const { failed, stderr } = await execa(command, argsFor(program), { input, reject: false });
      return failed ? stderr : 'legal';
    },
    start: (program: string) => execa(command, argsFor(program)),
  };
}

/** Replaces each ` / ` with a line break, and ends the text with one. */
export function lines(text: string) {
  return `${text.replaceAll(' / ', '\n')}\n`;
}
