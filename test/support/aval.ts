import { fileURLToPath } from 'node:url';
import { execa, type Options } from 'execa';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const AVAL = `${ROOT}dist/aval.js`;

/** Runs the built command, as a user would. It never throws for the exit status. */
export function aval(args: string[], options: Pick<Options, 'cwd' | 'env' | 'extendEnv'> = {}) {
  return execa(process.execPath, [AVAL, ...args], { cwd: ROOT, reject: false, stdin: 'ignore', ...options });
}
